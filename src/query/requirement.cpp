#include "query/requirement.h"

#include <algorithm>
#include <bit>

#include "index/terms.h"

namespace lode::query {
namespace {

using index::Choice;
using index::Fragment;
using regex::CharSet;

constexpr size_t kMaxSpellings = 16;
constexpr size_t kMaxCopies = 16;  // of a repeated part
constexpr size_t kMaxCopiedSize = 32;

// Near enough to log2, which would make each command load the maths library.
float bits_in(size_t count) {
  return static_cast<float>(std::bit_width(std::max<size_t>(count + count / 2, 1)) - 1);
}

template <typename Test>
std::bitset<128> ascii_where(const Test& test) {
  std::bitset<128> set;
  for (int byte = 0; byte < 128; ++byte) set[byte] = test(static_cast<char>(byte));
  return set;
}

const std::bitset<128>& word_bytes() {
  static const auto set = ascii_where(text::is_word_byte);
  return set;
}

const std::bitset<128>& punctuation_bytes() {
  static const auto set = ascii_where(index::is_punctuation);
  return set;
}

// One step of a match.
struct Atom {
  enum class Kind : uint8_t {
    Word,     // a character that is part of a word
    Apart,    // a character that is not
    Either,   // a character that may be
    Edge,     // no character: a word on one side of it does not go on
    Unknown,  // any text
  };

  Kind kind;
  const CharSet* set = nullptr;

  static Atom of(const CharSet& set) {
    const auto is_word = [](char32_t code) { return text::classify(code) == text::CharacterClass::Word; };
    if (set.open || (set.ascii.none() && set.wide.empty())) return {Kind::Either, &set};
    if ((set.ascii & ~word_bytes()).none() && std::ranges::all_of(set.wide, is_word))
      return {Kind::Word, &set};
    if ((set.ascii & word_bytes()).none() && std::ranges::none_of(set.wide, is_word))
      return {Kind::Apart, &set};
    return {Kind::Either, &set};
  }

  bool ends_word() const { return kind == Kind::Apart || kind == Kind::Edge; }
};

using Spelling = std::vector<Atom>;

// Every match is one of the spellings, and meets the other requirements too.
struct Outline {
  std::vector<Spelling> spellings{{}};
  std::vector<Requirement> others;

