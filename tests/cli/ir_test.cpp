#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/scratch.h"

namespace lode::cli {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr std::string_view kBits = R"(define i32 @bits(i32 %n) {
entry:
  br label %loop
loop:
  %v = phi i32 [ %n, %entry ], [ %rest, %loop ]
  %less = add i32 %v, -1
  %rest = and i32 %v, %less
  br i1 poison, label %exit, label %loop
exit:
  ret i32 %rest
})";

constexpr const char* kClearsABit = "and(add(%x, -1), %x)";

class IrCommand : public ::testing::Test {
 protected:
  IrCommand() { tree.write("a.ll", kBits); }

  testing::Scratch tree;
};

}  // namespace

TEST_F(IrCommand, PrintsFactsAsJson) {
  EXPECT_THAT(
      tree.lode({"ir", "facts", "--json", "a.ll"}).lines(),
      ElementsAre(
          R"({"file":"a.ll","function":"bits","line":1,"blocks":3,"instructions":6,"uses":5,"loops":1,"depth":1,)"
          R"("irreducible":0,"loop_tree":[{"header":"%loop","line":4,"depth":1,"parent":null,"blocks":1,)"
          R"("latches":["%loop"],"exits":["%exit"],"inductions":[],"reductions":[]}],"lcssa":[]})"));
}

TEST_F(IrCommand, WarnsOfAParseErrorButFailsOnAMissingFile) {
  tree.write("bad.ll", "define void @f() {\n  %x = add i32 1 2\n  ret void\n}");
  const auto bad = tree.lode({"ir", "facts", "bad.ll"});
  EXPECT_EQ(bad.status, 0);
  EXPECT_EQ(bad.err, "lode: warning: bad.ll:2:18: expected ','\n");

  tree.write("a.bc", "BC\xC0\xDE");
  const auto missing = tree.lode({"ir", "facts", "gone.ll", "a.bc", "a.ll"});
  EXPECT_EQ(missing.status, 2);
  EXPECT_THAT(missing.err, HasSubstr("gone.ll: No such file"));
  EXPECT_THAT(missing.err, HasSubstr("a.bc: this is LLVM bitcode"));
  EXPECT_THAT(missing.out, StartsWith("a.ll:1: @bits"));
}

TEST_F(IrCommand, GivesTheSameResultsHoweverAFileIsSaved) {
  const auto results = [&] {
    return tree.lode({"ir", "facts", "a.ll"}).out + tree.lode({"ir", "annotate", "a.ll"}).out +
           tree.lode({"ir", "cfg", "a.ll", "bits"}).out + tree.lode({"ir", "match", kClearsABit}).out;
  };
  const std::string clean = results();
  std::string windows = "\xEF\xBB\xBF", wide = "\xFF\xFE";
  for (const char c : kBits) windows += c == '\n' ? "\r\n" : std::string(1, c);
  for (const char c : kBits) (wide += c) += '\0';
  for (const std::string& saved : {windows, wide, std::string(kBits) + '\n'}) {
    tree.write("a.ll", saved);
    EXPECT_EQ(results(), clean);
  }
}

TEST_F(IrCommand, ReadsACompressedFileThatIsNamed) {
  tree.run({"gzip", "a.ll"});
  EXPECT_EQ(tree.lode({"ir", "match", "-c", kClearsABit, "a.ll.gz"}).out, "a.ll.gz:1\n");
  EXPECT_THAT(tree.lode({"ir", "facts", "a.ll.gz"}).out, StartsWith("a.ll.gz:1: @bits"));
}

TEST_F(IrCommand, MatchesAlikeWithAndWithoutAnIndex) {
  tree.write("sub/b.ll", kBits);
  tree.write("sub/c.txt", kBits);
  for (const bool indexed : {false, true}) {
    if (indexed) {
      ASSERT_EQ(tree.lode({"index", "--no-defs", "."}).status, 0);
    }
    tree.folder = ".";
    EXPECT_THAT(tree.lode({"ir", "match", kClearsABit}).lines(),
                ElementsAre("a.ll:7:@bits: %x = %v", "sub/b.ll:7:@bits: %x = %v"));
    EXPECT_THAT(tree.lode({"ir", "match", "-c", "br", "sub"}).lines(), ElementsAre("sub/b.ll:2"));
    EXPECT_THAT(tree.lode({"ir", "match", "-l", "br", "sub/c.txt", "a.ll"}).lines(),
                ElementsAre("sub/c.txt", "a.ll"));
    EXPECT_EQ(tree.lode({"ir", "match", "mul"}).status, 1);
    EXPECT_EQ(tree.lode({"ir", "match", "mul", "gone"}).status, 2);
    tree.folder = "sub";
    EXPECT_THAT(tree.lode({"ir", "match", "--json", kClearsABit}).lines(),
                ElementsAre(R"({"file":"b.ll","function":"bits","line":7,"bindings":{"%x":"%v"}})"));
    tree.folder = ".";
  }
  tree.write("a.ll", "; nothing is left");
  EXPECT_THAT(tree.lode({"ir", "match", "-l", kClearsABit}).lines(), ElementsAre("sub/b.ll"));
}

TEST_F(IrCommand, JoinsNamesAndPatternsToSearches) {
  tree.write("b.ll",
             "%struct.T = type { i8 }\n@g = global %struct.T poison\n; %rest.1 and %rest.10\n; %rest.10\n");
  ASSERT_EQ(tree.lode({"index", "--no-defs", "."}).status, 0);
  const auto found = [&](const std::string& query) { return tree.lode({"search", query}).lines(); };
  for (const char* query : {"defs:@bits", "defs:bits"})
    EXPECT_THAT(found(query), ElementsAre(StartsWith("a.ll:1:"))) << query;
  for (const char* query : {"defs:%struct.T", "defs:struct.T"})
    EXPECT_THAT(found(query), ElementsAre(StartsWith("b.ll:1:"))) << query;
  EXPECT_THAT(found("defs:@g"), ElementsAre(StartsWith("b.ll:2:")));
  EXPECT_THAT(found("refs:%rest.1"), ElementsAre(StartsWith("b.ll:3:")));
  EXPECT_THAT(found("ir:\"and(add(%x, -1), %x)\" poison"),
              ElementsAre(StartsWith("a.ll:7:"), StartsWith("a.ll:8:")));
}

TEST_F(IrCommand, ExplainsMistakes) {
  const auto pattern = tree.lode({"ir", "match", "and(%x %y)"});
  EXPECT_EQ(pattern.status, 2);
  EXPECT_THAT(pattern.err, HasSubstr("expected ',' or ')'"));
  EXPECT_EQ(tree.lode({"ir", "cfg", "a.ll", "other"}).err, "lode: no function 'other' is defined\n");
  tree.environment["PATH"] = tree.home();
  EXPECT_THAT(tree.lode({"ir", "cfg", "--svg", "a.ll", "bits"}).err, HasSubstr("needs Graphviz"));
}

}  // namespace lode::cli
