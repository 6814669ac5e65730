#include "history/diff.h"

#include <gtest/gtest.h>

#include <random>

#include "support/scratch.h"

namespace lode::history {

TEST(Diff, AgreesWithGit) {
  const testing::Scratch scratch;
  std::mt19937 random(5);
  for (uint32_t round = 0; round < 30; ++round) {
    std::string texts[2];
    for (uint32_t line = 0; line < round; ++line)
      for (std::string& text : texts)
        if (random() % 8 != 0) text += std::to_string(line % 5) + '\n';
    if (round % 7 == 0) texts[round % 2] += "-- no end";
    scratch.write("a", texts[0]);
    scratch.write("b", texts[1]);
    const uint32_t context = 1 + round % 3;
    const std::string out =
        scratch.run({"git", "diff", "--no-index", "-U" + std::to_string(context), "a", "b"}).out;
    EXPECT_EQ(unified_text(diff(texts[0], texts[1], {context})),
              out.substr(std::min(out.size(), out.find("@@"))));
  }
}

TEST(Diff, SetsLinesSideBySide) {
  const auto hunks = diff("a\nb\nc\nd\n", "a\nB\nd\ne\n", {kWholeFile});
  std::string rows;
  for (const auto& [left, right] : side_by_side(hunks.at(0)))
    rows += {left != nullptr ? left->text[0] : '.', right != nullptr ? right->text[0] : '.', ' '};
  EXPECT_EQ(rows, "aa bB c. dd .e ");
}

}  // namespace lode::history