  static Outline of(Atom atom) { return {{{atom}}}; }
  static Outline unknown(Requirement requirement = {}) {
    Outline outline = of({Atom::Kind::Unknown});
    if (!requirement.is_nothing()) outline.others.push_back(std::move(requirement));
    return outline;
  }
};

Choice followers_of(const CharSet& set) {
  Choice followers;
  for (int byte = 0; byte < 128; ++byte) {
    if (set.ascii[byte]) followers.ascii.set(index::follower_of(static_cast<char>(byte)));
  }
  if (!set.is_ascii()) followers.ascii.set(index::kOtherFollower);
  return followers;
}

Requirement requirement_of(const Spelling& atoms) {
  std::vector<Requirement> terms;
  for (size_t at = 0; at < atoms.size();) {
    const Atom& atom = atoms[at];
    Fragment fragment{.starts = true, .ends = true};
    if (atom.kind == Atom::Kind::Word) {
      fragment.starts = at > 0 && atoms[at - 1].ends_word();
      for (; at < atoms.size() && atoms[at].kind == Atom::Kind::Word; ++at) {
        fragment.choices.push_back({atoms[at].set->ascii, atoms[at].set->wide});
      }
      fragment.ends = at < atoms.size() && atoms[at].ends_word();
    } else if (++at; atom.kind == Atom::Kind::Apart && atom.set->ascii.none()) {
      fragment.choices.push_back({{}, atom.set->wide});
    } else if (atom.kind == Atom::Kind::Apart && atom.set->is_ascii() &&
               (atom.set->ascii & ~punctuation_bytes()).none()) {
      fragment.choices.push_back({atom.set->ascii});
      fragment.ends = at < atoms.size() && atoms[at].set != nullptr;
      if (fragment.ends) fragment.choices.push_back(followers_of(*atoms[at].set));
    }
    if (!fragment.choices.empty()) terms.push_back(Requirement::term(std::move(fragment)));
  }
  return Requirement::all(std::move(terms));
}

Requirement requirement_of(Outline outline) {
  std::vector<Requirement> choices;
  choices.reserve(outline.spellings.size());
  for (const Spelling& spelling : outline.spellings) choices.push_back(requirement_of(spelling));
  outline.others.push_back(Requirement::any(std::move(choices)));
  return Requirement::all(std::move(outline.others));
}

void append(Outline& left, Outline right) {
  if (left.spellings.size() * right.spellings.size() > kMaxSpellings)
    left = Outline::unknown(requirement_of(std::move(left)));
  std::ranges::move(right.others, std::back_inserter(left.others));
  const size_t count = left.spellings.size();
  left.spellings.resize(count * right.spellings.size());
  for (size_t i = left.spellings.size(); i-- > 0;) {
    if (i >= count) left.spellings[i] = left.spellings[i % count];
    const Spelling& ending = right.spellings[i / count];
    left.spellings[i].insert(left.spellings[i].end(), ending.begin(), ending.end());
  }
}

Outline either(std::vector<Outline> outlines) {
  size_t count = 0;
  for (const Outline& outline : outlines)
    count += outline.others.empty() ? outline.spellings.size() : kMaxSpellings + 1;
  if (count > kMaxSpellings || count == 0) {
    std::vector<Requirement> choices;
    choices.reserve(outlines.size());
    for (Outline& outline : outlines) choices.push_back(requirement_of(std::move(outline)));
    return Outline::unknown(Requirement::any(std::move(choices)));
  }
  Outline joined{.spellings = {}};
  for (Outline& outline : outlines)
    std::ranges::move(outline.spellings, std::back_inserter(joined.spellings));
  return joined;
}

// `x{2,}` is outlined as `xx`, anything, `xx`. The copies overlap in a short match, but each is truly next to
// what is on its side.
Outline repeated(Outline part, uint32_t min, uint32_t max) {
  if (max == 0) return {};
  if (min == 0) {
    const bool is_blank =
        part.spellings.size() == 1 && part.spellings[0].size() == 1 && part.spellings[0][0].ends_word();
    if (max > 1 && !is_blank) return Outline::unknown();
    return either({Outline(), repeated(std::move(part), 1, max)});
  }
  if (max == 1) return part;
  if (!part.others.empty() || part.spellings.size() > 1 || part.spellings[0].size() > kMaxCopiedSize) {
    return Outline::unknown(requirement_of(std::move(part)));
  }
  Outline copies;
  for (size_t i = 0; i < std::min<size_t>(min, kMaxCopies); ++i) append(copies, part);
  if (min == max && min <= kMaxCopies) return copies;
  Outline both = copies;
  append(both, Outline::unknown());
  append(both, std::move(copies));
  return both;
}

Outline outline_of(const regex::Node& node) {
  using regex::Assertion;
  switch (node.kind) {
    case regex::Node::Kind::Empty:
      return {};
    case regex::Node::Kind::Character:
      return Outline::of(Atom::of(node.set));
    case regex::Node::Kind::Assert: {
      const bool says_nothing = node.assertion == Assertion::NotWordBoundary ||
                                node.assertion == Assertion::AsciiWordBoundary ||
                                node.assertion == Assertion::NotAsciiWordBoundary;
      return says_nothing ? Outline() : Outline::of({Atom::Kind::Edge});
    }
    case regex::Node::Kind::Repeat:
      return repeated(outline_of(node.children[0]), node.min, node.max);
    case regex::Node::Kind::Alternate: {
      std::vector<Outline> outlines;
      outlines.reserve(node.children.size());
      for (const regex::Node& child : node.children) outlines.push_back(outline_of(child));
      return either(std::move(outlines));
    }
    case regex::Node::Kind::Concat:
    case regex::Node::Kind::Capture:
      break;
  }
  Outline whole;
  for (const regex::Node& child : node.children) append(whole, outline_of(child));
  return whole;
}

regex::Node ascii_only(regex::Node node) {
  node.set = {.ascii = node.set.ascii};
  for (regex::Node& child : node.children) child = ascii_only(std::move(child));
  return node;
}

}  // namespace

bool is_pair(const Fragment& fragment) { return (fragment.choices[0].ascii & punctuation_bytes()).any(); }

Requirement Requirement::term(Fragment fragment) {
  float strength = (fragment.starts ? 3 : 0) + (fragment.ends ? 2 : 0);
  for (const Choice& choice : fragment.choices) {
    const size_t width = choice.ascii.count() + choice.wide.size();
    strength += choice.ascii.none() ? 8 : std::max(0.0F, 4 - bits_in(width / 3));
  }
  if (is_pair(fragment)) strength /= 2;
  return {.kind = Kind::Term, .fragment = std::move(fragment), .strength = strength};
}

Requirement Requirement::all(std::vector<Requirement> children) {
  Requirement joined;
  for (Requirement& child : children) {
    if (child.kind == Kind::All) {
      std::ranges::move(child.children, std::back_inserter(joined.children));
    } else {
      joined.children.push_back(std::move(child));
    }
  }
  // More than a few add nothing that repays them.
  constexpr size_t kMostTerms = 12;
  std::ranges::stable_sort(joined.children, std::greater(), &Requirement::strength);
  joined.children.resize(std::min(joined.children.size(), kMostTerms));
  if (joined.children.size() == 1) return std::move(joined.children[0]);
  if (!joined.children.empty()) joined.strength = joined.children[0].strength + 1;
  return joined;
}

Requirement Requirement::any(std::vector<Requirement> children) {
  if (children.empty() || std::ranges::any_of(children, &Requirement::is_nothing)) return {};
  if (children.size() == 1) return std::move(children[0]);
  const float strength =
      std::ranges::min_element(children, {}, &Requirement::strength)->strength - bits_in(children.size());
  return {.kind = Kind::Any, .children = std::move(children), .strength = strength};
}

Requirement requirement_of(const regex::Node& pattern) { return requirement_of(outline_of(pattern)); }

Requirement block_requirement_of(const regex::Node& pattern) {
  constexpr float kStrongEnough = 16;
  Requirement general = requirement_of(pattern);
  const auto is_open = [](const regex::Node& node) { return node.set.open; };
  if (general.strength >= kStrongEnough || !regex::any_node(pattern, is_open)) return general;
  Requirement ascii = requirement_of(ascii_only(pattern));
  if (ascii.strength < general.strength + 4) return general;
  return Requirement::any({std::move(ascii), Requirement::all({Requirement::term(Fragment::of(index::kWide)),
                                                               std::move(general)})});
}

std::optional<std::vector<Fragment>> word_cover(const Requirement& requirement) {
  if (requirement.kind == Requirement::Kind::Term) {
    if (is_pair(requirement.fragment)) return std::nullopt;
    return std::vector{requirement.fragment};
  }
  std::vector<Fragment> fragments;
  for (const Requirement& child : requirement.children) {
    auto cover = word_cover(child);
    // All needs the cover of one child, and Any those of all.
    if (cover.has_value() == (requirement.kind == Requirement::Kind::All)) return cover;
    if (cover) std::ranges::move(*cover, std::back_inserter(fragments));
  }
  if (requirement.kind == Requirement::Kind::All) return std::nullopt;
  return fragments;
}

}  // namespace lode::query
