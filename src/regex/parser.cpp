#include "regex/parser.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "regex/reader.h"
#include "text/unicode.h"

namespace lode::regex {
namespace {

using Kind = Node::Kind;

Node asserting(Assertion assertion) { return {.kind = Kind::Assert, .assertion = assertion}; }

Node wrapping(Node parent, Node child) {
  parent.children.push_back(std::move(child));
  return parent;
}

Node joining(Kind kind, std::vector<Node> children) {
  if (children.size() == 1) return std::move(children[0]);
  return {.kind = children.empty() ? Kind::Empty : kind, .children = std::move(children)};
}

Node between(Assertion before, Node node, Assertion after) {
  Node all = wrapping({.kind = Kind::Concat}, asserting(before));
  if (node.kind == Kind::Concat) {
    std::ranges::move(node.children, std::back_inserter(all.children));
  } else {
    all.children.push_back(std::move(node));
  }
  return wrapping(std::move(all), asserting(after));
}

uint32_t copies(const Node& repeat) {
  return std::max(repeat.max == Node::kUnbounded ? repeat.min : repeat.max, 1U);
}

// The most times that any part of the node is spelled out.
size_t most_copies(const Node& node) {
  size_t most = 1;
  for (const Node& child : node.children) most = std::max(most, most_copies(child));
  return node.kind == Kind::Repeat ? most * copies(node) : most;
}

// Reads one pattern, adding its groups and its size to those of `whole`.
class Parser : public Reader {
 public:
  Parser(std::string_view pattern, const Options& options, Pattern& whole)
      : Reader(pattern), options_(options), whole_(whole) {}

  Node read_pattern() {
    if (rest().size() > kMaxPatternSize) refuse_size(0);
    if (options_.literal) {
      std::vector<Node> items;
      while (!at_end()) items.push_back(read_literal(false));
      return joining(Kind::Concat, std::move(items));
    }
    Node root = read_alternation(0);
    if (!at_end()) fail("unmatched )", offset());
    return root;
  }

 private:
  [[noreturn]] void refuse_size(size_t start) const {
    fail(fmt::format("the pattern passes the limit of {} characters", kMaxPatternSize), start);
  }

  void grow(size_t size, size_t start) {
    whole_.size += size;
    if (whole_.size > kMaxPatternSize) refuse_size(start);
  }

  void check_depth(size_t depth) const {
    if (depth > kMaxNesting) fail(fmt::format("nested more than {} deep", kMaxNesting), offset());
  }

  Node read_alternation(size_t depth) {
    check_depth(depth);
    std::vector<Node> branches;
    do {
      branches.push_back(read_sequence(depth));
    } while (take("|"));
    return joining(Kind::Alternate, std::move(branches));
  }

  Node read_sequence(size_t depth) {
    std::vector<Node> items;
    for (skip_ignored(); !at_end() && !at("|") && !at(")"); skip_ignored()) {
      const size_t start = offset();
      size_t size_before = whole_.size;
      if (read_repeat()) fail("nothing to repeat", start);
      if (take("\\Q")) {
        if (at_end() || take("\\E")) continue;
        while (!at_end() && !take("\\E")) items.push_back(read_literal(false));
        size_before = whole_.size - 1;
      } else if (std::optional<Node> item = read_item(depth)) {
        items.push_back(std::move(*item));
      } else {
        continue;
      }
      apply_repeat(items.back(), whole_.size - size_before);
    }
    if (items.empty()) grow(1, offset());
    return joining(Kind::Concat, std::move(items));
  }

  void apply_repeat(Node& item, size_t size) {
    // Repeats of repeats, as in `a+*`, deepen the tree without groups.
    constexpr size_t kMaxStacked = 4;
    for (size_t stacked = 1;; ++stacked) {
      skip_ignored();
      const size_t start = offset();
      std::optional<Node> repeat = read_repeat();
      if (!repeat) return;
      if (stacked > kMaxStacked) fail("too many repetitions in a row", start);
      item = wrapping(std::move(*repeat), std::move(item));
      if (copies(item) > 1 && most_copies(item) > kMaxRepeat) {
        fail(fmt::format("more than {} repetitions", kMaxRepeat), start);
      }
      grow(size * (copies(item) - 1), start);
      size *= copies(item);
    }
  }

