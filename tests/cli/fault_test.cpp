// strace fails, or kills lode at, each call that changes the index, in turn.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <filesystem>

#include "base/file.h"
#include "support/repository.h"

namespace lode {
namespace {

namespace fs = std::filesystem;

class Fault : public ::testing::Test, public testing::Repository {
 protected:
  Fault() {
    init();
    environment["LODE_INDEX"] = store_;
    environment["ASAN_OPTIONS"] = "detect_leaks=0";  // which cannot work under strace
    fs::create_directory(store_);
  }

  // With so many small segments that the next update merges them.
  void index_then_change() {
    for (int i = 0; i < 7; ++i) {
      if (i > 0) lode({"index"});
      write(fmt::format("{}.c", i), fmt::format("int f{}() {{}}\n", i));
      updated_ += fmt::format("{0}.c:1:int f{0}() {{}}\n", i);
    }
  }

  // Calls `check` after each fault, which meets the index as it was before the first.
  void inject(const std::string& fault, const std::vector<std::string>& command,
              const std::function<void(const testing::Outcome&)>& check) {
    const std::string saved = home() + "/saved";
    const std::string log = home() + "/log";
    fs::copy(store_, saved, fs::copy_options::recursive);
    for (const std::string call : {"write", "fdatasync", "fsync", "rename"}) {
      for (int count = 1; !HasFailure(); ++count) {
        SCOPED_TRACE(fmt::format("{} at {} number {}", fault, call, count));
        fs::remove_all(store_);
        fs::copy(saved, store_, fs::copy_options::recursive);
        // Arm has only renameat.
        const std::string calls = call == "rename" ? "/^rename" : call;
        std::vector<std::string> traced{"strace",
                                        "-qyo",
                                        log,
                                        "-e",
                                        "trace=" + calls,
                                        "-e",
                                        fmt::format("inject={}:{}:when={}", calls, fault, count),
                                        lode_program()};
        traced.insert(traced.end(), command.begin(), command.end());
        const testing::Outcome outcome = run(traced);
        const std::vector<std::string> made = testing::Outcome{.out = read_file(log)}.lines();
        if (std::ssize(made) < count || !made[count - 1].starts_with(call)) {
          EXPECT_GT(count, 1) << outcome.err;
          break;
        }
        if (made[count - 1].find(store_) != std::string::npos) check(outcome);
      }
    }
  }

  void expect_sound(const std::string& expected) {
    const testing::Outcome outcome = lode({"search", "defs:*"});
    EXPECT_EQ(outcome.out, expected);
    EXPECT_THAT(outcome.err, ::testing::Not(::testing::HasSubstr("damaged")));
  }

  const std::string store_ = home() + "/store";
  std::string updated_;  // what `defs:*` finds once the change is in
};

TEST_F(Fault, AKilledFirstIndexIsTakenUpAgain) {
  write("a.c", "int f() {}\n");
  inject("signal=KILL", {"index"}, [&](const testing::Outcome&) { expect_sound("a.c:1:int f() {}\n"); });
}

TEST_F(Fault, AKilledUpdateLeavesASoundIndex) {
  index_then_change();
  inject("signal=KILL", {"index"}, [&](const testing::Outcome&) {
    EXPECT_EQ(lode({"search", "--no-refresh", "-l", "f* -f6"}).out, "0.c\n1.c\n2.c\n3.c\n4.c\n5.c\n");
    expect_sound(updated_);
  });
}

TEST_F(Fault, AFullDiskFailsTheIndexCommand) {
  index_then_change();
  inject("error=ENOSPC", {"index"}, [&](const testing::Outcome& outcome) {
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, ::testing::HasSubstr("No space left on device"));
    expect_sound(updated_);
  });
}

TEST_F(Fault, AFullDiskDoesNotFailASearch) {
  index_then_change();
  inject("error=ENOSPC", {"search", "defs:*"}, [&](const testing::Outcome& outcome) {
    EXPECT_EQ(outcome.out, updated_);
    EXPECT_THAT(outcome.err, ::testing::HasSubstr("No space left on device"));
    expect_sound(updated_);
  });
}

}  // namespace
}  // namespace lode
