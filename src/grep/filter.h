#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "source/glob.h"
#include "source/scan.h"

namespace lode::grep {

// Which of the files in a folder to search, as ripgrep's -g, -t and -T decide it.
class Filter {
 public:
  // A later glob overrides an earlier one, and `!` negates. Throws Error if it is malformed.
  void add_glob(std::string_view glob, bool ignore_case = false);
  // A later type overrides an earlier one. Throws Error if there is none of that name.
  void add_type(std::string_view name, bool wanted = true);

  bool empty() const { return globs_.empty() && types_.empty(); }
  // Whether it can take what ignore rules leave out.
  bool overrides_rules() const { return requires_glob_; }
  bool skips_folders() const { return has_negated_glob_; }

  // Of `path` alone, whatever it says of the folders above.
  source::Choice choose(std::string_view path, bool is_folder) const;

 private:
  source::GlobList globs_;
  source::GlobList types_;
  bool requires_glob_ = false;
  bool has_negated_glob_ = false;
  bool requires_type_ = false;
};

}  // namespace lode::grep
