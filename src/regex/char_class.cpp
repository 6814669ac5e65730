#include "regex/char_class.h"

#include <re2/re2.h>
#include <utf8proc.h>

#include <algorithm>
#include <string>

#include "text/unicode.h"

namespace lode::regex {
namespace {

constexpr size_t kMaxListed = 64;

// The characters that are not the lower, upper or title case of what they fold to.
constexpr std::u32string_view kOddCases =
    U"\u00B5\u017F\u0345\u03C2\u03D0\u03D1\u03D5\u03D6\u03F0\u03F1\u03F4\u03F5\u1C80\u1C81\u1C82\u1C83\u1C84"
    U"\u1C85\u1C86\u1C87\u1C88\u1E9B\u1E9E\u1FBE\u2126\u212A\u212B";

// Planes 4 to 13 are unassigned, so one character speaks for them all.
constexpr CodeRange kEmptyPlanes{0x40000, 0xDFFFF};

bool within(char32_t code, char32_t first, char32_t last) { return code >= first && code <= last; }

utf8proc_category_t category_of(char32_t code) { return utf8proc_category(static_cast<int32_t>(code)); }

bool is_decimal(char32_t code) { return category_of(code) == UTF8PROC_CATEGORY_ND; }

bool is_white_space(char32_t code) {
  if (code <= 0x85) return within(code, '\t', '\r') || code == ' ' || code == 0x85;
  return within(category_of(code), UTF8PROC_CATEGORY_ZS, UTF8PROC_CATEGORY_ZP);
}

std::u32string variants(char32_t code, Folding folding) {
  const bool folds = folding == Folding::Unicode || (folding == Folding::Ascii && code < 0x80);
  std::u32string all = folds ? case_variants(code) : std::u32string{code};
  if (folds && folding == Folding::Ascii) std::erase_if(all, [](char32_t other) { return other >= 0x80; });
  return all;
}

// `ends` holds the first and last character of each range.
CharClass from_ends(std::string_view ends) {
  CharClass members;
  for (; !ends.empty(); ends.remove_prefix(2)) {
    members.ranges.push_back({static_cast<char32_t>(ends[0]), static_cast<char32_t>(ends[1])});
  }
  return members;
}

// Appends every character beyond ASCII that the class could contain, unless they are many.
bool list_wide(const CharClass& members, std::vector<char32_t>& wide) {
  if (members.negated || members.property) return false;
  const size_t start = wide.size();
  for (const auto [first, last] : members.ranges) {
    for (char32_t code = std::max<char32_t>(first, 0x80); code <= last; ++code) {
      if (wide.size() > kMaxListed) return false;
      wide.push_back(code);
    }
  }
  if (!std::ranges::all_of(members.parts, [&](const CharClass& part) { return list_wide(part, wide); })) {
    return false;
  }
  if (members.folding != Folding::Unicode) return true;
  for (size_t i = start, end = wide.size(); i < end; ++i) {
    for (const char32_t variant : case_variants(wide[i])) wide.push_back(variant);
  }
  wide.insert(wide.end(), {U'\u017F', U'\u212A'});  // the other cases of s and k
  return true;
}

bool names_within(const CharClass& members, CodeRange span) {
  const auto has_end_within = [&](CodeRange range) {
    return within(range.first, span.first, span.last) || within(range.last, span.first, span.last);
  };
  return std::ranges::any_of(members.ranges, has_end_within) ||
         std::ranges::any_of(members.parts, [&](const CharClass& part) { return names_within(part, span); });
}

}  // namespace

bool CharClass::contains(char32_t code) const {
  const auto has = [&](char32_t one) {
    return std::ranges::any_of(ranges,
                               [&](CodeRange range) { return within(one, range.first, range.last); }) ||
           (property && property(one)) ||
           std::ranges::any_of(parts, [&](const CharClass& part) { return part.contains(one); });
  };
  return negated !=
         (folding == Folding::None ? has(code) : std::ranges::any_of(variants(code, folding), has));
}

bool CharSet::accepts(char32_t code) const {
  if (code < 0x80) return ascii[code];
  return open ? rest->contains(code) : std::ranges::binary_search(wide, code);
}

bool is_word_character(char32_t code) {
  if (code < 0x80) return text::is_word_byte(static_cast<char>(code));
  if (code > kLastCharacter) return false;
  const utf8proc_category_t category = category_of(code);
  if (category == UTF8PROC_CATEGORY_SO) {  // letters in circles and squares
    return within(code, 0x24B6, 0x24E9) || within(code, 0x1F130, 0x1F149) || within(code, 0x1F150, 0x1F169) ||
           within(code, 0x1F170, 0x1F189);
  }
  const bool is_joiner = within(code, 0x200C, 0x200D);
  return within(category, UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_NL) || category == UTF8PROC_CATEGORY_PC ||
         is_joiner;
}

std::u32string case_variants(char32_t code) {
  if (code == 0x130 || code == 0x131) return {code};  // İ and ı are cases of i in Turkish only
  const char32_t lower = text::fold(code);
  if (lower < 0x80) {
    if (!within(lower, 'a', 'z')) return {code};
    std::u32string all{lower - 32, lower};
    if (lower == 's') all += U'\u017F';
    if (lower == 'k') all += U'\u212A';
    return all;
  }
  const auto upper = static_cast<char32_t>(utf8proc_toupper(static_cast<int32_t>(lower)));
  if (upper == lower && code == lower) return {code};
  std::u32string all{lower, upper, static_cast<char32_t>(utf8proc_totitle(static_cast<int32_t>(lower)))};
  if (lower <= kOddCases.back() || lower == 0xA64B) {
    for (const char32_t odd : kOddCases) {
      if (text::fold(odd) == lower) all += odd;
    }
  }
  std::erase_if(all, [&](char32_t other) { return text::fold(other) != lower; });
  std::ranges::sort(all);
  all.erase(std::ranges::unique(all).begin(), all.end());
  return all;
}

CharClass perl_class(char letter, bool unicode) {
  if (!unicode) return *posix_class(letter == 'd' ? "digit" : letter == 's' ? "space" : "word");
  return {.property = letter == 'd' ? is_decimal : letter == 's' ? is_white_space : is_word_character};
}

std::optional<CharClass> posix_class(std::string_view name) {
  using namespace std::string_view_literals;
  const std::pair<std::string_view, std::string_view> classes[] = {{"alnum", "09AZaz"},
                                                                   {"alpha", "AZaz"},
                                                                   {"ascii", "\0\x7F"sv},
                                                                   {"blank", "\t\t  "},
                                                                   {"cntrl", "\0\x1F\x7F\x7F"sv},
                                                                   {"digit", "09"},
                                                                   {"graph", "!~"},
                                                                   {"lower", "az"},
                                                                   {"print", " ~"},
                                                                   {"punct", "!/:@[`{~"},
                                                                   {"space", "\t\r  "},
                                                                   {"upper", "AZ"},
                                                                   {"word", "09AZ__az"},
                                                                   {"xdigit", "09AFaf"}};
  for (const auto& [known, ends] : classes) {
    if (known == name) return from_ends(ends);
  }
  return std::nullopt;
}

std::optional<CharClass> unicode_class(std::string_view name) {
  if (name == "Any") return CharClass{.negated = true};
  if (name.empty() || !std::ranges::all_of(name, text::is_word_byte)) return std::nullopt;

  // The general categories, in utf8proc's order.
  constexpr std::string_view kCategories = "cnlullltlmlomnmcmendnlnopcpdpspepipfposmscsksozszlzpcccfcsco";
  const std::string lower = text::fold(name);
  uint32_t chosen = 0;
  for (size_t i = 0; i < kCategories.size() / 2; ++i) {
    if (kCategories.substr(2 * i, 2).starts_with(lower)) chosen |= 1U << i;
  }
  if (chosen != 0)
    return CharClass{.property = [chosen](char32_t code) { return (chosen >> category_of(code) & 1) != 0; }};

  // utf8proc knows no scripts, and RE2 shows its tables only by matching.
  const auto script = std::make_shared<const RE2>("\\p{" + std::string(name) + '}', RE2::Quiet);
  if (!script->ok()) return std::nullopt;
  return CharClass{.property = [script](char32_t code) {
    const utf8proc_category_t category = category_of(code);
    if (category == UTF8PROC_CATEGORY_CN || category == UTF8PROC_CATEGORY_CO) return false;
    std::string bytes;
    text::append_utf8(bytes, code);
    return RE2::FullMatch(bytes, *script);
  }};
}

CharClass complement(CharClass inner) {
  CharClass outer{.negated = true};
  outer.parts.push_back(std::move(inner));
  return outer;
}

CharSet to_set(CharClass members, bool raw) {
  CharSet set;
  for (char32_t code = 0; code < 0x80; ++code) set.ascii[code] = members.contains(code);
  const bool listed = list_wide(members, set.wide);
  std::erase_if(set.wide,
                [&](char32_t code) { return code < 0x80 || is_surrogate(code) || !members.contains(code); });
  std::ranges::sort(set.wide);
  set.wide.erase(std::ranges::unique(set.wide).begin(), set.wide.end());
  if (!listed || set.wide.size() > (raw ? 0 : kMaxListed)) {
    set.wide.clear();
    set.open = true;
    set.raw = raw;
    set.rest = std::make_shared<const CharClass>(std::move(members));
  }
  return set;
}

CharSet to_set(char32_t code, Folding folding) {
  CharSet set;
  for (const char32_t variant : variants(code, folding)) {
    if (variant < 0x80) {
      set.ascii.set(variant);
    } else {
      set.wide.push_back(variant);
    }
  }
  return set;
}

std::vector<CodeRange> wide_ranges(const CharSet& set) {
  std::vector<CodeRange> ranges;
  const auto add = [&](char32_t first, char32_t last) {
    if (!ranges.empty() && ranges.back().last + 1 == first) {
      ranges.back().last = last;
    } else {
      ranges.push_back({first, last});
    }
  };
  for (const char32_t code : set.wide) add(code, code);
  if (!set.open) return ranges;
  const bool can_leap = !names_within(*set.rest, kEmptyPlanes);
  for (char32_t code = 0x80; code <= kLastCharacter; ++code) {
    const char32_t first = code;
    if (code == kEmptyPlanes.first && can_leap) code = kEmptyPlanes.last;
    if (!is_surrogate(code) && set.rest->contains(code)) add(first, code);
  }
  return ranges;
}

}  // namespace lode::regex
