// Trees at the edge of what lode is meant for.

#include <fcntl.h>
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <filesystem>

#include "base/file.h"
#include "support/scratch.h"

namespace lode {
namespace {

using ::testing::HasSubstr;

class Large : public ::testing::Test, public testing::Scratch {
 protected:
  std::string output_of(const std::vector<std::string>& arguments) const {
    const testing::Outcome outcome = lode(arguments);
    EXPECT_EQ(outcome.status, outcome.out.empty() && arguments[0] != "index" ? 1 : 0) << outcome.err;
    return outcome.out;
  }

  void append(std::string_view name, std::string_view bytes) const {
    write_all(open_file(path(name), O_WRONLY | O_CREAT | O_APPEND).get(), bytes, name);
  }

  // Reading the files directly, and then from an index.
  void check_both_ways(const std::function<void()>& check) const {
    check();
    output_of({"index"});
    SCOPED_TRACE("indexed");
    check();
    EXPECT_THAT(output_of({"status", "--verify"}), HasSubstr("all correct"));
  }
};

TEST_F(Large, AFileOfOver2GiB) {
  constexpr size_t kPieces = 2200, kLinesInPiece = 16 << 10;  // of 1 MiB
  std::string piece;
  for (size_t i = 1; i < kLinesInPiece; ++i)
    piece += fmt::format("{:<63}\n", fmt::format("int v{} = f(x);", i));
  for (size_t i = 0; i < kPieces; ++i) append("big.c", piece + fmt::format("piece_{:<57}\n", i));
  append("big.c", "the very end");
  write("small.c", "int small() {}\n");
  ASSERT_GT(std::filesystem::file_size(path("big.c")), uint64_t{1} << 31);

  const std::string last = fmt::format("big.c:{}:the very end\n", kPieces * kLinesInPiece + 1);
  check_both_ways([&] {
    EXPECT_EQ(output_of({"search", "\"very end\""}), last);
    EXPECT_EQ(output_of({"grep", "-n", "v.ry end$"}), last);
    EXPECT_EQ(output_of({"search", "-c", "piece_*"}), fmt::format("big.c:{}\n", kPieces));
    EXPECT_THAT(output_of({"grep", "--json", "very"}), HasSubstr(fmt::format("offset\":{},", kPieces << 20)));
    EXPECT_EQ(output_of({"grep", "-Uc", "piece_2199 +\\nthe"}), "big.c:1\n");
  });
  EXPECT_EQ(output_of({"search", "defs:*"}), "small.c:1:int small() {}\n");
  EXPECT_THAT(output_of({"status", "--skipped"}), HasSubstr("too large for ctags"));

  append("big.c", "\nappended\n");
  EXPECT_EQ(output_of({"search", "-c", "appended OR very"}), "big.c:2\n");
}

TEST_F(Large, ALineOf100MB) {
  std::string line;
  for (size_t i = 0; line.size() < 100'000'000; ++i) line += fmt::format("w{}=f(x);", i % 1'000'000);
  line += "the very end";
  write("line.js", "first\n" + line + "\nlast\n");
  write("word.txt", std::string().append(100'000'000, 'q') + " after");

  check_both_ways([&] {
    // EXPECT_EQ would print them.
    EXPECT_TRUE(output_of({"search", "\"very end\""}) == "line.js:2:" + line + '\n');
    EXPECT_TRUE(output_of({"grep", "-n", "v.ry end$"}) == "line.js:2:" + line + '\n');
    EXPECT_THAT(output_of({"search", "--json", "end"}),
                HasSubstr(fmt::format("\"ranges\":[[{},{}]]", line.size() - 3, line.size())));
    EXPECT_EQ(output_of({"search", "-c", "\"end last\""}), "line.js:2\n");
    EXPECT_EQ(output_of({"search", "-c", "x"}), "line.js:1\n");
    EXPECT_EQ(output_of({"search", "last"}), "line.js:3:last\n");
    EXPECT_EQ(output_of({"search", "-c", "qq* after"}), "word.txt:1\n");
    EXPECT_EQ(output_of({"grep", "-o", "q after"}), "word.txt:q after\n");
  });
}

TEST_F(Large, AMillionTinyFiles) {
  constexpr size_t kFiles = 1'000'000;
  for (size_t i = 0; i < kFiles; ++i)
    write(fmt::format("{}/{}.c", i / 1000, i % 1000), fmt::format("int tiny, v{};\n", i));

  check_both_ways([&] {
    EXPECT_EQ(output_of({"search", "v999999"}), "999/999.c:1:int tiny, v999999;\n");
    EXPECT_EQ(output_of({"grep", "-l", "v12345;"}), "12/345.c\n");
    EXPECT_EQ(std::ranges::count(output_of({"search", "-l", "tiny"}), '\n'), kFiles);
  });
  EXPECT_EQ(output_of({"search", "-l", "defs:v500000"}), "500/0.c\n");

  write("500/0.c", "int changed;\n");
  std::filesystem::remove_all(path("7"));
  std::filesystem::rename(path("8"), path("moved"));
  EXPECT_EQ(output_of({"search", "-l", "defs:changed OR v500000 OR v7000 OR v8000"}), "500/0.c\nmoved/0.c\n");
  EXPECT_EQ(std::ranges::count(output_of({"grep", "-l", "tiny"}), '\n'), kFiles - 1001);
}

}  // namespace
}  // namespace lode
