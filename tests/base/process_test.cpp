#include "base/process.h"

#include <gtest/gtest.h>

#include <csignal>
#include <memory>

namespace lode {

using namespace std::chrono_literals;

TEST(Process, PassesMoreThanAPipeHoldsBothWays) {
  const std::string input(3 << 20, 'x');
  Process cat({{"cat"}});
  cat.send(input);
  std::string out;
  EXPECT_EQ(cat.finish(out), 0);
  EXPECT_TRUE(out == input);
}

TEST(Process, HasItsOwnEnvironmentAndFolder) {
  Process shell({{"sh", "-c", "echo $A,$HOME,$PWD; echo oops >&2; exit 3"}, {"A=1"}, "/usr"});
  std::string out;
  EXPECT_EQ(shell.finish(out), 3);
  EXPECT_EQ(out, "1,,/usr\n");
  EXPECT_EQ(shell.errors(), "oops\n");
}

TEST(Process, SurvivesWritingToADeadChild) {
  Process shell({{"sh", "-c", "kill -9 $$"}});
  std::string out;
  EXPECT_FALSE(shell.receive(out));
  shell.send(std::string(1 << 20, 'x'));
  EXPECT_EQ(shell.finish(out), 128 + SIGKILL);
}

TEST(Process, IsKilledAfterItsDeadline) {
  pid_t id = 0;
  {
    Process sleeper({{"sleep", "100"}});
    id = sleeper.id();
    std::string out;
    EXPECT_THROW(sleeper.receive(out, after(10ms)), TimedOut);
  }
  EXPECT_EQ(kill(id, 0), -1);
}

TEST(Process, OutlivesTheThreadThatStartedIt) {
  std::unique_ptr<Process> cat;
  std::thread([&] { cat = std::make_unique<Process>(ProcessSpec{{"cat"}}); }).join();
  cat->send("alive");
  std::string out;
  EXPECT_EQ(cat->finish(out), 0);
  EXPECT_EQ(out, "alive");
}

TEST(Process, NamesAMissingProgram) { EXPECT_THROW(Process({{"lode-no-such-program"}}), SystemError); }

}  // namespace lode
