#include "source/glob.h"

#include <fmt/core.h>

#include <algorithm>
#include <cwctype>
#include <optional>
#include <utility>

#include "base/error.h"
#include "source/path.h"
#include "text/cutting.h"

namespace lode::source {
namespace {

using ByteSet = std::bitset<256>;

// Takes one byte, which a backslash may escape.
std::optional<uint8_t> take_literal(std::string_view& rest) {
  if (rest.starts_with('\\')) rest.remove_prefix(1);
  if (rest.empty()) return {};
  const uint8_t byte = rest[0];
  rest.remove_prefix(1);
  return byte;
}

ByteSet with_both_cases(ByteSet bytes) {
  for (int lower = 'a', upper = 'A'; lower <= 'z'; ++lower, ++upper)
    if (bytes[lower] || bytes[upper]) bytes.set(lower).set(upper);
  return bytes;
}

// Takes what follows a `[`.
std::optional<ByteSet> take_class(std::string_view& rest, bool ignore_case) {
  const bool negated = rest.starts_with('!') || rest.starts_with('^');
  rest.remove_prefix(negated ? 1 : 0);
  ByteSet bytes;
  do {
    const size_t close = rest.starts_with("[:") ? rest.find(']') : rest.npos;
    if (close != rest.npos && close > 2 && rest[close - 1] == ':') {
      const wctype_t kind = std::wctype(std::string(rest.substr(2, close - 3)).c_str());
      if (kind == 0) return {};
      for (int byte = 0; byte < 0x80; ++byte)
        if (std::iswctype(byte, kind) != 0) bytes.set(byte);
      rest.remove_prefix(close + 1);
      continue;
    }
    const auto low = take_literal(rest);
    auto high = low;
    if (rest.starts_with('-') && !rest.starts_with("-]")) high = take_literal(rest = rest.substr(1));
    if (!high) return {};
    bytes.set(*low);
    for (int byte = *low; byte <= *high; ++byte) bytes.set(byte);
  } while (!rest.starts_with(']'));
  rest.remove_prefix(1);
  if (ignore_case) bytes = with_both_cases(bytes);
  return negated ? ~bytes : bytes;
}

// Matches `items` against the text from 0 to `size`. A star takes any number of steps; `step(item, at)`
// gives the place after `at` if the item fits there, else 0. Only the latest star is ever retried, with
// the item after it at `skip(item, at)`.
bool match_with_stars(const auto& items, size_t size, auto is_star, auto step, auto skip) {
  auto item = items.begin();
  auto retry_item = items.begin();
  size_t retry_at = 0;
  for (size_t at = 0; at < size;) {
    if (item != items.end() && is_star(*item)) {
      retry_item = ++item;
      retry_at = at;
      if (item == items.end()) return true;
    } else if (const size_t next = item == items.end() ? 0 : step(*item, at)) {
      ++item;
      at = next;
    } else if (retry_item != items.begin()) {
      item = retry_item;
      at = retry_at = skip(*item, retry_at);
    } else {
      return false;
    }
  }
  return std::all_of(item, items.end(), is_star);
}

std::string_view trim_unescaped_spaces(std::string_view line) {
  size_t size = 0;
  for (size_t i = 0; i < line.size(); ++i) {
    if (line[i] == ' ') continue;
    if (line[i] == '\\') ++i;
    size = i + 1;
  }
  return line.substr(0, size);
}

}  // namespace

Glob::Glob(std::string_view pattern, bool ignore_case) {
  folders_only_ = pattern.ends_with('/');
  pattern.remove_suffix(folders_only_ ? 1 : 0);
  anchored_ = pattern.find('/') != pattern.npos;
  if (pattern.starts_with('/')) pattern.remove_prefix(1);

  const Atom star{ByteSet().set(), true};
  for (bool more = true; more && valid_;) {
    Segment segment;
    more = false;
    while (!pattern.empty() && !more && valid_) {
      if (pattern[0] == '*' || pattern[0] == '?') {
        segment.push_back({star.bytes, pattern[0] == '*'});
        pattern.remove_prefix(1);
      } else if (pattern[0] == '[') {
        const auto bytes = take_class(pattern = pattern.substr(1), ignore_case);
        valid_ = bytes.has_value();
        segment.push_back({bytes.value_or(ByteSet())});
      } else if (const auto byte = take_literal(pattern); !byte) {
        valid_ = false;
      } else if (*byte == '/') {
        more = true;
      } else {
        segment.push_back({ignore_case ? with_both_cases(ByteSet().set(*byte)) : ByteSet().set(*byte)});
      }
    }
    if (segment.empty()) segment.emplace_back();  // no name is empty
    if (anchored_ && segment.size() > 1 && std::ranges::all_of(segment, &Atom::star)) {
      segments_.emplace_back();
      if (!more) segments_.push_back({star});  // `a/**` is what is within `a`, not `a` itself
    } else {
      segments_.push_back(std::move(segment));
    }
  }
  if (!valid_) segments_ = {Segment(1)};
}

bool Glob::matches(const Segment& segment, std::string_view name) {
  if (name.empty() || !segment.back().bytes[static_cast<uint8_t>(name.back())]) return false;
  return match_with_stars(
      segment, name.size(), [](const Atom& atom) { return atom.star; },
      [&](const Atom& atom, size_t at) { return atom.bytes[static_cast<uint8_t>(name[at])] ? at + 1 : 0; },
      [&](const Atom& atom, size_t at) {
        do ++at;
        while (at < name.size() && !atom.bytes[static_cast<uint8_t>(name[at])]);
        return at;
      });
}

bool Glob::matches(std::string_view path, std::string_view name, bool is_folder) const {
  if ((folders_only_ && !is_folder) || !matches(segments_.back(), name)) return false;
  if (!anchored_) return true;
  const auto after = [&](size_t at) { return std::min(path.find('/', at), path.size()) + 1; };
  return match_with_stars(
      segments_, path.size(), [](const Segment& segment) { return segment.empty(); },
      [&](const Segment& segment, size_t at) {
        const size_t next = after(at);
        return matches(segment, path.substr(at, next - 1 - at)) ? next : 0;
      },
      [&](const Segment& /*segment*/, size_t at) { return after(at); });
}

bool Glob::matches(std::string_view path, bool is_folder) const {
  return matches(path, base_name(path), is_folder);
}

bool Glob::covers(std::string_view path) const {
  for (size_t slash = path.find('/'); slash != path.npos; slash = path.find('/', slash + 1))
    if (matches(path.substr(0, slash), true)) return true;
  return matches(path, false);
}

void GlobList::add(std::string_view pattern, bool ignore_case) {
  const bool negated = pattern.starts_with('!');
  Glob glob(pattern.substr(negated ? 1 : 0), ignore_case);
  const ByteSet& endings = glob.segments_.back().back().bytes;
  size_t chain = 256;
  if (endings.count() == 1)
    for (chain = 0; !endings[chain];) ++chain;
  rules_.push_back({std::move(glob), negated, chains_[chain]});
  chains_[chain] = rules_.size();
}

void GlobList::add_lines(std::string_view text, bool ignore_case) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  while (!text.empty()) {
    std::string_view line = text::without_return(take_until(text, '\n'));
    line = trim_unescaped_spaces(line);
    if (!line.empty() && line[0] != '#') add(line, ignore_case);
  }
}

