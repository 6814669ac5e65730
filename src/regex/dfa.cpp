#include "regex/dfa.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <atomic>
#include <map>

#include "base/parallel.h"
#include "regex/assertion.h"
#include "regex/char_class.h"
#include "text/unicode.h"

namespace lode::regex {
namespace {

// What a pattern's matches can start with, or end with, in ASCII text.
struct Edge {
  bool word = false;
  bool other = false;
  bool empty = false;
};

Edge edge_of(const Node& node, bool at_end) {
  Edge edge{.empty = node.kind != Node::Kind::Character && node.kind != Node::Kind::Alternate};
  for (size_t code = 0; code < node.set.ascii.size(); ++code) {
    if (node.set.ascii[code]) (text::is_word_byte(static_cast<char>(code)) ? edge.word : edge.other) = true;
  }
  for (size_t i = 0; i < node.children.size(); ++i) {
    const Edge inner = edge_of(node.children[at_end ? node.children.size() - 1 - i : i], at_end);
    edge.word |= inner.word;
    edge.other |= inner.other;
    if (node.kind == Node::Kind::Alternate) {
      edge.empty |= inner.empty;
    } else if (!inner.empty) {
      edge.empty = node.kind == Node::Kind::Repeat && node.min == 0;
      break;
    }
  }
  return edge;
}

// Writes a pattern in RE2's syntax.
class Translator {
 public:
  Translator(const Pattern& pattern, Dfa::Alphabet alphabet)
      : pattern_(pattern), unicode_(alphabet == Dfa::Alphabet::Unicode) {
    write(pattern.root);
  }

  std::string source = "(?m)";
  bool exact = true;

 private:
  void write(const Node& node) {
    if (node.kind == Node::Kind::Character) return write_set(node.set);
    if (node.kind == Node::Kind::Assert) return write_assertion(node.assertion);
    source += node.kind == Node::Kind::Capture ? "(" : "(?:";
    for (const Node& child : node.children) {
      if (node.kind == Node::Kind::Alternate && &child != node.children.data()) source += '|';
      write(child);
    }
    source += ')';
    if (node.kind != Node::Kind::Repeat) return;
    source += node.max == Node::kUnbounded ? fmt::format("{{{},}}", node.min)
                                           : fmt::format("{{{},{}}}", node.min, node.max);
    if (!node.greedy) source += '?';
  }

  void write_assertion(Assertion assertion) {
    using enum Assertion;
    if (unicode_ && is_unicode_boundary(assertion)) {
      exact = false;
    } else if (assertion == NoWordBefore || assertion == NoWordAfter) {
      // These stand at the two ends of the whole pattern, so what is on their other side may be known.
      const Edge edge = edge_of(pattern_.root, assertion == NoWordAfter);
      if (edge.empty || (edge.word && edge.other)) {
        exact = false;
      } else {
        source += edge.word ? "\\b" : "\\B";
      }
    } else if (assertion == LineStart || assertion == TextStart) {
      source += assertion == LineStart ? "^" : "\\A";
    } else if (assertion == LineEnd || assertion == TextEnd) {
      source += assertion == LineEnd ? "$" : "\\z";
    } else {
      source += assertion == WordBoundary || assertion == AsciiWordBoundary ? "\\b" : "\\B";
    }
  }

  static void write_range(std::string& out, CodeRange range) {
    const auto write_code = [&](char32_t code) {
      if (code < 0x80 && text::is_word_byte(static_cast<char>(code))) {
        out += static_cast<char>(code);
      } else {
        out += fmt::format("\\x{{{:x}}}", static_cast<uint32_t>(code));
      }
    };
    write_code(range.first);
    if (range.last == range.first) return;
    out += '-';
    write_code(range.last);
  }

  const std::string& wide_members(const CharSet& set) {
    const auto [known, is_new] = written_.try_emplace({set.rest.get(), set.wide});
    if (is_new) {
      for (const CodeRange range : wide_ranges(set)) write_range(known->second, range);
    }
    return known->second;
  }

  void write_set(const CharSet& set) {
    std::string members;
    for (char32_t code = 0; code < 0x80; ++code) {
      if (!set.ascii[code]) continue;
      const char32_t first = code;
      while (code < 0x7F && set.ascii[code + 1]) ++code;
      write_range(members, {first, code});
    }
    if (unicode_ && !set.is_ascii() && !set.raw) members += wide_members(set);
    if (members.empty()) members = unicode_ ? "^\\x00-\\x{10ffff}" : "^\\x00-\\xff";
    source += '[' + members + ']';
    // RE2 turns [Aa] into a letter that ignores case, and then loses the A in `a|[Aa]`. A count hides it.
    if (members.size() == 2) source += "{1}";
  }

  const Pattern& pattern_;
  bool unicode_;
  std::map<std::pair<const CharClass*, std::vector<char32_t>>, std::string> written_;
};

}  // namespace

Dfa::Dfa(const Pattern& pattern, Alphabet alphabet) : alphabet_(alphabet), copies_(core_count()) {
  Translator translator(pattern, alphabet);
  source_ = std::move(translator.source);
  source_is_exact_ = translator.exact;
  has_raw_bytes_ =
      alphabet == Alphabet::Unicode && any_node(pattern.root, [](const Node& node) { return node.set.raw; });
  if (alphabet == Alphabet::Ascii) table_ = StateTable::of(pattern);
}

Dfa::~Dfa() = default;

const RE2& Dfa::for_this_thread() const {
  static std::atomic<size_t> threads = 0;
  thread_local const size_t thread = threads++;
  Copy& copy = copies_[thread % copies_.size()];
  std::call_once(copy.once, [&] {
    constexpr int64_t kMaxMemory = 256 << 20;  // a bound on its cache of states, which grows as needed
    RE2::Options options(alphabet_ == Alphabet::Ascii ? RE2::Latin1 : RE2::DefaultOptions);
    options.set_log_errors(false);
    options.set_max_mem(kMaxMemory);
    copy.compiled = std::make_unique<const RE2>(source_, options);
  });
  return *copy.compiled;
}

bool Dfa::usable() const { return table_ || (!has_raw_bytes_ && for_this_thread().ok()); }

bool Dfa::find(std::string_view text, size_t from, std::span<Range> groups) const {
  if (uses_table(groups.size())) return table_->find(text, from, groups);
  if (text.data() == nullptr) text = "";  // RE2 gives a null piece for a group that took no part
  re2::StringPiece one;
  std::vector<re2::StringPiece> several(groups.size() > 1 ? groups.size() : 0);
  re2::StringPiece* const pieces = several.empty() ? &one : several.data();
  if (!for_this_thread().Match(text, from, text.size(), RE2::UNANCHORED, pieces,
                               static_cast<int>(groups.size()))) {
    return false;
  }
  for (size_t i = 0; i < groups.size(); ++i) {
    groups[i] = kUnmatched;
    if (pieces[i].data() == nullptr) continue;
    const size_t begin = pieces[i].data() - text.data();
    groups[i] = {begin, begin + pieces[i].size()};
  }
  return true;
}

}  // namespace lode::regex
