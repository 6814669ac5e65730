#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

#include "support/scratch.h"

namespace lode::grep {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::UnorderedElementsAre;
using namespace std::string_literals;

// The parameter says whether the tree is indexed.
class GrepTest : public ::testing::TestWithParam<bool> {
 protected:
  testing::Outcome grep(std::vector<std::string> arguments) {
    if (GetParam() && !std::exchange(indexed_, true)) {
      EXPECT_EQ(scratch_.lode({"index", "--no-defs"}).status, 0);
    }
    arguments.insert(arguments.begin(), "grep");
    return scratch_.lode(arguments);
  }

  testing::Scratch scratch_;
  bool indexed_ = false;
};

// Runs a line of shell in which $0 is lode.
testing::Outcome shell(const testing::Scratch& scratch, const std::string& line) {
  return scratch.run({"bash", "-o", "pipefail", "-c", line, testing::Scratch::lode_program()});
}

std::string repeated(std::string_view text, size_t count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

}  // namespace

TEST_P(GrepTest, FindsPunctuation) {
  scratch_.write("a.c", "boot(\"pxe\");\nint pxe;\nx = 1 << 31;\ny = (1 << (31-n));\n");
  EXPECT_EQ(grep({"-n", "-F", "\"pxe\""}).out, "a.c:1:boot(\"pxe\");\n");
  EXPECT_EQ(grep({"-n", "1 << 31"}).out, "a.c:3:x = 1 << 31;\n");
}

TEST_P(GrepTest, KnowsUnicodeAndWindowsLineEnds) {
  scratch_.write("a", "Привет\néfoo\n");
  scratch_.write("b", "x ab\r\n");
  EXPECT_EQ(grep({R"(^\w+$)"}).out, "a:Привет\na:éfoo\n");
  EXPECT_EQ(grep({R"(\bfoo)"}).status, 1);
  EXPECT_EQ(grep({"ab$"}).out, "b:x ab\r\n");
}

TEST_P(GrepTest, DecodesByTheByteOrderMark) {
  scratch_.write("plain", "é\nb\n");
  scratch_.write("marked", "\xEF\xBB\xBFé\nb\n");
  scratch_.write("wide", "\xFF\xFE\xE9\0\n\0b\0\n\0"s);
  EXPECT_THAT(grep({"-n", "^é"}).lines(), UnorderedElementsAre("plain:1:é", "marked:1:é", "wide:1:é"));
}

TEST_P(GrepTest, DecodesAsTheSettingsSay) {
  scratch_.write("old/a.txt", "caf\xE9\n");
  scratch_.write("../home/.config/lode/config.toml", "[encodings]\n\"*.txt\" = \"ISO-8859-1\"\n");
  EXPECT_EQ(grep({"é"}).out, "old/a.txt:café\n");
  EXPECT_EQ(grep({"é", "old/a.txt"}).out, "café\n");
}

TEST_P(GrepTest, ReachesTheEndOfLargeAndOddFiles) {
  const std::string line = repeated("word ", 1'000'000) + "last";
  scratch_.write("large", repeated(std::string(99, '.') + '\n', 300'000) + "last\n");
  scratch_.write("line", line + '\n');
  scratch_.write("open", "a\nlast");
  EXPECT_TRUE(grep({"-n", "--sort=path", "last"}).out ==
              "large:300001:last\nline:1:" + line + "\nopen:2:last\n");
}

TEST_P(GrepTest, PrintsEveryMatchWithEachFileInOnePiece) {
  const std::string text = repeated(std::string(900, '.') + "needle\n", 20'000);
  for (const char* name : {"a", "b"}) scratch_.write(name, text);
  const std::string out = grep({"--heading", "needle"}).out;
  EXPECT_TRUE(out == "a\n" + text + "\nb\n" + text || out == "b\n" + text + "\na\n" + text);
}

TEST_P(GrepTest, LeavesOutAFileWithANulAnywhereUnlessAsked) {
  scratch_.write("early", "\0needle\n"s);
  scratch_.write("late", "needle\n" + repeated("filler\n", 100'000) + '\0');
  scratch_.write("text", "other\n");
  EXPECT_EQ(grep({"-l", "needle"}).status, 1);
  EXPECT_EQ(grep({"--files-without-match", "absent"}).out, "text\n");
  EXPECT_THAT(grep({"-la", "needle"}).lines(), UnorderedElementsAre("early", "late"));
  EXPECT_EQ(grep({"needle", "early"}).out, "binary file matches (found \"\\0\" byte around offset 0)\n");
  EXPECT_EQ(grep({"needle", "late"}).out, "needle\n");
}

TEST_P(GrepTest, ReadsWhatIsLeftOutWhenItIsNamed) {
  scratch_.write(".ignore", "out/\n");
  for (const char* name : {"a", "out/b", ".hg/c"}) scratch_.write(name, "needle\n");
  EXPECT_EQ(grep({"-l", "needle"}).out, "a\n");
  EXPECT_EQ(grep({"-l", "needle", "out", "out/b", ".hg"}).out, "out/b\nout/b\n.hg/c\n");
  EXPECT_THAT(grep({"-lu", "needle"}).lines(), UnorderedElementsAre("a", "out/b"));
  EXPECT_THAT(grep({"-luu", "needle"}).lines(), UnorderedElementsAre("a", "out/b", ".hg/c"));
}

TEST_P(GrepTest, PrintsPathsAsTheyWereGiven) {
  for (const char* name : {"a/x.c", "a/y.h", "b/x.c"}) scratch_.write(name, "needle\n");
  EXPECT_EQ(grep({"-l", "needle", "-g", "a/*.c", scratch_.root()}).out, scratch_.path("a/x.c\n"));
  scratch_.folder = "a";
  EXPECT_EQ(grep({"-l", "needle", "-g", "/y.h"}).out, "y.h\n");
  EXPECT_EQ(grep({"-l", "needle", "../b/"}).out, "../b/x.c\n");
}

TEST_P(GrepTest, SortsByTime) {
  for (int age = 0; const char* name : {"a", "b/c", "d"}) {
    scratch_.write(name, "needle\n");
    std::filesystem::last_write_time(
        scratch_.path(name), std::filesystem::file_time_type::clock::now() - std::chrono::hours(++age));
  }
  EXPECT_THAT(grep({"-l", "--sort=modified", "needle"}).lines(), ElementsAre("d", "b/c", "a"));
}

TEST_P(GrepTest, ReportsWhatItCannotReadAndGoesOn) {
  scratch_.write("a", "needle\n");
  const testing::Outcome outcome = grep({"needle", "gone", "."});
  EXPECT_EQ(outcome.out, "./a:needle\n");
  EXPECT_THAT(outcome.err, HasSubstr("lode: gone: No such file or directory\n"));
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(grep({"--no-messages", "needle", "gone"}).err, "");
  EXPECT_EQ(grep({"-q", "needle", "gone", "."}).status, 0);
  EXPECT_THAT(grep({"needle", "-g", "*.c"}).err, HasSubstr("no files were searched"));
}

INSTANTIATE_TEST_SUITE_P(Direct, GrepTest, ::testing::Values(false));
INSTANTIATE_TEST_SUITE_P(Indexed, GrepTest, ::testing::Values(true));

TEST(Grep, MentionsTheIndexOnlyWhereThereIsNone) {
  const testing::Scratch scratch;
  scratch.write("a", "needle\n");
  EXPECT_EQ(scratch.lode({"grep", "needle"}).err,
            "lode: . was read directly; `lode index .` would make searching it faster\n");
  EXPECT_EQ(scratch.lode({"grep", "needle", "a"}).err, "");
  scratch.lode({"index", "--no-defs"});
  EXPECT_EQ(scratch.lode({"grep", "needle"}).err, "");
}

TEST(Grep, SeesChangesUnlessToldNotTo) {
  const testing::Scratch scratch;
  scratch.write("a", "needle\n");
  scratch.write("b", "hay\n");
  scratch.lode({"index", "--no-defs"});
  scratch.write("a", "other\n");
  scratch.write("c", "hay\n");
  EXPECT_EQ(scratch.lode({"grep", "--no-refresh", "needle"}).out, "a:needle\n");
  EXPECT_THAT(scratch.lode({"grep", "--files"}).lines(), ElementsAre("a", "b", "c"));
  EXPECT_EQ(scratch.lode({"grep", "-q", "needle"}).status, 1);
  scratch.write("d", "needle\n");
  EXPECT_EQ(scratch.lode({"grep", "-q", "needle"}).status, 0);
  scratch.write(".ignore", "d\n");
  EXPECT_EQ(scratch.lode({"grep", "-q", "needle"}).status, 1);
  EXPECT_THAT(scratch.lode({"grep", "-l", "hay"}).lines(), ElementsAre("b", "c"));
}

TEST(Grep, KeepsToTheRulesOfTheIndexHoweverItReads) {
  testing::Scratch scratch;
  for (const char* name : {"src/a.c", "src/made/b.c"}) scratch.write(name, "needle\n");
  scratch.lode({"index", "--no-defs", "--exclude", "/src/made"});
  scratch.folder = "src";
  EXPECT_EQ(scratch.lode({"grep", "-l", "needle"}).out, "a.c\n");
  EXPECT_EQ(scratch.lode({"grep", "--files"}).out, "a.c\n");
  EXPECT_EQ(scratch.lode({"grep", "-lu", "needle"}).out, "a.c\nmade/b.c\n");
}

TEST(Grep, GivesTheSameAnswerWhereverTheIndexIsDamaged) {
  testing::Scratch scratch;
  for (int file = 0; file < 20; ++file) {
    std::string text;
    for (int line = 0; line < 2000; ++line) text += std::to_string(file * 7919 + line * line) + " needle\n";
    scratch.write(std::to_string(file), text);
  }
  scratch.environment["LODE_INDEX"] = scratch.home() + "/store";
  scratch.lode({"index", "--no-defs"});
  const std::string want = scratch.lode({"grep", "-n", "needle"}).out;
  for (const double where : {0.01, 0.3, 0.6, 0.99}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(scratch.home() + "/store")) {
      if (!entry.is_regular_file() || entry.file_size() < 50'000) continue;
      std::fstream(entry.path()).seekp(static_cast<std::streamoff>(where * entry.file_size())) << "damage";
    }
    const testing::Outcome outcome = scratch.lode({"grep", "-n", "needle"});
    EXPECT_TRUE(outcome.out == want) << where;
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    if (where < 0.1) {
      EXPECT_THAT(outcome.err, HasSubstr("repairing"));
      EXPECT_EQ(scratch.lode({"status", "--verify"}).status, 0);
    }
  }
}

TEST(Grep, NamesWhatIsWrongWithItsArguments) {
  const testing::Scratch scratch;
  const auto error = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), "grep");
    const testing::Outcome outcome = scratch.lode(arguments);
    EXPECT_EQ(outcome.status, 2);
    return outcome.err.substr(0, outcome.err.find("\nusage"));
  };
  EXPECT_EQ(error({"-P", "a"}), "lode: unknown option -P");
  EXPECT_EQ(error({"--pre=cat", "a"}), "lode: unknown option --pre");
  EXPECT_EQ(error({}), "lode: no pattern given");
  EXPECT_EQ(error({"a(b"}), "lode: unclosed ( at column 2\n  a(b\n   ^\n");
  EXPECT_EQ(error({"-t", "bogus", "a"}),
            "lode: unknown file type 'bogus'; `lode grep --type-list` lists them\n");
  EXPECT_EQ(error({"-g", "[", "a"}), "lode: the glob '[' has an unclosed [ or ends in a backslash\n");
  EXPECT_EQ(error({"--json", "-l", "a"}), "lode: --json cannot be used with a count or a list of files");
}

TEST(Grep, ReadsStandardInputAndPatternFiles) {
  const testing::Scratch scratch;
  scratch.write("patterns", "\xEF\xBB\xBFone\r\nthree");
  scratch.write("text", "one\ntwo\nthree\n");
  EXPECT_EQ(shell(scratch, "cat text | $0 grep -Hn -f patterns").out, "<stdin>:1:one\n<stdin>:3:three\n");
  EXPECT_EQ(shell(scratch, "echo two | $0 grep -f - text").out, "two\n");
  EXPECT_EQ(shell(scratch, "$0 grep -c o <(cat text)").out, "2\n");
  EXPECT_EQ(shell(scratch, "$0 grep -f /dev/null text").status, 1);
}

TEST(Grep, AnswersAnEndlessStreamAndEndsQuietlyWithItsReader) {
  const testing::Scratch scratch;
  const testing::Outcome outcome = shell(scratch, "$0 grep y < <(yes) | head -n 1; $0 grep -m1 y < <(yes)");
  EXPECT_EQ(outcome.out, "y\ny\n");
  EXPECT_EQ(outcome.err, "");
  EXPECT_EQ(outcome.status, 0);
}

TEST(Grep, DoesNotSearchItsOwnOutput) {
  const testing::Scratch scratch;
  scratch.write("a", "needle\n");
  scratch.write("out", "needle\n");
  EXPECT_EQ(shell(scratch, "$0 grep needle >> out && cat out").out, "needle\na:needle\n");
}

TEST(Grep, OnATerminalGroupsAndColoursAndSendsNoControlCharacters) {
  testing::Scratch scratch;
  scratch.write("a\x1B", "x\x1B[2J needle\r\n");
  scratch.environment["TERM"] = "xterm";
  const std::string command = R"(script -qec "$0 grep needle 2>/dev/null" /dev/null)";
  EXPECT_EQ(
      shell(scratch, command).out,
      "\x1B[0m\x1B[35ma␛\x1B[0m\r\n\x1B[0m\x1B[32m1\x1B[0m:x␛[2J \x1B[0m\x1B[1m\x1B[31mneedle\x1B[0m\r\n");
  scratch.environment["NO_COLOR"] = "1";
  EXPECT_EQ(shell(scratch, command).out, "a␛\r\n1:x␛[2J needle\r\n");
}

}  // namespace lode::grep
