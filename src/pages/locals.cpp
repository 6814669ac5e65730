#include "pages/locals.h"

#include "text/cutting.h"
#include "text/words.h"

namespace lode::pages {

namespace words = text::words;

bool leads_to_member(std::string_view before) {
  return (before.ends_with('.') && !before.ends_with("..")) || before.ends_with("->") ||
         before.ends_with("::");
}

Locals::Locals(const text::Language& language)
    : language_(language),
      is_known_(words::contains("c h cxx cuda inl objc csharp java d dart kotlin scala swift rust golang zig "
                                "javascript jsx typescript tsx",
                                language.name)) {}

uint32_t Locals::meet(std::string_view name, std::string_view line, uint32_t number) {
  const std::string_view before(line.data(), name.data()), after(name.end(), line.end());
  if (!is_known_ || leads_to_member(before)) return 0;
  if (declares(before, after)) return lines_[name] = number;
  const auto known = lines_.find(name);
  return known != lines_.end() ? known->second : 0;
}

bool Locals::declares(std::string_view before, std::string_view after) const {
  // The type ends in one space, with any stars on one side of it: `a * b` and `a*b` are products.
  const std::string_view type = before.substr(0, before.find_last_not_of(" \t*&") + 1);
  const std::string_view gap = before.substr(type.size());
  if (type.empty() || gap.empty()) return false;
  if (words::is_blank(gap.front()) == words::is_blank(gap.back()) && gap.find_first_of("*&") != gap.npos)
    return false;

  after = text::without_indent(after);
  if (after.empty() || !words::is_any_of(after[0], "=;,)[:") || after.starts_with("==") ||
      after.starts_with("::"))
    return false;

  if (type.back() == '>')  // of `vector<int>`, and not of `a > b` or `a >> b`
    return type.find('<') != type.npos && words::is_name_part(type[type.find_last_not_of(">*")]);
  const std::string_view word = words::name_before(type, type.size());
  if (word.empty() || text::is_digit(word[0])) return false;
  if (words::contains(
          "auto bool boolean byte char const double float int let long mut short signed unsigned val "
          "var void",
          word))
    return true;
  return !language_.looks_like_keyword(word);
}

}  // namespace lode::pages
