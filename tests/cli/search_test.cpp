// `lode search` and `lode lines`, as a user runs them.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <filesystem>

#include "support/repository.h"

namespace lode {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Search : public ::testing::Test, public testing::Repository {
 protected:
  Search() { init(); }

  std::string search(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), "search");
    const testing::Outcome outcome = lode(arguments);
    EXPECT_EQ(outcome.status, outcome.out.empty() ? 1 : 0) << outcome.err;
    return outcome.out;
  }
};

TEST_F(Search, FindsPunctuation) {
  write("a.c", "x = 1 << 31;\n");
  write("b.c", "y = (1 << (31-n));\n");
  EXPECT_EQ(search({"text:\"1 << 31\""}), "a.c:1:x = 1 << 31;\n");
  EXPECT_EQ(search({"\"1 << 31\""}), "a.c:1:x = 1 << 31;\n");
}

TEST_F(Search, TellsCodeFromStrings) {
  write("a.c", "boot(\"pxe\");\nint pxe;\n/* pxe */\n");
  EXPECT_EQ(search({"refs:pxe"}), "a.c:2:int pxe;\n");
  EXPECT_EQ(search({"pxe in:string"}), "a.c:1:boot(\"pxe\");\n");
  EXPECT_EQ(search({"pxe in:comment"}), "a.c:3:/* pxe */\n");
  EXPECT_EQ(search({"refs:int"}), "");
}

TEST_F(Search, MatchesARegexOverWords) {
  write("a.txt", "a Generic Master\n");
  EXPECT_EQ(
      search({"--json", "re:/Gen[e]ric Master/"}),
      R"({"path":"a.txt","line":1,"text":"a Generic Master","ranges":[[2,16]],"scope":null,"kind":null})"
      "\n");
}