  // A Repeat without its child, if one is next.
  std::optional<Node> read_repeat() {
    Node repeat{.kind = Kind::Repeat, .max = Node::kUnbounded};
    if (take("+")) {
      repeat.min = 1;
    } else if (take("?")) {
      repeat.max = 1;
    } else if (!take("*") && !read_counts(repeat)) {
      return std::nullopt;
    }
    repeat.greedy = take("?") == flags.lazy;
    return repeat;
  }

  // Braces that hold no counts are text, as in RE2.
  bool read_counts(Node& repeat) {
    if (!at("{")) return false;
    const size_t start = offset();
    const size_t end = rest().find_first_not_of("0123456789, ", 1);
    if (end == std::string_view::npos || rest()[end] != '}') return false;
    std::string counts(rest().substr(1, end - 1));
    if (counts.find_first_of("0123456789") == std::string::npos) return false;
    const auto number = [&](std::string_view digits) {
      while (digits.starts_with(' ')) digits.remove_prefix(1);
      while (digits.ends_with(' ')) digits.remove_suffix(1);
      uint32_t value = kMaxRepeat + 1;
      if (digits.empty() || std::from_chars(digits.begin(), digits.end(), value).ptr != digits.end()) {
        fail("a count must be {n}, {n,} or {n,m}", start);
      }
      return std::min(value, kMaxRepeat + 1);
    };
    const size_t comma = counts.find(',');
    repeat.min = number(counts.substr(0, comma));
    if (comma != counts.size() - 1) repeat.max = number(counts.substr(comma + 1));
    if (repeat.max < repeat.min) fail("a count that ends before it starts", start);
    skip(end + 1);
    return true;
  }

  // Nothing, for a group that only sets flags.
  std::optional<Node> read_item(size_t depth) {
    if (at("(")) return read_group(depth);
    const size_t start = offset();
    if (const std::optional<Assertion> assertion = read_assertion()) {
      grow(1, start);
      return asserting(*assertion);
    }
    const size_t returns_before = carriage_returns;
    std::optional<CharClass> members = at("[") ? read_brackets(depth) : read_class_escape();
    if (!members && take(".")) {
      members = CharClass{.negated = true};
      if (!flags.dot_all) members->ranges.push_back({'\n', '\n'});
    }
    if (!members) return read_literal(true);
    return character(to_set(std::move(*members), !flags.unicode), start, carriage_returns > returns_before);
  }

  std::optional<Assertion> read_assertion() {
    using enum Assertion;
    const Assertion text_start = options_.multiline ? TextStart : LineStart;
    const Assertion text_end = options_.multiline ? TextEnd : LineEnd;
    if (take("^")) return flags.line_anchors ? LineStart : text_start;
    if (take("$")) return flags.line_anchors ? LineEnd : text_end;
    if (take("\\A")) return text_start;
    if (take("\\z")) return text_end;
    if (at("\\b{start") || at("\\b{end"))
      fail("\\b{start} and \\b{end} are not supported (use \\b)", offset());
    if (take("\\b")) return flags.unicode ? WordBoundary : AsciiWordBoundary;
    if (take("\\B")) return flags.unicode ? NotWordBoundary : NotAsciiWordBoundary;
    return std::nullopt;
  }

  Node read_literal(bool escapes) {
    const size_t start = offset();
    const bool may_be_byte = escapes && !flags.unicode && at("\\x") && !at("\\x{");
    const char32_t code = escapes ? read_character() : read_plain();
    if (may_be_byte)
      return character(to_set({.ranges = {{code, code}}, .folding = flags.folding()}, true), start, true);
    return character(to_set(code, flags.folding()), start, true);
  }

  // Without -U a line's end is matched by nothing but a carriage return that the pattern names.
  Node character(CharSet set, size_t start, bool names_return) {
    grow(1, start);
    if (!options_.multiline) {
      if (set.ascii['\n'] && set.ascii.count() == 1 && set.is_ascii())
        fail("a line feed matches only with -U", start);
      set.ascii.reset('\n');
      if (!names_return) set.ascii.reset('\r');
    }
    return {.kind = Kind::Character, .set = std::move(set)};
  }

