#include "base/wording.h"

#include <gtest/gtest.h>

namespace lode {
namespace {

TEST(Wording, ReadsOnlyWholeNumbers) {
  EXPECT_EQ(whole_number("18446744073709551615"), UINT64_MAX);
  for (const char* text : {"", "-1", "+1", " 1", "1x", "1.0", "18446744073709551616"})
    EXPECT_EQ(whole_number(text), std::nullopt) << text;
}

TEST(Wording, WritesCountsSizesAndTimes) {
  EXPECT_EQ(counted(1, "file"), "1 file");
  EXPECT_EQ(counted(1'234'567, "file"), "1,234,567 files");
  EXPECT_EQ(byte_size(1023), "1023 B");
  EXPECT_EQ(byte_size(3 << 19), "1.5 MiB");
  EXPECT_EQ(format_time(86'399, "%F %T"), "1970-01-01 23:59:59");
  EXPECT_EQ(format_time(INT64_MAX, "%F"), "");
}

}  // namespace
}  // namespace lode
