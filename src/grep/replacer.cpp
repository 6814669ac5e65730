#include "grep/replacer.h"

#include <algorithm>
#include <charconv>

#include "text/unicode.h"

namespace lode::grep {
namespace {

// Takes `$name` or `${name}` from the start of `text`, and returns the name; or "" if neither is there.
std::string_view take_reference(std::string_view& text) {
  if (!text.starts_with('$')) return {};
  const bool braced = text.starts_with("${");
  const std::string_view rest = text.substr(braced ? 2 : 1);
  const std::string_view name(rest.begin(), std::ranges::find_if_not(rest, text::is_word_byte));
  if (name.empty() || (braced && !rest.substr(name.size()).starts_with('}'))) return {};
  text = rest.substr(name.size() + (braced ? 1 : 0));
  return name;
}

size_t find_group(const std::vector<std::string>& names, std::string_view name) {
  size_t number = SIZE_MAX;
  if (std::from_chars(name.begin(), name.end(), number).ptr == name.end()) return number;
  return std::ranges::find(names, name) - names.begin();
}

}  // namespace

Replacer::Replacer(const regex::Regex& regex, std::string_view replacement) : regex_(regex) {
  while (!replacement.empty()) {
    if (const std::string_view name = take_reference(replacement); !name.empty()) {
      parts_.back().group = find_group(regex.group_names(), name);
      parts_.emplace_back();
    } else {
      parts_.back().text += replacement[0];
      replacement.remove_prefix(replacement.starts_with("$$") ? 2 : 1);
    }
  }
}

void Replacer::apply(std::string_view subject, std::span<const regex::Range> matches) {
  text_.clear();
  ranges_.clear();
  size_t copied = 0;
  for (const regex::Range match : matches) {
    text_ += subject.substr(copied, match.begin - copied);
    copied = std::min(match.end, subject.size());
    const size_t begin = text_.size();
    if (parts_.size() > 1) regex_.find_groups(subject, match, groups_);
    for (const auto& [text, group] : parts_) {
      text_ += text;
      if (group < groups_.size() && groups_[group] != regex::kUnmatched)
        text_ += subject.substr(groups_[group].begin, groups_[group].end - groups_[group].begin);
    }
    ranges_.push_back({begin, text_.size()});
  }
  text_ += subject.substr(copied);
}

}  // namespace lode::grep
