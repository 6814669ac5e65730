#include "source/watcher.h"

#include <fcntl.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <map>
#include <optional>
#include <random>
#include <thread>

#include "base/file.h"
#include "source/path.h"
#include "support/repository.h"

namespace lode::source {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using Paths = std::vector<std::string>;

class Watching : public ::testing::Test, public testing::Repository {
 protected:
  void start(const std::string& below = "", size_t most_watches = SIZE_MAX) {
    watched_ = path(below);
    watcher_.emplace(watched_, WalkRules(), most_watches);
    EXPECT_THAT(catch_up(), ElementsAre(""));
  }

  // Walks just what the watcher names, and expects to end up knowing what a whole walk does.
  Paths catch_up() {
    Paths paths = watcher_->catch_up();
    for (const std::string& name : paths)
      std::erase_if(known_, [&](const auto& entry) { return is_within(entry.first, name); });
    known_.merge(walked(paths));
    EXPECT_EQ(known_, walked({""}));
    return paths;
  }

  std::optional<Watcher> watcher_;

 private:
  using Known = std::map<std::string, std::tuple<EntryKind, uint64_t, uint64_t>>;

  Known walked(const Paths& paths) const {
    Known known;
    for (const Entry& entry : walk(watched_, paths, {}))
      known[entry.path] = {entry.kind, entry.stamp.size, entry.stamp.inode};
    return known;
  }

  std::string watched_;
  Known known_;
};

TEST_F(Watching, NamesJustWhatChanged) {
  write("a/x", "1");
  write("b/y", "1");
  start();
  EXPECT_THAT(catch_up(), IsEmpty());
  write("a/x", "2");
  write("new/deep/z", "");
  fs::remove(path("b/y"));
  EXPECT_THAT(catch_up(), ElementsAre("a/x", "b/y", "new"));
  write("new/deep/z", "more");
  EXPECT_THAT(catch_up(), ElementsAre("new/deep/z"));
}

TEST_F(Watching, FollowsAMovedFolder) {
  write("b/deep/x", "");
  start();
  fs::rename(path("b"), path("a"));
  EXPECT_THAT(catch_up(), ElementsAre("a", "b"));
  write("a/deep/x", "1");
  EXPECT_THAT(catch_up(), ElementsAre("a/deep/x"));
  fs::rename(path("a"), home() + "/a");
  EXPECT_THAT(catch_up(), ElementsAre("a"));
  write("../home/a/deep/x", "22");
  EXPECT_THAT(catch_up(), IsEmpty());
}

TEST_F(Watching, FollowsGit) {
  write(".gitignore", "out");
  write("out/deep/x", "");
  start();
  fs::create_directory(path(".git"));
  catch_up();
  init();
  EXPECT_THAT(catch_up(), ElementsAre(""));
  write("out/deep/x", "1");
  git({"status"});
  EXPECT_THAT(catch_up(), IsEmpty());
  git({"add", "-f", "out/deep/x"});
  EXPECT_THAT(catch_up(), ElementsAre("out"));
  write("out/deep/x", "22");
  EXPECT_THAT(catch_up(), ElementsAre("out/deep/x"));
  write(".git/info/exclude", ".gitignore");
  EXPECT_THAT(catch_up(), ElementsAre(""));
}

TEST_F(Watching, FollowsRulesAboveTheRoot) {
  init();
  write("sub/a.o", "");
  start("sub");
  write(".gitignore", "*.o");
  EXPECT_THAT(catch_up(), ElementsAre(""));
  git({"add", ".gitignore"});
  EXPECT_THAT(catch_up(), IsEmpty());
  git({"add", "-f", "sub/a.o"});
  EXPECT_THAT(catch_up(), ElementsAre(""));
}

TEST_F(Watching, FollowsAReplacedRoot) {
  write("sub/a", "");
  start("sub");
  fs::rename(path("sub"), path("old"));
  EXPECT_THAT(watcher_->catch_up(), ElementsAre(""));
  write("sub/b", "");
  EXPECT_THAT(catch_up(), ElementsAre(""));
  write("sub/b", "1");
  EXPECT_THAT(catch_up(), ElementsAre("b"));
}

TEST_F(Watching, SeesWritesThroughHardLinks) {
  write("a/x", "");
  write("y", "");
  fs::create_hard_link(path("y"), home() + "/y");
  start();
  fs::create_hard_link(path("a/x"), path("z"));
  catch_up();
  write("z", "1");
  write("../home/y", "1");
  EXPECT_THAT(catch_up(), ElementsAre("a/x", "y", "z"));
}

TEST_F(Watching, SweepsAfterAnOverflow) {
  const int queue_size = std::stoi(read_file("/proc/sys/fs/inotify/max_queued_events"));
  if (queue_size > 100'000) GTEST_SKIP() << "the queue is too long to fill";
  start();
  const Descriptor files[] = {open_file(path("a"), O_WRONLY | O_CREAT),
                              open_file(path("b"), O_WRONLY | O_CREAT)};
  for (int i = 0; i < queue_size; ++i) write_all(files[i % 2].get(), "x", "file");  // like events would merge
  write("lost/x", "");
  EXPECT_THAT(catch_up(), ElementsAre(""));
  write("lost/x", "1");
  EXPECT_THAT(catch_up(), ElementsAre("lost/x"));
}

TEST_F(Watching, SweepsWhatItHasNoWatchesFor) {
  write("a/b/c/x", "");
  start("", 2);
  EXPECT_THAT(catch_up(), ElementsAre("a/b"));
  ASSERT_EQ(watcher_->unwatched().size(), 1);
  EXPECT_THAT(watcher_->unwatched()[0].reason, ::testing::HasSubstr("max_user_watches"));
}

TEST_F(Watching, WaitsForAChangeOrAStop) {
  start();
  EXPECT_FALSE(watcher_->wait(1ms));
  std::jthread waiter([&](const std::stop_token& stop) { EXPECT_FALSE(watcher_->wait(1h, stop)); });
  waiter.request_stop();
  waiter.join();
  const std::jthread writer([&] { write("x", ""); });
  EXPECT_TRUE(watcher_->wait(1h));
}

TEST_F(Watching, KeepsUpWithRandomChanges) {
  std::mt19937 random(7);
  const auto any_path = [&] {
    std::string name(1, "abc"[random() % 3]);
    while (random() % 2 == 0) name += std::string("/") + "abc"[random() % 3];
    return name;
  };
  init();
  for (const size_t most_watches : {SIZE_MAX, size_t{4}}) {
    start("", most_watches);
    for (size_t step = 0; step < 1000 && !HasFailure(); ++step) {
      const std::string from = any_path(), to = any_path();
      try {
        switch (random() % 8) {
          case 0:
            fs::remove_all(path(from));
            break;
          case 1:
          case 2:
            fs::rename(path(from), path(to));
            break;
          case 3:
            write(join(parent_of(from), step % 2 == 0 ? ".ignore" : ".gitignore"), to);
            break;
          case 4:
            if (step % 10 == 0) run({"git", "add", "-f", from});
            break;
          default:
            write(from, std::string(step, 'x'));
        }
      } catch (const std::runtime_error&) {
        continue;  // a file is in the way, or is missing
      }
      if (random() % 3 == 0) catch_up();
    }
  }
}

}  // namespace
}  // namespace lode::source
