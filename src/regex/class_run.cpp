#include "regex/class_run.h"

#include "text/unicode.h"

namespace lode::regex {

std::optional<ClassRun> ClassRun::of(const Node& root) {
  const bool repeats =
      root.kind == Node::Kind::Repeat && root.min == 1 && root.max == Node::kUnbounded && root.greedy;
  const Node& one = repeats ? root.children[0] : root;
  if (one.kind != Node::Kind::Character || one.set.raw) return std::nullopt;
  return ClassRun(one.set, repeats);
}

ClassRun::ClassRun(const CharSet& set, bool repeats) : set_(&set), repeats_(repeats) {
  for (size_t code = 0; code < ascii_.size(); ++code) ascii_[code] = set.ascii[code];
}

inline size_t ClassRun::take(std::string_view text, size_t at) const {
  if (text::is_ascii(text[at])) [[likely]]
    return ascii_[static_cast<uint8_t>(text[at])] ? 1 : 0;
  const auto [code, size] = text::decode_wide(text.substr(at));
  return code != text::kInvalid && set_->accepts(code) ? size : 0;
}

size_t ClassRun::find_start(std::string_view text, size_t from) const {
  for (; from < text.size(); ++from) {
    if (take(text, from) > 0) return from;
  }
  return std::string_view::npos;
}

std::optional<Range> ClassRun::find(std::string_view text, size_t from) const {
  const size_t start = find_start(text, from);
  if (start == std::string_view::npos) return std::nullopt;
  size_t end = start + take(text, start);
  while (repeats_ && end < text.size()) {
    const size_t size = take(text, end);
    if (size == 0) break;
    end += size;
  }
  return Range{start, end};
}

}  // namespace lode::regex
