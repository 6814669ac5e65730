#include "index/shape.h"

#include <algorithm>
#include <bit>

#include "index/terms.h"

namespace lode::index {
namespace {

// Sets of more trigrams than this say too little to repay their lookups.
constexpr int kMaxTrigrams = 64;

template <typename Visit>
void each_character(const Choice& choice, const Visit& visit) {
  for (size_t code = choice.ascii._Find_first(); code < 128; code = choice.ascii._Find_next(code))
    visit(code);
  for (const char32_t code : choice.wide) visit(code);
}

}  // namespace

Choice Choice::of(char32_t code) {
  Choice choice;
  if (code < 128) {
    choice.ascii.set(code);
  } else {
    choice.wide.push_back(code);
  }
  return choice;
}

Choice Choice::digits() { return {std::bitset<128>(0x3FF) << '0'}; }

Fragment Fragment::of(std::string_view term, bool ignore_case) {
  Fragment fragment{.starts = true, .ends = true, .ignore_case = ignore_case};
  while (!term.empty() && fragment.choices.size() <= kMaxSize) {
    const auto [code, size] = text::decode(term);
    fragment.choices.push_back(Choice::of(ignore_case ? text::fold(code) : code));
    term.remove_prefix(size);
  }
  return fragment;
}

std::optional<Alphabet> overlong_alphabet(const Fragment& fragment) {
  static_assert(4 * Fragment::kMaxSize <= kMaxTermSize, "a character has four bytes at most");
  if (fragment.starts && fragment.ends && fragment.choices.size() <= Fragment::kMaxSize) return std::nullopt;
  Alphabet needed = Alphabet::Hex;
  for (const Choice& choice : fragment.choices) {
    Alphabet narrowest = Alphabet::Any;
    for (char byte = '0'; byte <= 'z'; ++byte) {
      if (choice.ascii[byte]) narrowest = std::min(narrowest, alphabet_of(byte));
    }
    needed = std::max(needed, narrowest);
  }
  return needed;
}

const Shape& overlong_shape(Alphabet narrowest) {
  const auto from = [](Alphabet first) {
    Fragment fragment = Fragment::of(kOverlong);
    Choice& alphabets = fragment.choices.emplace_back();
    for (auto byte = static_cast<char>(first); byte <= static_cast<char>(Alphabet::Any); ++byte)
      alphabets.ascii.set(byte);
    return Shape(std::move(fragment));
  };
  static const std::array shapes{from(Alphabet::Hex), from(Alphabet::LettersAndDigits), from(Alphabet::Any)};
  return shapes[static_cast<size_t>(narrowest) - 1];
}

Shape::Shape(Fragment fragment) : fragment_(std::move(fragment)) {
  if (fragment_.choices.size() > Fragment::kMaxSize) {
    fragment_.choices.resize(Fragment::kMaxSize);
    fragment_.ends = false;
  }
  for (uint64_t bit = 1; const Choice& choice : fragment_.choices) {
    each_character(choice, [&](char32_t code) {
      if (code < 128) ascii_fits_[code] |= bit;
      if (const char32_t folded = text::fold(code); folded < 128) folded_fits_[folded] |= bit;
    });
    bit <<= 1;
  }
  if (fragment_.ignore_case) {
    for (char capital = 'A'; capital <= 'Z'; ++capital)
      ascii_fits_[capital] = ascii_fits_[text::to_lower(capital)];
  }
  if (!fragment_.starts) kept_ |= kStart;
  if (!fragment_.ends) kept_ |= uint64_t{1} << fragment_.choices.size();
  find_bounds();
  find_trigrams();
}

uint64_t Shape::fitting_wide(char32_t code) const {
  if (fragment_.ignore_case) code = text::fold(code);
  if (code < 128) return ascii_fits_[code];
  uint64_t fits = 0;
  for (size_t i = 0; i < fragment_.choices.size(); ++i) {
    const std::vector<char32_t>& wide = fragment_.choices[i].wide;
    if (std::ranges::find(wide, code) != wide.end()) fits |= uint64_t{1} << i;
  }
  return fits;
}

void Shape::find_bounds() {
  if (!fragment_.starts) {
    lowest_ = fragment_.digit_led ? "0" : "";
    highest_ = fragment_.digit_led ? "9\xFF" : "\xFF";
    return;
  }
  for (const Choice& choice : fragment_.choices) {
    char32_t low = 0x10FFFF;
    char32_t high = 0;
    each_character(choice, [&](char32_t code) {
      low = std::min(low, text::fold(code));
      high = std::max(high, text::fold(code));
    });
    text::append_utf8(lowest_, low);
    text::append_utf8(highest_, high);
  }
  if (!fragment_.ends) highest_ += '\xFF';
}

bool Shape::fits_between(uint64_t key, uint64_t next_key) const {
  if (!fragment_.starts) return true;
  const size_t shared = std::countl_zero(key ^ next_key) / 8;
  for (size_t i = 0; i < shared; ++i, key <<= 8) {
    const uint64_t byte = key >> 56;
    if (byte == 0 || byte >= 128) break;
    if (i == fragment_.choices.size()) return !fragment_.ends;
    if ((folded_fits_[byte] >> i & 1) == 0) return false;
  }
  return true;
}

void Shape::find_trigrams() {
  std::vector<uint64_t> symbols;
  for (const Choice& choice : fragment_.choices) {
    bool is_word = true;
    symbols.push_back(0);
    each_character(choice, [&](char32_t code) {
      is_word &= code >= 128 || text::is_word_byte(static_cast<char>(code));
      symbols.back() |= uint64_t{1} << symbol_of(text::fold(code));
    });
    if (!is_word) return;
  }
  if (fragment_.ends) symbols.push_back(uint64_t{1} << kEndSymbol);
  if (symbols.size() == 2 && !fragment_.ends) symbols.push_back(~uint64_t{0});
  for (size_t i = 2; i < symbols.size(); ++i) {
    const int count =
        std::popcount(symbols[i - 2]) * std::popcount(symbols[i - 1]) * std::popcount(symbols[i]);
    if (count <= kMaxTrigrams) trigrams_.push_back({symbols[i - 2], symbols[i - 1], symbols[i]});
  }
  std::ranges::stable_sort(trigrams_, {},
                           [](const Trigrams& set) { return std::popcount(set[0]) * std::popcount(set[1]); });
}

}  // namespace lode::index
