#include "regex/regex.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/error.h"

namespace lode::regex {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

std::vector<std::string> found(std::string_view pattern, std::string_view text, const Options& options = {}) {
  const Regex regex(pattern, options);
  std::vector<Range> matches;
  regex.find_all(text, matches);
  if (!regex.spans_lines()) {
    EXPECT_EQ(regex.matches(text), !matches.empty()) << pattern;
    EXPECT_EQ(regex.find_line(std::string(text) + '\n', 0).has_value(), !matches.empty()) << pattern;
  }
  std::vector<std::string> texts;
  texts.reserve(matches.size());
  for (const auto [begin, end] : matches) texts.emplace_back(text.substr(begin, end - begin));
  return texts;
}

std::string refusal(std::string_view pattern) {
  try {
    Regex(pattern, {});
  } catch (const SyntaxError& error) {
    return std::to_string(error.offset()) + ": " + error.reason();
  }
  return "accepted";
}

}  // namespace

TEST(Regex, ClassesAndBoundariesKnowUnicode) {
  EXPECT_THAT(found(R"(^\w+$)", "Привет"), ElementsAre("Привет"));
  EXPECT_THAT(found(R"(\bfoo)", "éfoo"), IsEmpty());
  EXPECT_THAT(found(R"(\bfo+)", "éfo «foo"), ElementsAre("foo"));
  EXPECT_THAT(found(R"((?-u:\b)foo)", "éfoo"), ElementsAre("foo"));
  EXPECT_THAT(found(R"(\d\s\d)", "٣\u00A04"), ElementsAre("٣\u00A04"));
  EXPECT_THAT(found(R"(\p{Greek}+|\p{Lu})", "abΩμÉ"), ElementsAre("Ωμ", "É"));
  EXPECT_THAT(found("(?i)task", "TAſ\u212A Task"), ElementsAre("TAſ\u212A", "Task"));
  EXPECT_THAT(found("(?i)i", "İı"), IsEmpty());
}

TEST(Regex, InvalidBytesMatchOnlyAsRawBytes) {
  EXPECT_THAT(found("a.b",
                    "a\xFF"
                    "b"),
              IsEmpty());
  EXPECT_THAT(found(R"(a(?-u:\xFF)b)",
                    "a\xFF"
                    "b"),
              ElementsAre("a\xFF"
                          "b"));
  EXPECT_THAT(found(R"(\xFF)", "\xFF ÿ"), ElementsAre("ÿ"));
}

TEST(Regex, ALineEndsBeforeItsCarriageReturn) {
  EXPECT_THAT(found("ab$", "ab\r"), ElementsAre("ab"));
  EXPECT_THAT(found("a.*", "ab\r"), ElementsAre("ab"));
  EXPECT_THAT(found(R"(\s+$)", "ab\r"), IsEmpty());
  EXPECT_THAT(found(R"(\r$)", "ab\r"), ElementsAre("\r"));
  EXPECT_THAT(found(R"(a$\nb)", "a\r\nb", {.multiline = true}), ElementsAre("a\r\nb"));
}

TEST(Regex, PassesOverJustTheLinesThatAreTooShort) {
  const Regex regex("^(.{70,}|(..){33})$", {});
  std::string lines;
  for (size_t size = 72; size > 60; --size) (lines += std::string(size, 'a')) += "\n\n";
  lines += std::string(66, 'a');
  std::vector<size_t> sizes;
  for (auto line = regex.find_line(lines, 0); line; line = regex.find_line(lines, line->end + 1))
    sizes.push_back(line->end - line->begin);
  EXPECT_EQ(sizes, (std::vector<size_t>{72, 71, 70, 66, 66}));
}

