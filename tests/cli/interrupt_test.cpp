// Ctrl-C, sent when lode has reached a known place rather than after a time.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>
#include <fstream>

#include "base/process.h"
#include "support/repository.h"
#include "symbols/ctags.h"

namespace lode {
namespace {

using namespace std::chrono_literals;
using ::testing::HasSubstr;
using ::testing::UnorderedElementsAre;

class Interrupt : public ::testing::Test, public testing::Repository {
 protected:
  static constexpr int kInterrupted = 128 + SIGINT;

  Interrupt() {
    init();
    std::filesystem::create_directory(environment["TMPDIR"] = home() + "/tmp");
    std::filesystem::create_directory(environment["LODE_INDEX"] = home() + "/store");
    write("a.c", "int first() {}\n");
  }

  // Unlike run(), a Process undoes the ignoring of SIGINT that a shell gives its background jobs.
  ProcessSpec spec_of(std::vector<std::string> command) const {
    ProcessSpec spec{
        std::move(command), {"HOME=" + home(), fmt::format("PATH={}", std::getenv("PATH"))}, root()};
    for (const auto& [name, value] : environment)
      spec.environment.push_back(fmt::format("{}={}", name, value));
    return spec;
  }

  static int status_of(Process& process) {
    std::string rest;
    return process.finish(rest, after(2min));
  }

  // When the first segment is written, and before it is committed.
  int interrupt_text_stage(std::vector<std::string> command) const {
    command.insert(command.begin(), {"strace", "-fqo", "/dev/null", "-e", "trace=fdatasync", "-e",
                                     "inject=fdatasync:signal=INT:when=1", lode_program()});
    Process process(spec_of(command));
    return status_of(process);
  }

  // When ctags has been given a file, over which it would take an hour.
  void expect_to_interrupt_ctags(std::vector<std::string> command) {
    const std::string ctags = home() + "/ctags", id_file = home() + "/id";
    std::ofstream(ctags) << fmt::format(R"(#!/bin/sh
      case "$*" in *--filter*) read -r line; echo $$ > {}; kill -INT $PPID; exec sleep 3600;; esac
      exec {} "$@")",
                                        id_file, symbols::find_ctags());
    std::filesystem::permissions(ctags, std::filesystem::perms::owner_all);
    command.insert(command.begin(), {"env", "LODE_CTAGS=" + ctags, lode_program()});
    Process process(spec_of(command));
    ASSERT_EQ(status_of(process), kInterrupted) << process.errors();

    const std::string state_file = fmt::format("/proc/{}/stat", std::stoi(read_file(id_file)));
    const auto is_running = [&] {
      std::string id, name, state;
      return std::ifstream(state_file) >> id >> name >> state && state != "Z";
    };
    for (const Deadline deadline = after(2min); is_running(); std::this_thread::sleep_for(1ms))
      ASSERT_LT(Deadline::clock::now(), deadline) << "ctags is still running";
  }

  // The endings of the files in the store and the temporary folder, or else their names.
  std::vector<std::string> files_left() const {
    std::vector<std::string> files;
    for (const char* variable : {"TMPDIR", "LODE_INDEX"}) {
      for (const auto& entry : std::filesystem::recursive_directory_iterator(environment.at(variable))) {
        const std::filesystem::path& path = entry.path();
        if (path.parent_path() == environment.at("LODE_INDEX") || path.extension() == ".lock") continue;
        files.push_back(path.has_extension() ? path.extension() : path.filename());
      }
    }
    return files;
  }

  void expect_next_run_to_be_right() {
    EXPECT_EQ(lode({"index"}).status, 0);
    EXPECT_EQ(lode({"search", "--no-refresh", "defs:*"}).out, "a.c:1:int first() {}\n");
    EXPECT_THAT(files_left(), UnorderedElementsAre("manifest", "recipe", ".catalog", ".segment", ".tags"));
  }
};

TEST_F(Interrupt, EndsTheTextStageOfAnyCommand) {
  for (const std::vector<std::string>& command :
       {std::vector<std::string>{"index"}, {"search", "first"}, {"grep", "first", "."}}) {
    SCOPED_TRACE(command[0]);
    std::filesystem::remove_all(environment["LODE_INDEX"]);
    ASSERT_EQ(interrupt_text_stage(command), kInterrupted);
    EXPECT_THAT(files_left(), UnorderedElementsAre(".segment"));
    expect_next_run_to_be_right();
  }
}

TEST_F(Interrupt, LeavesNothingOfAnUpdateThatIsNoLongerNeeded) {
  wait_until_settled();
  lode({"index"});
  write("b.c", "int second() {}\n");
  ASSERT_EQ(interrupt_text_stage({"index"}), kInterrupted);
  std::filesystem::remove(path("b.c"));
  expect_next_run_to_be_right();
}

TEST_F(Interrupt, LeavesAFirstIndexThatCanBePruned) {
  ASSERT_EQ(interrupt_text_stage({"index"}), kInterrupted);
  EXPECT_THAT(lode({"status", "--all"}).out, HasSubstr("(unfinished)"));
  EXPECT_THAT(lode({"status", "--prune"}).out, HasSubstr("removed the unfinished index"));
  EXPECT_TRUE(std::filesystem::is_empty(environment["LODE_INDEX"]));
}

TEST_F(Interrupt, EndsIndexAndItsCtags) {
  expect_to_interrupt_ctags({"index"});
  expect_next_run_to_be_right();
}

TEST_F(Interrupt, EndsSearchAndItsCtags) {
  expect_to_interrupt_ctags({"search", "defs:first"});
  expect_next_run_to_be_right();
}

TEST_F(Interrupt, EndsASearchThatIsPrinting) {
  write("many.txt", std::string(1'000'000, '\n'));  // its hits fill the pipe many times over
  for (const auto& [command, pattern] : {std::pair{"search", "re:/^$/"}, {"grep", "^$"}}) {
    Process process(spec_of({lode_program(), command, pattern, "."}));
    std::string out;
    ASSERT_TRUE(process.receive(out));
    kill(process.id(), SIGINT);
    EXPECT_EQ(process.finish(out, after(2min)), kInterrupted) << command;
    EXPECT_LT(out.size(), 1'000'000U) << command;
  }
  expect_next_run_to_be_right();
}

}  // namespace
}  // namespace lode
