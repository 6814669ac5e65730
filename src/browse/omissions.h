#pragma once

#include <optional>
#include <string_view>

#include "browse/view.h"
#include "workspace/path_rules.h"

namespace lode::browse {

// What the index leaves out, or would if it were still there. History shows none of it either.
class Omissions {
 public:
  explicit Omissions(const View& view) : view_(view) {}

  // All the paths that one of these is asked about must be of one repository.
  bool has(std::string_view path, bool is_folder = false);

 private:
  const View& view_;
  std::optional<workspace::PathRules> rules_;
};

}  // namespace lode::browse