TEST(Regex, AppliesOptions) {
  EXPECT_THAT(found("a.(", "ab( a.(", {.literal = true}), ElementsAre("a.("));
  EXPECT_THAT(found("-?a|ab", "ab b-a aé", {.whole_word = true}), ElementsAre("ab", "a"));
  EXPECT_THAT(found("a|ab", "ab", {.whole_line = true}), ElementsAre("ab"));
  EXPECT_THAT(found(R"(a\W)", "A!", {.letter_case = Options::Case::Smart}), ElementsAre("A!"));
  EXPECT_THAT(found("aB", "AB", {.letter_case = Options::Case::Smart}), IsEmpty());
}

TEST(Regex, ReadsTheSyntaxOfBothRe2AndRipgrep) {
  EXPECT_THAT(found("[a-z&&[^b]]+", "abc&"), ElementsAre("a", "c"));
  EXPECT_THAT(found(R"([\w--\d]+)", "a1-é"), ElementsAre("a", "é"));
  EXPECT_THAT(found("[]a-]+[[:^alpha:]]", "]-a1"), ElementsAre("]-a1"));
  EXPECT_THAT(found(R"(\Qa.\E+ {)", "a.. {"), ElementsAre("a.. {"));
  EXPECT_THAT(found("(?x) a b # comment", "ab"), ElementsAre("ab"));
  EXPECT_THAT(found(R"(\101\u0042\x{43})", "ABC"), ElementsAre("ABC"));
  EXPECT_THAT(found("(?U)a+", "aa"), ElementsAre("a", "a"));
  EXPECT_THAT(found("(?:a|[aA])+", "A"), ElementsAre("A"));
}

TEST(Regex, RefusesByName) {
  EXPECT_EQ(refusal("a(b"), "1: unclosed (");
  EXPECT_EQ(refusal("a)"), "1: unmatched )");
  EXPECT_EQ(refusal("a[b"), "1: unclosed [");
  EXPECT_EQ(refusal("*a"), "0: nothing to repeat");
  EXPECT_EQ(refusal("a{,3}"), "1: a count must be {n}, {n,} or {n,m}");
  EXPECT_EQ(refusal("a(?=b)"), "1: look-around is not supported");
  EXPECT_EQ(refusal(R"((a)\1)"), "3: backreferences are not supported");
  EXPECT_EQ(refusal(R"(\<a)"), R"(0: \< and \> are not supported (use \b, or drop the backslash))");
  EXPECT_EQ(refusal("[a~~b]"), "2: the class operator ~~ is not supported");
  EXPECT_EQ(refusal(R"(a\nb)"), "1: a line feed matches only with -U");
}

TEST(Regex, RefusesWhatPassesItsLimits) {
  EXPECT_EQ(refusal("(a{100}){11}"), "8: more than 1000 repetitions");
  EXPECT_EQ(refusal("a{99999999999}"), "1: more than 1000 repetitions");
  EXPECT_EQ(refusal(std::string(100'000, '(')), "251: nested more than 250 deep");
  EXPECT_EQ(refusal(std::string(100'000, '[')), "252: nested more than 250 deep");
  EXPECT_EQ(refusal('(' + std::string(3000, 'a') + "){1000}"),
            "3002: the pattern passes the limit of 2097152 characters");
}

TEST(Regex, TakesTenThousandWords) {
  std::vector<std::string> words(10'000);
  for (size_t i = 0; i < words.size(); ++i) words[i] = "w" + std::to_string(i * 7);
  const Regex regex(words, {.whole_word = true});
  EXPECT_EQ(regex.find_line("w8\na w69993 b\n", 0), (Range{3, 13}));
}

TEST(Regex, FindsGroups) {
  const Regex regex("(?P<key>\\w+)=(x)?(.*)", {});
  std::vector<Range> groups;
  regex.find_groups("------ é=1", {7, 11}, groups);
  EXPECT_THAT(regex.group_names(), ElementsAre("", "key", "", ""));
  EXPECT_THAT(groups, ElementsAre(Range{7, 11}, Range{7, 9}, kUnmatched, Range{10, 11}));
}

}  // namespace lode::regex