  std::optional<Node> read_group(size_t depth) {
    const size_t start = offset();
    if (at("(?=") || at("(?!") || at("(?<=") || at("(?<!")) fail("look-around is not supported", start);
    const Flags outer = flags;
    const auto group = static_cast<uint32_t>(whole_.group_names.size());
    bool captures = true;
    if (take("(?P<") || take("(?<")) {
      whole_.group_names.push_back(read_group_name());
    } else if (take("(?")) {
      read_flags(start);
      if (take(")")) return std::nullopt;
      skip(1);
      captures = false;
    } else {
      skip(1);
      whole_.group_names.emplace_back();
    }
    Node inner = read_alternation(depth + 1);
    if (!take(")")) fail("unclosed (", start);
    flags = outer;
    if (!captures) return inner;
    grow(1, start);
    return wrapping({.kind = Kind::Capture, .group = group}, std::move(inner));
  }

  std::string read_group_name() {
    const size_t start = offset();
    std::string name(rest().begin(), std::ranges::find_if_not(rest(), text::is_word_byte));
    skip(name.size());
    if (name.empty() || !take(">")) fail("invalid group name", start);
    if (std::ranges::count(whole_.group_names, name) > 0) fail("two groups have this name", start);
    return name;
  }

  // Stops at `:` or `)`.
  void read_flags(size_t start) {
    constexpr std::string_view kLetters = "imsUux";
    bool* const targets[] = {&flags.ignore_case, &flags.line_anchors, &flags.dot_all,
                             &flags.lazy,        &flags.unicode,      &flags.skip_spaces};
    for (bool value = true; !at(":") && !at(")"); skip(1)) {
      if (at_end()) fail("unclosed (", start);
      if (value && at("-")) {
        value = false;
      } else if (const size_t i = kLetters.find(rest()[0]); i != std::string_view::npos) {
        *targets[i] = value;
      } else {
        fail("unknown flag", offset());
      }
    }
  }

  const Options& options_;
  Pattern& whole_;
};

void allow_return_before_line_end(Node& node) {
  for (Node& child : node.children) allow_return_before_line_end(child);
  if (node.kind != Kind::Assert || node.assertion != Assertion::LineEnd) return;
  Node optional_return = wrapping({.kind = Kind::Repeat, .max = 1, .greedy = false},
                                  {.kind = Kind::Character, .set = to_set('\r', Folding::None)});
  node =
      wrapping(wrapping({.kind = Kind::Concat}, std::move(optional_return)), asserting(Assertion::LineEnd));
}

void settle_line_ends(Pattern& pattern) {
  pattern.spans_lines = any_node(pattern.root, [](const Node& node) {
    return node.set.ascii['\n'] || node.assertion == Assertion::TextStart ||
           node.assertion == Assertion::TextEnd;
  });
  pattern.drops_return =
      !pattern.spans_lines && !any_node(pattern.root, [](const Node& node) { return node.set.ascii['\r']; });
  if (!pattern.drops_return) allow_return_before_line_end(pattern.root);
}

}  // namespace

Pattern parse(std::span<const std::string> patterns, const Options& options) {
  Pattern whole{.group_names = {""}};
  std::vector<Node> branches;
  bool saw_literal = false;
  bool saw_upper_case = false;
  for (const std::string& pattern : patterns) {
    Parser parser(pattern, options, whole);
    parser.flags.ignore_case = options.letter_case == Options::Case::Insensitive;
    branches.push_back(parser.read_pattern());
    saw_literal |= parser.saw_literal;
    saw_upper_case |= parser.saw_upper_case;
  }
  if (options.letter_case == Options::Case::Smart && saw_literal && !saw_upper_case) {
    Options insensitive = options;
    insensitive.letter_case = Options::Case::Insensitive;
    return parse(patterns, insensitive);
  }

  if (branches.empty()) branches.push_back({.kind = Kind::Character});  // matches nothing
  whole.root = joining(Kind::Alternate, std::move(branches));
  if (options.whole_line) {
    whole.root = between(Assertion::LineStart, std::move(whole.root), Assertion::LineEnd);
  } else if (options.whole_word) {
    whole.root = between(Assertion::NoWordBefore, std::move(whole.root), Assertion::NoWordAfter);
  }
  settle_line_ends(whole);
  return whole;
}

}  // namespace lode::regex
