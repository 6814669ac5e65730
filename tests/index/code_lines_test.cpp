#include "index/code_lines.h"

#include <gtest/gtest.h>

#include <random>

namespace lode::index {
namespace {

TEST(CodeLines, AgreeWithAPlainLoop) {
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    std::string text;
    std::vector<text::Span> spans;
    uint32_t expected = 0;
    bool has_code = false;
    for (size_t pieces = random() % 8; pieces > 0; --pieces) {
      const auto region = static_cast<text::Region>(random() % 3);
      const uint32_t begin = text.size();
      for (size_t size = 1 + random() % 150; size > 0; --size) {
        const char byte = random() % (1 + round % 40) == 0 ? "\n\nx\xC3\t\r"[random() % 6] : ' ';
        text += byte;
        has_code |= (byte == 'x' || byte == '\xC3') && region != text::Region::Comment;
        if (byte == '\n') expected += std::exchange(has_code, false);
      }
      if (region != text::Region::Code) spans.push_back({begin, static_cast<uint32_t>(text.size()), region});
    }
    ASSERT_EQ(count_code_lines(text, spans), expected + has_code) << round;
  }
}

}  // namespace
}  // namespace lode::index