Verdict GlobList::judge(std::string_view path, bool is_folder) const {
  if (rules_.empty() || path.empty()) return Verdict::None;
  const std::string_view name = base_name(path);
  uint32_t best = 0;
  for (uint32_t number : {chains_[static_cast<uint8_t>(path.back())], chains_[256]})
    for (; number > best; number = rules_[number - 1].previous)
      if (rules_[number - 1].glob.matches(path, name, is_folder)) best = number;
  if (best == 0) return Verdict::None;
  return rules_[best - 1].negated ? Verdict::Negated : Verdict::Named;
}

std::vector<std::string> expand_braces(std::string_view pattern) {
  constexpr size_t kMostBytes = 16 << 20;
  const size_t most = std::clamp<size_t>(kMostBytes / (pattern.size() + 1), 1, 10'000);
  // For each open brace: what came before it, and its finished alternatives.
  struct Group {
    std::vector<std::string> heads, alternatives;
  };
  std::vector<Group> groups;
  std::vector<std::string> current(1);
  for (std::string_view rest = pattern; !rest.empty();) {
    const std::string_view start = rest;
    rest.remove_prefix(1);
    if (start[0] == '{') {
      groups.push_back({std::exchange(current, {""}), {}});
    } else if (!groups.empty() && (start[0] == ',' || start[0] == '}')) {
      auto& [heads, alternatives] = groups.back();
      alternatives.insert(alternatives.end(), current.begin(), current.end());
      if (heads.size() * alternatives.size() > most)
        throw Error(fmt::format("the glob '{}' has more than {} alternatives", pattern, most));
      current.assign(start[0] == ',' ? 1 : 0, "");
      if (start[0] == ',') continue;
      for (const std::string& head : heads)
        for (const std::string& alternative : alternatives) current.push_back(head + alternative);
      groups.pop_back();
    } else {
      if (start[0] == '[') take_class(rest, false);
      if (start[0] == '\\') take_literal(rest = start);
      for (std::string& text : current) text += start.substr(0, start.size() - rest.size());
    }
  }
  if (!groups.empty()) throw Error(fmt::format("the glob '{}' has an unclosed '{{'", pattern));
  return current;
}

}  // namespace lode::source
