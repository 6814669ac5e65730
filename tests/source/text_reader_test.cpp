#include "source/text_reader.h"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <numeric>

#include "base/error.h"
#include "support/scratch.h"

namespace lode::source {
namespace {

using namespace std::string_literals;
using Chunks = std::vector<std::string>;

Chunks chunks_of(std::string_view bytes, std::string_view encoding = {}) {
  const testing::Scratch scratch;
  scratch.write("f", bytes);
  const Descriptor file = open_file(scratch.path("f"), O_RDONLY);
  TextReader reader(300'000);
  reader.open(file.get(), "f", encoding);
  EXPECT_EQ(reader.stamp().size, bytes.size());
  const std::string start(reader.peek());
  Chunks chunks;
  do chunks.emplace_back(reader.next());
  while (!reader.done());
  EXPECT_TRUE(std::accumulate(chunks.begin(), chunks.end(), ""s).starts_with(start));
  EXPECT_EQ(reader.next(), "");
  return chunks;
}

TEST(TextReader, DecodesByTheMark) {
  for (const std::string& bytes : {"é\nx"s, "\xEF\xBB\xBFé\nx"s, "\xFF\xFE\xE9\0\n\0x\0"s,
                                   "\xFE\xFF\0\xE9\0\n\0x"s, "\xFF\xFE\0\0\xE9\0\0\0\n\0\0\0x\0\0\0"s})
    EXPECT_EQ(chunks_of(bytes), Chunks{"é\nx"});
  EXPECT_EQ(chunks_of(""), Chunks{""});
  EXPECT_EQ(chunks_of("\xFF"), Chunks{"\xFF"});
}

TEST(TextReader, UsesTheGivenEncodingOnlyWithoutAMark) {
  EXPECT_EQ(chunks_of("\xE9", "LATIN1"), Chunks{"é"});
  EXPECT_EQ(chunks_of("\xEF\xBB\xBFé", "LATIN1"), Chunks{"é"});
  EXPECT_THROW(chunks_of("x", "no-such"), Error);
}

TEST(TextReader, ReadsOnAfterInvalidBytes) { EXPECT_EQ(decode_text("\xFF\xFE\0\xD8x\0y"s), "\uFFFDx\uFFFD"); }

TEST(TextReader, DecodesAcrossReads) {
  std::string bytes = "\xFF\xFE", text;
  for (int i = 0; i < 50'000; ++i) {
    bytes += "\x3D\xD8\xE7\xDC";
    text += "📧";
  }
  EXPECT_TRUE(chunks_of(bytes) == Chunks{text});
}

TEST(TextReader, CutsLargeFilesAtLineEnds) {
  const std::string line = std::string(400'000, 'x') + '\n';
  const std::string last(100'000, 'y');
  EXPECT_TRUE(chunks_of("a\n" + line + last) == (Chunks{"a\n", line, last}));
}

TEST(TextReader, GivesAPipesLinesAsTheyArrive) {
  int ends[2];
  ASSERT_EQ(pipe(ends), 0);
  const Descriptor input(ends[0]);
  Descriptor output(ends[1]);
  TextReader reader;
  reader.open(input.get(), "pipe");
  write_all(output.get(), "a\nb", "pipe");
  EXPECT_EQ(reader.next(), "a\n");
  EXPECT_FALSE(reader.done());
  output = {};
  EXPECT_EQ(reader.next(), "b");
  EXPECT_TRUE(reader.done());
}

TEST(OpenBeneath, OpensOnlyRegularFilesWithinTheRoot) {
  const testing::Scratch scratch;
  scratch.write("a/f", "text");
  scratch.write("../outside", "");
  std::filesystem::create_symlink("a", scratch.path("folder"));
  std::filesystem::create_symlink("a/f", scratch.path("file"));
  mkfifo(scratch.path("pipe").c_str(), 0600);
  const Descriptor root = open_file(scratch.root(), O_PATH);
  std::string long_way;  // past PATH_MAX
  while (long_way.size() < 5000) long_way += "./";
  for (const std::string& way : {""s, long_way}) {
    EXPECT_EQ(read_all(open_beneath(root.get(), way + "a/f").get(), "f"), "text");
    for (const char* path : {"folder/f", "file", "pipe", "a", "../outside", "gone"})
      EXPECT_THROW(open_beneath(root.get(), way + path), SystemError) << path;
  }
}

}  // namespace
}  // namespace lode::source
