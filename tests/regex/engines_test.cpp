// Holds the prefilters, the state table and RE2 against the NFA, which follows the parsed pattern step by
// step.
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "regex/literal.h"
#include "regex/nfa.h"
#include "regex/regex.h"
#include "text/unicode.h"

namespace lode::regex {
namespace {

class EnginesTest : public ::testing::Test {
 protected:
  size_t below(size_t limit) { return random_() % limit; }

  std::string pick(std::initializer_list<const char*> items) { return items.begin()[below(items.size())]; }

  std::string pattern(size_t depth) {
    std::string all;
    for (size_t items = 1 + below(4); items > 0; --items) {
      if (below(8) == 0) {
        all += pick({"^", "$", "\\b", "\\b", "\\B"});
        continue;
      }
      all += depth > 0 && below(5) == 0 ? '(' + pattern(depth - 1) + '|' + pattern(depth - 1) + ')'
                                        : pick({"a", "k", "q", "S", "z", "é", "_", "-", " ", "qz", ".", "\\w",
                                                "\\W", "\\d", "[qz]", "[^a]", "[é1]", "[^\\x00-\\x7F]"});
      if (below(4) == 0) all += pick({"?", "+", "*", "{2}", "{1,3}", "+?"});
    }
    return all;
  }

  std::string word() {
    std::string all;
    for (size_t size = 3 + below(6); size > 0; --size) all += pick({"qz", "qz", "k", "s", "z", "a"});
    return all;
  }

  std::string text(size_t size) {
    const bool is_ascii = below(2) == 0;
    std::string all;
    while (all.size() < size) {
      all += is_ascii || below(6) > 0
                 ? pick({"a", "k", "q", "s", "S", "z", "Z", "qz", "_", "-", " ", "1", "\n", "\n", "\r\n"})
                 : pick({"é", "É", "ſ", "\u212A", "«", "٣", "\xFF"});
    }
    return all;
  }

  std::mt19937 random_{static_cast<uint32_t>(GTEST_FLAG_GET(random_seed))};
};

std::vector<Range> not_empty(std::vector<Range> matches) {
  std::erase_if(matches, [](Range match) { return match.begin == match.end; });
  return matches;
}

std::vector<Range> plain_matches(const Nfa& nfa, std::string_view line) {
  if (line.ends_with('\r')) line.remove_suffix(1);
  std::vector<Range> matches;
  Range match{};
  for (size_t from = 0; from <= line.size() && nfa.find(line, from, {&match, 1});) {
    matches.push_back(match);
    from = std::max(match.end, match.begin + 1);
  }
  return matches;
}

}  // namespace

TEST_F(EnginesTest, AllFindTheSameMatches) {
  for (int round = 0; round < 400; ++round) {
    std::vector<std::string> patterns(below(20) == 0 ? 10 + below(90) : 1 + below(2));
    for (std::string& one : patterns)
      one = patterns.size() > 2 ? word() + (below(8) == 0 ? pattern(0) : "") : pattern(2);
    const Options options{
        .letter_case = below(3) == 0 ? Options::Case::Insensitive : Options::Case::Sensitive,
        .whole_word = below(5) == 0};
    const Regex regex(patterns, options);
    const Nfa nfa(regex.syntax());
    const std::string lines = text(below(200)) + patterns.back() + text(below(200));
    for (size_t start = 0, from = 0; start < lines.size();) {
      const Range line{start, std::min(lines.find('\n', start), lines.size())};
      const std::string subject = lines.substr(start, line.end - start);
      const std::vector<Range> want = plain_matches(nfa, subject);
      std::vector<Range> got;
      regex.find_all(subject, got);
      const auto context = [&] {
        return ::testing::PrintToString(
            std::tuple(patterns, options.letter_case, options.whole_word, subject));
      };
      ASSERT_EQ(not_empty(got), not_empty(want)) << context();
      ASSERT_EQ(regex.matches(subject), !want.empty()) << context();
      ASSERT_EQ(regex.find_line(lines, from) == line, !want.empty()) << context();
      std::vector<Range> on_the_way;
      ASSERT_EQ(regex.find_line(lines, from, &on_the_way) == line && on_the_way == got, !want.empty())
          << context();
      start = line.end + 1;
      if (!want.empty()) from = start;
    }
  }
}

TEST_F(EnginesTest, LiteralsAreFoundWhereTheyAre) {
  for (int round = 0; round < 2000; ++round) {
    std::string haystack = text(below(300)), needle = text(below(4));
    const bool ignore_case = below(2) == 0;
    const size_t from = below(haystack.size() + 1);
    const size_t found = Literal(needle, ignore_case).find(haystack, from);
    for (std::string* both : {&haystack, &needle}) {
      if (ignore_case) std::ranges::transform(*both, both->begin(), text::to_lower);
    }
    ASSERT_EQ(found, haystack.find(needle, from)) << needle << " in " << haystack;
  }
}

}  // namespace lode::regex
