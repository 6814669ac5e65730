#include <gmock/gmock.h>

#include "base/error.h"
#include "query/query.h"

namespace lode::query {
namespace {

using Cases = std::vector<std::pair<std::string, std::string>>;

void expect_readings(const Cases& cases) {
  for (const auto& [typed, read] : cases) EXPECT_EQ(to_string(parse(typed)), read) << typed;
}

std::string refusal_of(const std::string& typed) {
  try {
    return "read as " + to_string(parse(typed));
  } catch (const SyntaxError& error) {
    return std::to_string(error.offset()) + ": " + error.reason();
  }
}

std::string times(size_t count, const std::string& text) {
  std::string repeated;
  while (count-- > 0) repeated += text;
  return repeated;
}

TEST(QueryParser, ReadsOpenGroksSyntax) {
  expect_readings({{"Foo", "full:foo"},
                   {"a b", "+full:a +full:b"},
                   {"a AND b && c", "+full:a +full:b +full:c"},
                   {"a OR b || c", "full:a full:b full:c"},
                   {"a -b NOT c !d +e", "+full:a -full:b -full:c -full:d +full:e"},
                   {"\"for.body\"", "full:\"for . body\""},
                   {"\"a b\"~3", "full:\"a b\"~3"},
                   {"\"a b\"~", "full:\"a b\""},
                   {"\"a * b\"", "full:\"a * b\""},
                   {"Foo* *bar f?o", "+full:foo* +full:*bar +full:f?o"},
                   {"refs:Foo*", "refs:Foo*"},
                   {"/[mb]an/", "full:/[mb]an/"},
                   {"foo~ bar~1 foo~0.8", "+full:foo~2 +full:bar~1 +full:foo~0"},
                   {"[a TO c] {A TO *]", "+full:[a TO c] +full:{a TO *]"},
                   {"a^4 b", "+(full:a)^4.0 +full:b"},
                   {"(a b)^2 c", "+(+full:a +full:b)^2.0 +full:c"},
                   {"defs:(A OR B)", "defs:A defs:B"},
                   {"defs: A", "defs:A"},
                   {"refs:123 foo '", "full:foo"},
                   {"\\u0041\\-b", "full:\"a - b\""},
                   {"*:* -a", "+*:* -full:a"},
                   {"0x1F 1.2.3", "+full:\"0 x1f\" +full:\"1.2 . 3\""}});
}

TEST(QueryParser, DiffersWhereTheManualSays) {
  expect_readings({{"for.body", "full:\"for . body\""},
                   {"foo(a)", "full:\"foo ( a )\""},
                   {"path:src/a.c", "path:\"src a . c\""},
                   {"foo()", "full:\"foo ( )\""},
                   {"(foo())", "full:\"foo ( )\""},
                   {"a[i]", "full:\"a [ i ]\""},
                   {"a/b/c", "full:\"a / b / c\""},
                   {"/usr/lib/", "full:\"/ usr / lib /\""},
                   {"~Foo", "full:\"~ foo\""},
                   {"--x", "full:\"- - x\""},
                   {"a != b", "+full:a +full:\"! =\" +full:b"},
                   {"a b OR c", "(+full:a +full:b) full:c"},
                   {"-a", "-full:a"},
                   {"a OR -b", "full:a (-full:b)"},
                   {"bogus:x", "full:\"bogus : x\""},
                   {"std::string", "full:\"std : : string\""},
                   {"foo.ba*", "full:\"foo . ba*\""},
                   {"char * p", "+full:char +full:* +full:p"},
                   {"*", "*:*"},
                   {"f(a, b)", "+full:\"f ( a ,\" +full:\"b )\""},
                   {"日本語", "full:\"日 本 語\""},
                   {"path:src/**/x*.h", "path:src/**/x*.h"},
                   {"defs:Foo::bar", "defs:Foo::bar"},
                   {R"(text:"1 << \"31\" \n")", R"(text:"1 << \"31\" \\n")"},
                   {R"(re:/a\/b \w/)", R"(re:/a\/b \w/)"}});
}

TEST(QueryParser, ReadsWhatIsPlainlyMeant) {
  expect_readings({{"defs:foo()", "defs:foo"},
                   {"defs:(A::f(int) OR g())", "defs:A::f defs:g"},
                   {"defs:operator()", "defs:operator()"},
                   {"defs:\"foo()\"", "defs:foo()"},
                   {"path:./src", "path:src"},
                   {"path:./*.c", "path:/*.c"},
                   {"x -path:*.{c,h}", "+full:x -(path:*.c path:*.h)"},
                   {"path:{src,lib}/a", "path:\"src a\" path:\"lib a\""},
                   {"path:{{name}}", "path:{{name}}"}});
  EXPECT_THAT(refusal_of("path:" + times(12, "{a,b}")), ::testing::HasSubstr("2048 terms at most"));
}

TEST(QueryParser, AppliesAModifierToItsGroup) {
  expect_readings({{"Buffer case:yes", "full:Buffer case:yes"},
                   {"(Foo case:yes) Bar", "+(full:Foo case:yes) +full:bar"},
                   {"case:yes Foo OR (Bar case:no)", "full:Foo (full:bar case:no) case:yes"},
                   {"defs:x kind:function in:code", "defs:x in:code kind:function"}});
}

TEST(QueryParser, JoinsBoxes) {
  EXPECT_EQ(to_string(all_of({parse("X", Field::Defs), parse("y z"), parse("-test", Field::Path)})),
            "+defs:X +full:y +full:z -path:test");
}

TEST(QueryParser, HintsAtWhatMayHaveBeenMeant) {
  EXPECT_THAT(
      parse("return -EINVAL").hints,
      ::testing::ElementsAre(
          "-EINVAL leaves out the files that hold EINVAL; to find the phrase, write \"return -EINVAL\""));
  EXPECT_THAT(parse("bogus:x").hints, ::testing::ElementsAre(::testing::StartsWith("bogus: is not a field")));
  EXPECT_THAT(parse("defs:x kind:bogus").hints,
              ::testing::ElementsAre(::testing::StartsWith("bogus is not a usual kind")));
  EXPECT_THAT(parse("path:../a").hints, ::testing::ElementsAre(::testing::HasSubstr("from the root")));
  EXPECT_THAT(parse("defs:x kind:Func kind:struct").hints, ::testing::IsEmpty());
  EXPECT_THAT(parse("std::string -path:test http://a").hints, ::testing::IsEmpty());
}

TEST(QueryParser, PointsAtTheMistake) {
  const Cases cases = {{" ", "1: the query is empty"},
                       {"a \"b", "2: this quote is not closed"},
                       {"a (b c", "2: this ( is not closed"},
                       {"a (", "2: this ( is not closed"},
                       {"a) b", "1: this ) closes nothing"},
                       {"a AND", "5: a word is missing here"},
                       {"OR a", "0: a word is missing here"},
                       {"a NOT", "5: a word is missing here"},
                       {"a case:maybe", "2: write case:yes or case:no"},
                       {"a -in:comment", "3: a modifier takes no operator"},
                       {"a kind:macro", "2: kind: applies to defs:, and the query has none"},
                       {"'", "0: there is no word to search for; text:\"…\" finds any characters"},
                       {"re:/a", "3: write re:/…/, with \\/ for a slash inside"},
                       {"x /a&b/", "2: Lucene's & operator is not supported; write \\& for the character"}};
  for (const auto& [typed, refusal] : cases) EXPECT_EQ(refusal_of(typed), refusal) << typed;
  EXPECT_THAT(refusal_of("x re:/ab(/"), ::testing::StartsWith("8: "));
}

TEST(QueryParser, RefusesWhatIsPastALimit) {
  const Cases cases = {{times(kMaxQuerySize + 1, "a"), "64 KiB long at most"},
                       {times(100, "(") + "a" + times(100, ")"), "64 deep at most"},
                       {times(100, "NOT ") + "a", "64 deep at most"},
                       {times(kMaxTerms + 1, "a "), "2048 terms at most"},
                       {times(kMaxPhraseSize, "a."), "1024 tokens at most"},
                       {times(kMaxPatterns + 1, "a* "), "256 wildcards"},
                       {"\"a b\"~5000", "slop may be 1024 at most"}};
  for (const auto& [typed, refusal] : cases) EXPECT_THAT(refusal_of(typed), ::testing::HasSubstr(refusal));
}

}  // namespace
}  // namespace lode::query
