// Files as people really have them, and change them.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <functional>
#include <thread>

#include "support/repository.h"

namespace lode {
namespace {

namespace fs = std::filesystem;

class Files : public ::testing::Test, public testing::Repository {
 protected:
  Files() { init(); }

  std::string found(const std::string& query) const { return lode({"search", query}).out; }
};

std::string with_line_ends(std::string_view text, std::string_view end) {
  std::string changed;
  for (const char& byte : text) changed += byte == '\n' ? end : std::string_view(&byte, 1);
  return changed;
}

std::string as_utf16(std::string_view ascii, bool is_big_endian) {
  std::string bytes = is_big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char byte : ascii) bytes += is_big_endian ? std::string{'\0', byte} : std::string{byte, '\0'};
  return bytes;
}

TEST_F(Files, GiveTheSameHitsHoweverTheyAreSaved) {
  const std::string c = "#define FIRST \\\n  1 // first\nint last(void) {\n  return FIRST; }\n";
  const std::string ir =
      "@first = global i32 0\ndefine i32 @last(i32 %x) {\n  %y = add i32 %x, 1\n  ret i32 %y }\n";
  const std::vector<std::pair<std::string, std::function<std::string(const std::string&)>>> ways = {
      {"plain", [](const auto& text) { return text; }},
      {"C# & My Project 100%", [](const auto& text) { return with_line_ends(text, "\r\n"); }},
      {"new\nline", [](const auto& text) { return "\xEF\xBB\xBF" + text; }},
      {"caf\xE9", [](const auto& text) { return as_utf16(with_line_ends(text, "\r\n"), false); }},
      {"-a::b", [](const auto& text) { return as_utf16(text, true); }},
      {"gtk+", [](const auto& text) { return text.substr(0, text.size() - 1); }}};
  for (const auto& [name, save] : ways) {
    write(name + "/a.c", save(c));
    write(name + "/a.ll", save(ir));
  }
  lode({"index"});
  std::string expected;
  for (const auto& [name, save] : ways) {
    folder = name;
    environment["LC_ALL"] = expected.empty() ? "C.UTF-8" : "tr_TR.ISO-8859-9";
    const std::string hits =
        lode({"search", "--json", "first OR defs:last OR \"; }\" OR re:/[}1]$/ OR ir:\"add(_, 1)\""}).out +
        lode({"search", "refs:FIRST OR (first in:comment)"}).out;
    if (expected.empty()) expected = hits;
    EXPECT_EQ(hits, expected) << name;
  }
  EXPECT_EQ(std::ranges::count(expected, '\n'), 11);
}

TEST_F(Files, AreSearchedToTheVeryEnd) {
  std::string large;
  while (large.size() < 34 << 20) large += std::string(200, '.') + '\n';
  write("large.txt", large + "omega");
  const std::string line = std::string(5 << 20, 'x') + " omega";
  write("line.txt", line + '\n');
  EXPECT_TRUE(found("omega") ==
              fmt::format("large.txt:{}:omega\nline.txt:1:{}\n", large.size() / 201 + 1, line));
  write("large.txt", large + '\0');
  EXPECT_EQ(lode({"search", "-l", "omega OR text:..."}).out, "line.txt\n");
}

TEST_F(Files, ThatAreNamedSayWhyTheyGiveLess) {
  write("nul.c", std::string("word\0", 5));
  write("mac.c", "a\rword\r");
  lode({"index"});
  EXPECT_EQ(lode({"search", "word", "nul.c"}).err, "lode: nul.c: found by path only: it has a NUL byte\n");
  EXPECT_THAT(lode({"lines", "word", "mac.c"}).err,
              ::testing::StartsWith("lode: mac.c: its lines end in CR alone"));
  EXPECT_THAT(lode({"status", "--skipped"}).out, ::testing::HasSubstr("mac.c: its lines end in CR alone"));
}

TEST_F(Files, AreFoundOnceThroughALink) {
  write("make/tools/a.txt", "word\n");
  fs::create_directory_symlink("make/tools", path("tools"));
  fs::create_directory_symlink("..", path("make/loop"));
  EXPECT_EQ(found("word"), "make/tools/a.txt:1:word\n");
}

TEST_F(Files, AreSearchedInsideWhenCompressed) {
  write("a.c", "int inside() {}\n");
  ASSERT_EQ(run({"sh", "-c", "tar cf b.tar a.c && gzip a.c && head -c 25 a.c.gz > cut.gz"}).status, 0);
  EXPECT_EQ(found("defs:inside"), "a.c.gz:1:int inside() {}\n");
  EXPECT_EQ(found("a.c"), "b.tar:1:a.c\n");
  EXPECT_THAT(lode({"status", "--skipped"}).out, ::testing::HasSubstr("cut.gz: found by path only: "));
}

TEST_F(Files, ThatChangeAreSeenAtOnce) {
  write("a.txt", "one\n");
  write("b.txt", "one two\n");
  lode({"index"});
  lode({"index"});
  const fs::file_time_type before = fs::last_write_time(path("a.txt"));
  for (const char* word : {"uno", "ein", "une"}) {
    write("a.txt", fmt::format("{}\n", word));
    fs::last_write_time(path("a.txt"), before);
    EXPECT_EQ(found("uno OR ein OR une"), fmt::format("a.txt:1:{}\n", word));
  }
  fs::remove(path("b.txt"));
  EXPECT_EQ(lode({"search", "--no-refresh", "one"}).out, "b.txt:1:one two\n");
  EXPECT_EQ(found("one"), "");
}

TEST_F(Files, FollowACheckoutAndIgnoreRules) {
  write("a/x.txt", "word\n");
  commit("first");
  git({"mv", "a", "b"});
  commit("moved");
  EXPECT_EQ(found("word"), "b/x.txt:1:word\n");
  git({"checkout", "-q", "HEAD~"});
  write("untracked.txt", "word\n");
  EXPECT_EQ(found("word"), "a/x.txt:1:word\nuntracked.txt:1:word\n");
  write(".gitignore", "*.txt\n");
  EXPECT_EQ(found("word"), "a/x.txt:1:word\n");
}

TEST_F(Files, MayVanishGrowOrShrinkWhileTheyAreRead) {
  write("still.txt", "still\n");
  std::jthread churn([&](const std::stop_token& stop) {
    for (size_t i = 0; !stop.stop_requested(); ++i) {
      write(fmt::format("busy/{}.txt", i % 7), std::string(i * 7919 % 200000, i % 2 == 0 ? 'x' : '\n'));
      if (i % 11 == 0) fs::remove_all(path("busy"));
    }
  });
  for (int i = 0; i < 10; ++i) EXPECT_EQ(found("still"), "still.txt:1:still\n");
  churn = {};
  write("busy/0.txt", "settled\n");
  EXPECT_EQ(found("settled"), "busy/0.txt:1:settled\n");
}

}  // namespace
}  // namespace lode
