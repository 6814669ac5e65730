// Holds `lode grep` against ripgrep on generated trees, patterns and flags. --gtest_random_seed=N tries
// others.
#include <gtest/gtest.h>
#include <re2/re2.h>

#include <algorithm>
#include <filesystem>
#include <random>

#include "support/scratch.h"

namespace lode::grep {
namespace {

using Words = std::vector<std::string>;
using namespace std::string_literals;

const Words kWords = {"alpha",  "Alpha", "beta", "beta_2", "gamma", "x",  "42", "0x1f",  "é",  "Ünï",
                      "Привет", "a.b",   "(",    ")",      "->",    "<<", ";",  "\"q\"", "\\", "\t"};
const Words kRareWords = {"needle", "NEEDLE", "needles", "hay_needle", "zebra(1)", "\x1B[0m"};

const Words kPatterns = {"needle",
                         "edl",
                         "alpha beta",
                         "zebra\\(\\d\\)",
                         "need|zebra",
                         "(?i)üNÏ x",
                         "^beta",
                         "needle$",
                         "\\bx\\b 42",
                         "(al)(pha) (?P<n>\\d+)",
                         "[A-Z]{3,}",
                         "\\w+_needle",
                         "ne+dle.*x",
                         "<< \\d",
                         "x -> x",
                         "При\\w+ é",
                         "0x[0-9a-f]+ ;",
                         "absent",
                         "(needle|x) é",
                         "gamma \\S+ gamma",
                         "\\p{Cyrillic}{6} \\(",
                         "s?needle\\s"};
const Words kSpanningPatterns = {"needle\\n\\w+", "x\\n+alpha", "42\\s+needle", "(?s)zebra.{1,90}?x",
                                 ";\\n.*\\nbeta", "\\nneedle",  "needle.*\\n"};

const std::vector<Words> kMatchFlags = {{"-i"}, {"-S"}, {"-s"},      {"-w"},  {"-x"},
                                        {"-v"}, {"-F"}, {"-m", "1"}, {"-m3"}, {"-e", "zebra"}};
const std::vector<Words> kFileFlags = {{"-g", "*.c"},
                                       {"-g", "!sub"},
                                       {"--iglob", "*.{H,log}"},
                                       {"-g", "sub/**"},
                                       {"-t", "c"},
                                       {"-T", "py"},
                                       {"--max-depth", "1"},
                                       {"--max-depth=2"},
                                       {"-u"},
                                       {"--no-ignore"},
                                       {"-L"},
                                       {"-a"},
                                       {"-uuu"}};
const std::vector<Words> kLineFlags = {{"-n"},           {"-N"},       {"-H"},        {"-I"},
                                       {"-o"},           {"--column"}, {"--vimgrep"}, {"--heading"},
                                       {"--no-heading"}, {"-0"},       {"-A", "2"},   {"-B", "3"},
                                       {"-C1"},          {"-B400"},    {"-M", "30"},  {"--color=always"}};
const std::vector<Words> kModes = {
    {"--json"}, {"--json"}, {"-c"}, {"--count-matches"}, {"-l"}, {"--files-without-match"}, {"-q"}};
const std::vector<Words> kPaths = {
    {}, {}, {}, {"."}, {"sub"}, {"./sub/", "a.c"}, {"big.c"}, {"skipped.log"}, {"sub/deep", "sub.c"}};

class RipgrepTest : public ::testing::TestWithParam<bool> {
 protected:
  size_t below(size_t limit) { return random_() % limit; }

  template <typename Item>
  const Item& pick(const std::vector<Item>& items) {
    return items[below(items.size())];
  }

  std::string text(size_t lines, std::string_view line_end = "\n") {
    std::string all;
    while (lines-- > 0) {
      for (size_t words = below(9); words > 0; --words)
        (all += pick(below(200) == 0 ? kRareWords : kWords)) += words > 1 ? " " : "";
      all += line_end;
    }
    return all;
  }

  void make_tree(std::string_view line_end) {
    for (const char* name : {"a.c", "b.h", "sub.c", "sub/c.py", "sub/deep/d.c", "My Project/100%.txt",
                             ".hidden", "skipped.log", "out/e.c", "sub/f.log"})
      scratch_.write(name, text(below(1200), line_end));
    scratch_.write("big.c", text(9000, line_end));
    scratch_.write("copy.c", scratch_.run({"cat", "a.c"}).out);
    scratch_.write("empty.c", "");
    scratch_.write("cut.c", text(30, line_end) + "x needle");
    scratch_.write("marked.c", "\xEF\xBB\xBFneedle " + text(30, line_end));
    scratch_.write("latin.c", "caf\xE9 needle x " + text(30, line_end));
    scratch_.write("data.bin", "ELF\0 needle\0needle 42\n"s);
    scratch_.write(".ignore", "*.log\nout/\n");
    std::filesystem::create_directory_symlink("sub/deep", scratch_.path("link"));
    if (GetParam()) {
      ASSERT_EQ(scratch_.lode({"index", "--no-defs"}).status, 0);
    }
  }

  void add(Words& arguments, const std::vector<Words>& choices, size_t count) {
    while (count-- > 0) std::ranges::copy(pick(choices), std::back_inserter(arguments));
  }

