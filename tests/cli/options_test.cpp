#include "cli/options.h"

#include <gmock/gmock.h>

#include "base/error.h"

namespace lode::cli {

class OptionsTest : public ::testing::Test {
 protected:
  // The options as they acted and the operands, or the first line of the error.
  static std::string parse(std::vector<const char*> words) {
    std::string log;
    Options options("x", "");
    options.flag("n,number", "", [&] { log += "n "; });
    options.number("A,after", "", [&](uint64_t count) { log += std::to_string(count) + ' '; });
    try {
      for (const auto& operand : options.parse({const_cast<char**>(words.data()), words.size()}))
        log += operand;
    } catch (const Error& error) {
      const std::string message = error.what();
      return message.substr(0, message.find('\n'));
    }
    return log;
  }
};

TEST_F(OptionsTest, ActInOrderAroundOperands) {
  EXPECT_EQ(parse({"a", "-nA2", "--after=3", "b", "--", "-n"}), "n 2 3 ab-n");
}

TEST_F(OptionsTest, NameWhatIsWrong) {
  EXPECT_EQ(parse({"--num"}), "unknown option --num");
  EXPECT_EQ(parse({"-nz"}), "unknown option -z");
  EXPECT_EQ(parse({"-A"}), "-A needs a value");
  EXPECT_EQ(parse({"--number=1"}), "--number takes no value");
  EXPECT_EQ(parse({"-A", "x"}), "--after takes a number, not 'x'");
}

}  // namespace lode::cli
