#pragma once

#include <string>
#include <string_view>

#include "regex/scan.h"

namespace lode::regex {

// Finds one string, with vector instructions. Cheap to make; threads may share one.
class Literal {
 public:
  // `ignore_case` applies to ASCII letters only.
  explicit Literal(std::string_view needle, bool ignore_case = false);

  // Where it first starts at or after `from`, or npos.
  size_t find(std::string_view text, size_t from = 0) const;

  size_t size() const { return needle_.size(); }

 private:
  std::string needle_;  // in lower case, if that is ignored
  bool ignore_case_;
  Probes probes_;
};

}  // namespace lode::regex