  // What may differ: times, and how far a search that stopped early had read.
  static std::string steady(std::string out, const Words& arguments) {
    static const RE2 kTimes(R"re("elapsed(_total)?":\{[^}]*\})re");
    static const RE2 kSearched(R"("bytes_searched":\d+)");
    if (!has(arguments, "--json")) return out;
    RE2::GlobalReplace(&out, kTimes, "");
    if (has(arguments, "-m") || has(arguments, "-uuu")) RE2::GlobalReplace(&out, kSearched, "");
    return out;
  }

  static bool has(const Words& arguments, std::string_view start) {
    return std::ranges::any_of(arguments, [&](const std::string& word) { return word.starts_with(start); });
  }

  // Where ripgrep 13 contradicts itself, and lode does not follow it.
  static bool ripgrep_errs(const Words& arguments) {
    const auto any = [&](const Words& starts) {
      return std::ranges::any_of(starts, [&](const std::string& start) { return has(arguments, start); });
    };
    if (any({"-w"}) && any({"\\w+", "[A-Z]", "s?"})) return true;  // drops a letter at a line's start
    if (any({"-uuu"}) && any({"-A", "-B", "-C", "--heading"})) return true;  // "--" only if unsorted
    if (any({"-v"}) && any({"-o"}) && any({"-c"})) return true;              // counts 0
    if (!any({"-U"})) return false;
    return any({"-m"}) || (any({"--vimgrep"}) && any({"-M"})) ||
           (any({"-v"}) &&
            any({"-q", "-l", "-c", "--co", "--files", "--vimgrep", "--json", "-o", "-M", "(?s)", "\\n"}));
  }

  void compare(const Words& arguments, bool in_order = true) {
    if (ripgrep_errs(arguments)) return;
    Words theirs{"rg", "--no-config", "--hidden"}, ours{"grep"};
    for (Words* command : {&theirs, &ours}) {
      if (in_order) command->push_back("--sort=path");
      command->insert(command->end(), arguments.begin(), arguments.end());
    }
    testing::Outcome want = scratch_.run(theirs), got = scratch_.lode(ours);
    if (want.err.find("requires 1 values") != std::string::npos) return;  // it refuses -A twice
    want.out = steady(want.out, arguments);
    got.out = steady(got.out, arguments);
    Words want_lines = want.lines(), got_lines = got.lines();
    if (!in_order) {
      std::ranges::sort(want_lines);
      std::ranges::sort(got_lines);
    }
    want_lines.push_back(std::to_string(want.out.size()) + " bytes");
    got_lines.push_back(std::to_string(got.out.size()) + " bytes");
    const auto [wanted, given] = std::ranges::mismatch(want_lines, got_lines);
    SCOPED_TRACE(::testing::PrintToString(arguments));
    if (wanted != want_lines.end() && given != got_lines.end()) {
      EXPECT_EQ(given->substr(0, 400), wanted->substr(0, 400)) << "line " << wanted - want_lines.begin() + 1;
    }
    EXPECT_EQ(got.status, want.status) << got.err << want.err;
  }

  Words random_arguments(const Words& patterns) {
    Words arguments{"-e", pick(patterns)};
    add(arguments, kMatchFlags, below(3));
    add(arguments, kFileFlags, below(5) / 2);
    add(arguments, kLineFlags, below(5));
    add(arguments, kModes, below(2));
    add(arguments, kPaths, 1);
    return arguments;
  }

  testing::Scratch scratch_;
  std::mt19937 random_{static_cast<uint32_t>(GTEST_FLAG_GET(random_seed) * 2 + GetParam())};
};

}  // namespace

TEST_P(RipgrepTest, PrintsTheSameBytes) {
  make_tree("\n");
  for (int i = 0; i < 70; ++i) {
    Words arguments = random_arguments(kPatterns);
    if (below(8) == 0) arguments.insert(arguments.end(), {"-r", pick(Words{"", "<$0>", "$2-${1}x$$$n$9$"})});
    compare(arguments);
  }
}

TEST_P(RipgrepTest, PrintsTheSameLinesInAnyOrder) {
  make_tree("\n");
  for (int i = 0; i < 10; ++i) {
    compare({"-n", pick(Words{"-C2", "--heading", "-v"}), "-e", pick(kPatterns)}, false);
    Words listing{"--files"};
    add(listing, kFileFlags, below(3));
    add(listing, kPaths, 1);
    compare(listing, false);
  }
}

TEST_P(RipgrepTest, MatchesAcrossLines) {
  make_tree("\n");
  for (int i = 0; i < 30; ++i) {
    Words arguments = random_arguments(kSpanningPatterns);
    arguments.emplace_back("-U");
    compare(arguments);
  }
}

TEST_P(RipgrepTest, ReadsWindowsLineEnds) {
  make_tree("\r\n");
  for (int i = 0; i < 20; ++i) {
    Words arguments = random_arguments(kPatterns);
    arguments.emplace_back("--crlf");
    compare(arguments);
  }
}

INSTANTIATE_TEST_SUITE_P(Direct, RipgrepTest, ::testing::Values(false));
INSTANTIATE_TEST_SUITE_P(Indexed, RipgrepTest, ::testing::Values(true));

}  // namespace lode::grep
