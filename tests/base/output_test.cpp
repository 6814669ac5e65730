#include "base/output.h"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "base/terminal.h"
#include "support/scratch.h"

namespace lode {

TEST(Output, KeepsSmallAndLargeWritesInOrder) {
  const testing::Scratch scratch;
  const std::string large(100'000, 'x');
  {
    const Descriptor file = open_file(scratch.path("out"), O_WRONLY | O_CREAT);
    Output output(file.get());
    output.write("a");
    output.write(large);
    output.print("{}:{}", 1, "b");
  }
  EXPECT_EQ(read_file(scratch.path("out")), 'a' + large + "1:b");
}

TEST(Output, TellsAClosedPipeFromAFullDisk) {
  int ends[2];
  ASSERT_EQ(pipe(ends), 0);
  close(ends[0]);
  const Descriptor writer(ends[1]);
  Output closed(writer.get());
  closed.write("a");
  EXPECT_THROW(closed.flush(), OutputClosed);

  const Descriptor device = open_file("/dev/full", O_WRONLY);
  Output full(device.get());
  full.write("a");
  EXPECT_THROW(full.flush(), SystemError);
}

TEST(Terminal, ShowsControlCharactersWithoutSendingThem) {
  std::string text;
  append_safe_text(text, "\té\x1B[2J\x7F\r\xC2\x9B\x9B\r\n");
  EXPECT_EQ(text, "\té␛[2J␡␍\uFFFD\uFFFD\r\n");
  std::string name;
  append_safe_name(name, "a\tb\n");
  EXPECT_EQ(name, "a␉b␊");
}

}  // namespace lode
