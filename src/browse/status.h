// How the index is, as far as a view may know.
#pragma once

#include <cstdint>

#include "browse/route.h"
#include "workspace/summary.h"

namespace lode::browse {

// The figures of the whole index are 0 for one who may not see them.
struct Status : workspace::Summary {
  explicit Status(const Context& context);

  size_t segments = 0;
  int64_t updated = 0;  // ns since 1970; for such a one, that of the newest file in view
  index::Progress::Step step = index::Progress::Step::Idle;
  uint64_t done = 0, total = 0;
};

}  // namespace lode::browse