TEST_F(Search, SpansLinesOnlyIfARegexNamesALineFeed) {
  write("a.c", "puts(\"a\");\nb = \\n\";\nprintf(\"c\\n\");\n");
  EXPECT_EQ(search({"-c", R"(re:/"[^"]*\\n"/)"}), "a.c:1\n");
  EXPECT_EQ(search({"-c", R"(re:/"[^"]*\Q\n\E"/)"}), "a.c:1\n");
  EXPECT_EQ(search({"-c", R"(re:/\);\nb/)"}), "a.c:2\n");
  EXPECT_EQ(search({"-c", R"(re:/\);\x0Ab/)"}), "a.c:2\n");
}

TEST_F(Search, FindsOperatorsAsTheyAreTyped) {
  write("a.cpp", "bool A::operator==(A) {}\nbool B::operator == (B) {}\nint B::operator()() {}\n");
  EXPECT_EQ(search({"-c", "defs:operator=="}), "a.cpp:2\n");
  EXPECT_EQ(search({"defs:A::operator=="}), "a.cpp:1:bool A::operator==(A) {}\n");
  EXPECT_EQ(search({"defs:operator()"}), "a.cpp:3:int B::operator()() {}\n");
}

TEST_F(Search, SaysThatATypeIsUnknown) {
  EXPECT_THAT(lode({"search", "type:Bogus"}).err, HasSubstr("no language is called bogus"));
  EXPECT_THAT(lode({"search", "type:CPP"}).err, ::testing::Not(HasSubstr("hint")));
}

TEST_F(Search, GivesEachFileOnceHoweverPathsOverlap) {
  write(".gitignore", "build/\n");
  write("a.c", "word\n");
  write("build/x/b.c", "word\n");
  EXPECT_EQ(search({"-l", "word", "build", ".", "a.c", "build/x", "build/x/b.c"}), "a.c\nbuild/x/b.c\n");
}

TEST_F(Search, SortsSeveralIndexesAsOne) {
  write("a/1.c", "int x = widget;\n");
  write("a/3.c", "int widget;\n");
  write("b/2.c", "int y = widget;\n");
  write("b/4.c", "int widget() {}\n");
  write("c/5.c", "int z = WIDGET;\n");
  std::filesystem::remove_all(path(".git"));
  for (int hours = 0; const char* name : {"a/1.c", "c/5.c", "b/2.c", "a/3.c", "b/4.c"})
    std::filesystem::last_write_time(path(name),
                                     std::chrono::file_clock::now() - std::chrono::hours(++hours));
  lode({"index", "a"});
  lode({"index", "b"});
  const auto sorted = [&](const std::string& order, const std::string& most = "9") {
    return lode({"search", "-l", "--sort", order, "--max-files", most, "widget", "c", "b", "a"});
  };
  EXPECT_EQ(sorted("path").out, "a/1.c\na/3.c\nb/2.c\nb/4.c\nc/5.c\n");
  EXPECT_EQ(sorted("modified").out, "a/1.c\nc/5.c\nb/2.c\na/3.c\nb/4.c\n");
  EXPECT_THAT(sorted("relevance", "2").lines(), ::testing::UnorderedElementsAre("a/3.c", "b/4.c"));
  EXPECT_THAT(sorted("relevance").out, ::testing::EndsWith("a/1.c\nb/2.c\nc/5.c\n"));
  EXPECT_THAT(sorted("path", "2").err, HasSubstr("cut off after 2 of 5 files"));
  EXPECT_EQ(search({"-A1", "x OR y", "b", "a"}), "a/1.c:1:int x = widget;\n--\nb/2.c:1:int y = widget;\n");
}

TEST_F(Search, GoesOnPastAMissingPath) {
  write("src/a.c", "word\n");
  lode({"index"});
  const testing::Outcome outcome = lode({"search", "word", "missing", "src"});
  EXPECT_EQ(outcome.out, "src/a.c:1:word\n");
  EXPECT_EQ(outcome.err, "lode: missing: No such file or directory\n");
  EXPECT_EQ(outcome.status, 2);
}

TEST_F(Search, SaysHowToIndexAnIgnoredPath) {
  write(".gitignore", "build/\n");
  write("build/x/a.c", "word\n");
  lode({"index"});
  EXPECT_EQ(lode({"search", "word", "build/x", "build"}).err,
            "lode: reading build/x directly, as it is ignored; adding --exclude '!/build' to `lode index` "
            "would take it in\n");
  lode({"index", "--exclude", "!/build"});
  const testing::Outcome outcome = lode({"search", "-l", "word", "build/x"});
  EXPECT_EQ(outcome.out + outcome.err, "build/x/a.c\n");
}

TEST_F(Search, HintsAtAQueryThatLooksLikeOptions) {
  for (const char* query : {"-path:test", "-lock", "-hash", "-Buffer", "--x"}) {
    const testing::Outcome outcome = lode({"search", query});
    EXPECT_THAT(outcome.err, HasSubstr("; a query that starts with - goes after --")) << query;
    EXPECT_EQ(outcome.status, 2) << query;
  }
}

TEST_F(Search, TakesAKindByAnyOfItsNames) {
  write("a.c", "int run() {}\nstruct run {};\n");
  write("b.go", "package b\nfunc run() {}\n");
  EXPECT_EQ(search({"defs:run() kind:Function"}), "a.c:1:int run() {}\nb.go:2:func run() {}\n");
}

TEST_F(Search, ReadsPathsFromTheRootInAnIgnoredFolder) {
  write(".gitignore", "build/\n*.o\n");
  write("build/x*/a.c", "word\n");
  write("build/x*/b.o", "word\n");
  EXPECT_EQ(search({"path:build/x\\*", "build/x*"}), "build/x*/a.c\n");
  EXPECT_EQ(search({"path:build", "build/x*/b.o"}), "build/x*/b.o\n");
  EXPECT_EQ(search({"word -path:build", "build"}), "");
  EXPECT_EQ(search({"-l", "ref", ".git/HEAD"}), ".git/HEAD\n");
}

TEST_F(Search, TakesWhatAnExcludeKeeps) {
  write(".gitignore", "build/\n");
  write("build/a.c", "word\n");
  lode({"index", "--exclude", "!build"});
  EXPECT_EQ(search({"-l", "word"}), "build/a.c\n");
  EXPECT_EQ(lode({"grep", "--files", "-tc"}).out, "build/a.c\n");
}

TEST_F(Search, SaysWhyANamedFileIsNotRead) {
  write("a.bin", std::string("word\0", 5));
  write("a.txt", "word\n");
  run({"mkfifo", "pipe"});
  lode({"index"});
  EXPECT_EQ(lode({"search", "word", "a.bin"}).err, "lode: a.bin: found by path only: it has a NUL byte\n");
  const testing::Outcome outcome = lode({"search", "word", "pipe", "a.txt"});
  EXPECT_EQ(outcome.out, "a.txt:1:word\n");
  EXPECT_EQ(outcome.err, "lode: pipe: not a regular file\n");
  EXPECT_EQ(outcome.status, 2);
}

TEST_F(Search, SaysWhenTheIndexCannotBeWritten) {
  write("a.txt", "word\n");
  lode({"index"});
  run({"sh", "-c", "cd ~/.cache/lode/* && rm files.lock && mkdir files.lock"});  // stops even root
  write("b.txt", "word\n");
  const testing::Outcome outcome = lode({"search", "-l", "word"});
  EXPECT_EQ(outcome.out, "a.txt\nb.txt\n");
  EXPECT_THAT(outcome.err, HasSubstr("the index cannot be updated"));
}

TEST_F(Search, MindsCaseWhenAsked) {
  write("a.txt", "Buffer\n");
  write("b.txt", "buffer\n");
  EXPECT_EQ(search({"-l", "Buffer"}), "a.txt\nb.txt\n");
  EXPECT_EQ(search({"-l", "Buffer case:yes"}), "a.txt\n");
}

TEST_F(Search, ReturnsEveryLine) {
  std::string text;
  for (int i = 0; i < 20000; ++i) text += fmt::format("needle {:300}\n", i);
  write("a.txt", text);
  EXPECT_EQ(search({"-c", "needle"}), "a.txt:20000\n");
  const std::vector<std::string> lines = lode({"search", "needle"}).lines();
  ASSERT_EQ(lines.size(), 20000U);
  EXPECT_EQ(lines.back(), fmt::format("a.txt:20000:needle {:300}", 19999));
}

TEST_F(Search, FindsMacros) {
  write("a.c", "#define pick(p) WHEN(ON(CONFIG_X), (p))\nint f(int arg) {\n  return pick(arg);\n}\n");
  EXPECT_THAT(search({"--json", "defs:pick"}),
              ::testing::EndsWith("\"ranges\":[[8,12]],\"scope\":null,\"kind\":\"macro\"}\n"));
  EXPECT_EQ(search({"-c", "refs:pick"}), "a.c:2\n");
  EXPECT_THAT(search({"--json", "return"}), HasSubstr("\"scope\":\"f\",\"kind\":null"));
  EXPECT_EQ(search({"defs:pick kind:function"}), "");
  EXPECT_EQ(search({"defs:arg"}), "");
}

TEST_F(Search, FindsQualifiedNames) {
  write("Lists.java", "class Lists {\n  void wrap() {}\n}\n");
  write("Other.java", "class Other {\n  void wrap() {}\n}\nclass MyLists {\n  void wrap() {}\n}\n");
  write("a.cpp", "std::string s;\nnamespace n {\nvoid Foo::bar() {}\n}\nstring std;\n");
  EXPECT_EQ(search({"defs:Lists.wrap"}), "Lists.java:2:  void wrap() {}\n");
  EXPECT_EQ(search({"defs:Foo::bar"}), "a.cpp:3:void Foo::bar() {}\n");
  EXPECT_EQ(search({"defs:n::Foo::b*"}), "a.cpp:3:void Foo::bar() {}\n");
  EXPECT_EQ(search({"refs:std::string"}), "a.cpp:1:std::string s;\n");
}

TEST_F(Search, FindsWholeNamesInIr) {
  write("a.ll",
        "define void @a.b() {\n  %p.i = add i32 1, 2\n  %p.i1 = add i32 1, 2\n  %p.i.j = add i32 1, 2\n  ret "
        "void\n}\n");
  EXPECT_EQ(search({"refs:%p.i"}), "a.ll:2:  %p.i = add i32 1, 2\n");
  EXPECT_EQ(search({"-c", "refs:i"}), "a.ll:2\n");
  EXPECT_EQ(search({"defs:@a.b"}), search({"defs:a.b"}));
  EXPECT_EQ(search({"-c", "ir:\"add(1, 2)\" defs:a.b"}), "a.ll:4\n");
}

TEST_F(Search, MarksJustTheMatch) {
  write("a.txt", "📧 a<b && contributor\n\xFF contributor\n");
  const std::vector<std::string> lines = lode({"search", "--json", "contributor"}).lines();
  EXPECT_THAT(lines, ElementsAre(HasSubstr("\"📧 a<b && contributor\",\"ranges\":[[12,23]]"),
                                 HasSubstr("\"\uFFFD contributor\",\"ranges\":[[4,15]]")));
}

TEST_F(Search, FindsPartOfARunOfIdeographs) {
  write("a.txt", "これは日本語です\n本日\n");
  EXPECT_EQ(search({"日本"}), "a.txt:1:これは日本語です\n");
}

TEST_F(Search, MatchesPathsAndTypes) {
  for (const char* name : {"src/a.c", "src/lib/x-y.h", "doc/a.c.txt", "go/m.go", ".gitattributes"})
    write(name, "word\n");
  write("logo.png", std::string("word\0", 5));
  EXPECT_EQ(search({"path:*.c"}), "src/a.c\n");
  EXPECT_EQ(search({"path:.c"}), "doc/a.c.txt\nsrc/a.c\n");
  EXPECT_EQ(search({"path:SRC/a.c"}), "src/a.c\n");
  EXPECT_EQ(search({"path:src/**/x*.h"}), "src/lib/x-y.h\n");
  EXPECT_EQ(search({"path:x-y OR path:.gitattributes"}), ".gitattributes\nsrc/lib/x-y.h\n");
  EXPECT_EQ(search({"path:x"}), "");
  EXPECT_EQ(search({"path:*.{c,h}"}), "src/a.c\nsrc/lib/x-y.h\n");
  EXPECT_EQ(search({"path:./src"}), "src/a.c\nsrc/lib/x-y.h\n");
  EXPECT_EQ(search({"path:./*.png OR path:./*.c"}), "logo.png\n");
  EXPECT_EQ(search({"--", "-word"}), "logo.png\n");
  EXPECT_EQ(search({"type:c"}), "src/a.c\nsrc/lib/x-y.h\n");
  EXPECT_EQ(search({"type:(cpp OR go)"}), "go/m.go\nsrc/lib/x-y.h\n");
}

TEST_F(Search, RanksDefinitionsFirstAndTestsLast) {
  write("a_other_case.c", "int x = WIDGET;\n");
  write("b/tests/defines.c", "int widget() {}\n");
  write("c_generated.c", "// DO NOT EDIT\nint x = widget();\n");
  write("d_use.c", "int y = widget();\n");
  write("e_same_use.c", "int y = widget();\n");
  write("f_definition.c", "int widget() { return 1; }\n");
  lode({"index"});
  EXPECT_THAT(lode({"search", "-l", "--sort", "relevance", "widget"}).lines(),
              ElementsAre("f_definition.c", "d_use.c", "e_same_use.c", "a_other_case.c", "b/tests/defines.c",
                          "c_generated.c"));
  std::filesystem::last_write_time(path("d_use.c"),
                                   std::filesystem::file_time_type::clock::now() + std::chrono::hours(1));
  EXPECT_EQ(search({"-l", "--sort", "modified", "--max-files", "1", "widget"}), "d_use.c\n");
}

TEST_F(Search, SaysWhenItCutsTheListOff) {
  for (int i = 0; i < 200; ++i) write(fmt::format("{:03}.txt", i), fmt::format("needle {}\n", i));
  const testing::Outcome outcome = lode({"search", "-l", "--max-files", "2", "needle"});
  EXPECT_EQ(outcome.out, "000.txt\n001.txt\n");
  EXPECT_THAT(outcome.err,
              ::testing::EndsWith("lode: cut off after 2 of 200 files that match full:needle\n"));
}

TEST_F(Search, PrintsContext) {
  write("a.txt", "1\nhit\n3\n4\n5\nhit\n");
  EXPECT_EQ(search({"-C1", "hit"}), "a.txt-1-1\na.txt:2:hit\na.txt-3-3\n--\na.txt-5-5\na.txt:6:hit\n");
  write("b.txt", "4\n");
  EXPECT_EQ(search({"-A1", "4"}), "a.txt:4:4\na.txt-5-5\n--\nb.txt:1:4\n");
  EXPECT_EQ(search({"-lA1", "4"}), "a.txt\nb.txt\n");
}

TEST_F(Search, PrintsOneFilesPage) {
  write("a.c", "for.body:\nfor (;;) body();\n  br %FOR.body\n");
  EXPECT_EQ(lode({"lines", "For.body", "a.c"}).out,
            "Lines Matching full:\"for . body\"\n1 for.body:\n3   br %FOR.body\n");
  EXPECT_EQ(lode({"lines", "nothing", "a.c"}).status, 1);
  EXPECT_EQ(lode({"lines", "a", "b.c"}).err, "lode: b.c: No such file or directory\n");
}

TEST_F(Search, PointsAtTheColumnOfAMistake) {
  const testing::Outcome outcome = lode({"search", "a \"b"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, ::testing::EndsWith("\n  a \"b\n    ^\n"));
}

TEST_F(Search, GroupsResultsOnATerminalAndKeepsItSafe) {
  write("a\x1B.c", "int f() {\n  return needle; // \x1B]0;title\a\n}\n");
  lode({"index"});
  environment["NO_COLOR"] = "1";
  EXPECT_EQ(run({"script", "-qc", lode_program() + " search needle", "/dev/null"}).out,
            "a␛.c\r\nin f()\r\n2:  return needle; // ␛]0;title␇\r\n\r\nlode: 1 file matches full:needle\r\n");
}

TEST_F(Search, CorrectsASpellingOnATerminalOnly) {
  write("a.c", "int length;\n");
  lode({"index"});
  EXPECT_EQ(run({"script", "-qc", lode_program() + " search lenght", "/dev/null"}).out,
            "lode: hint: no file has lenght; did you mean length?\r\nlode: 0 files match full:lenght\r\n");
  EXPECT_EQ(lode({"search", "lenght"}).err, "");
}

TEST_F(Search, EndsQuietlyOnAClosedPipe) {
  write("a.txt", fmt::format("{:\n>300000}", ""));
  lode({"index"});
  const testing::Outcome outcome = run({"sh", "-c", lode_program() + " search 're:/^/' | head -1"});
  EXPECT_EQ(outcome.out + outcome.err, "a.txt:1:\n");
}

}  // namespace
}  // namespace lode
