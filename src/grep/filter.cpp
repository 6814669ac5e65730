#include "grep/filter.h"

#include <fmt/core.h>

#include "base/error.h"
#include "source/path.h"
#include "text/file_types.h"

namespace lode::grep {

void Filter::add_glob(std::string_view glob, bool ignore_case) {
  if (glob.empty()) return;
  for (const std::string& one : source::expand_braces(glob)) {
    if (!source::Glob(one).valid())
      throw Error(fmt::format("the glob '{}' has an unclosed [ or ends in a backslash", glob));
    globs_.add(one, ignore_case);
  }
  (glob.starts_with('!') ? has_negated_glob_ : requires_glob_) = true;
}

void Filter::add_type(std::string_view name, bool wanted) {
  bool known = false;
  for (const text::FileType& type : text::file_types()) {
    if (type.name != name && name != "all") continue;
    known = true;
    for (const std::string& glob : type.globs) {
      for (const std::string& one : source::expand_braces(glob)) types_.add(wanted ? one : '!' + one);
    }
  }
  if (!known) throw Error(fmt::format("unknown file type '{}'; `lode grep --type-list` lists them", name));
  requires_type_ |= wanted;
}

source::Choice Filter::choose(std::string_view path, bool is_folder) const {
  using source::Choice;
  using source::Verdict;
  if (const Verdict verdict = globs_.judge(path, is_folder); verdict != Verdict::None)
    return verdict == Verdict::Named ? Choice::Take : Choice::Skip;
  if (is_folder) return Choice::ByRules;
  if (requires_glob_) return Choice::Skip;
  const Verdict verdict = types_.judge(source::base_name(path), false);
  return verdict == Verdict::Named || (verdict == Verdict::None && !requires_type_) ? Choice::ByRules
                                                                                    : Choice::Skip;
}

}  // namespace lode::grep
