#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "browse/view.h"

namespace lode::browse {

struct FoundFile {
  index::FileId file;
  std::vector<uint32_t> marks;  // the bytes of its path that were typed, in order
};

// The files whose paths hold the characters of `typed` in order, the likeliest first. Spaces, and the case of
// ASCII letters, do not count.
std::vector<FoundFile> find_files(const View& view, std::string_view typed, size_t most = 20);

}  // namespace lode::browse
