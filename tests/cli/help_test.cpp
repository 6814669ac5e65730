#include <gmock/gmock.h>

#include "support/scratch.h"

namespace lode::cli {

class HelpTest : public ::testing::Test {
 protected:
  // The kind of completion and then the words offered, without their descriptions.
  std::string complete(std::vector<std::string> words) const {
    words.insert(words.begin(), "--complete");
    std::string offers;
    for (const std::string& line : scratch_.lode(words).lines())
      offers += (offers.empty() ? "" : " ") + line.substr(0, line.find('\t'));
    return offers;
  }

  testing::Scratch scratch_;
};

TEST_F(HelpTest, DescribesTheCommandThatFollowsHelp) {
  EXPECT_THAT(scratch_.lode({"help", "ir", "match"}).out, ::testing::StartsWith("usage: lode ir match"));
}

TEST_F(HelpTest, CompletesCommands) {
  EXPECT_EQ(complete({"i"}), "words index ir");
  EXPECT_EQ(complete({"--v"}), "words --version");
  EXPECT_EQ(complete({"ir", ""}), "words match facts annotate cfg");
  EXPECT_EQ(complete({"bogus", ""}), "words");
  EXPECT_EQ(complete({"--version", ""}), "words");
}

TEST_F(HelpTest, CompletesOptionsAndTheirValues) {
  EXPECT_EQ(complete({"grep", "x", "--cou"}), "words --count --count-matches");
  EXPECT_EQ(complete({"ir", "cfg", "--s"}), "words --svg");
  EXPECT_EQ(complete({"search", "--sort", ""}), "words relevance path modified");
  EXPECT_EQ(complete({"search", "--sort", "=", "rel"}), "words relevance");
  EXPECT_EQ(complete({"search", "--sort=rel"}), "words --sort=relevance");
  EXPECT_EQ(complete({"grep", "-t", "rus"}), "words rust");
  EXPECT_EQ(complete({"grep", "-A", ""}), "words");
  EXPECT_EQ(complete({"search", "--index", ""}), "folders");
  EXPECT_EQ(complete({"search", "--config", ""}), "files");
}

TEST_F(HelpTest, CompletesOperands) {
  EXPECT_EQ(complete({"index", "--no-defs", ""}), "folders");
  EXPECT_EQ(complete({"grep", "x", ""}), "files");
  EXPECT_EQ(complete({"grep", "--", "--sort", "-"}), "files");
}

TEST_F(HelpTest, TheManualPageDescribesEveryCommand) {
  const testing::Outcome manual = scratch_.lode({"--manual"});
  EXPECT_EQ(manual.status, 0);
  EXPECT_THAT(manual.out, ::testing::HasSubstr(".SS \"lode ir cfg [\\-\\-svg] FILE FUNCTION\"\n"));
  EXPECT_THAT(manual.out, ::testing::HasSubstr(".TP\n\\fB\\-g\\fR, \\fB\\-\\-glob\\fR \\fIGLOB\\fR\n"));
}

TEST_F(HelpTest, PrintsTheVersion) {
  EXPECT_THAT(scratch_.lode({"--version"}).out, ::testing::MatchesRegex("lode [0-9]+\\.[0-9]+\\.[0-9]+\n"));
}

}  // namespace lode::cli
