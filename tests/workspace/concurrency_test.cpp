#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <filesystem>

#include "base/parallel.h"
#include "workspace/relay.h"
#include "workspace/tree.h"

namespace lode::workspace {
namespace {

constexpr int kVersions = 30;

void replace(const Tree& tree, const std::string& name, const std::string& text) {
  tree.write("../draft-" + name, text);
  std::filesystem::rename(tree.path("../draft-" + name), tree.path(name));
}

void read_beside_a_writer(Tree& tree, const std::function<Workspace&(size_t worker)>& workspace_of) {
  for (int i = 0; i < 50; ++i) tree.write(fmt::format("{}.txt", i), fmt::format("still {}\n", i));
  replace(tree, "counter", "version 0\n");
  tree.open()->build([](index::Recipe& recipe) { recipe.definitions = false; });
  std::atomic<int> finished = 0;
  run_workers(9, [&](size_t worker) {
    Workspace& workspace = workspace_of(worker);
    for (int version = 1; worker == 0 && version <= kVersions; ++version) {
      replace(tree, "counter", fmt::format("version {}\n", version));
      replace(tree, fmt::format("{}.txt", version), fmt::format("still, in version_{}\n", version));
      finished = version;
      workspace.watcher() ? workspace.tend() : workspace.build();
    }
    for (int seen = 0; worker > 0 && seen < kVersions;) {
      const int at_least = finished;
      workspace.read({}, [&](const index::Snapshot& snapshot) {
        seen = std::stoi(hits(snapshot, "version").substr(std::string_view("counter:1:version ").size()));
        EXPECT_EQ(std::ranges::count(hits(snapshot, "still OR version"), '\n'), 51);
      });
      EXPECT_GE(seen, at_least);
    }
  });
  EXPECT_EQ(hits(*tree.open(), "*:* OR still"), hits(*tree.fresh(), "*:* OR still"));
  for (const std::string& notice : tree.notices)
    EXPECT_TRUE(notice.starts_with("waiting for another")) << notice;
}

TEST(Concurrency, EightReadersShareAWatchedWorkspace) {
  Tree tree;
  const auto shared = tree.open();
  shared->watch();
  read_beside_a_writer(tree, [&](size_t) -> Workspace& { return *shared; });
}

TEST(Concurrency, EightReadersAndAWriterEachHaveTheirOwn) {
  Tree tree;
  std::vector<std::unique_ptr<Workspace>> own(9);
  read_beside_a_writer(tree, [&](size_t worker) -> Workspace& { return *(own[worker] = tree.open()); });
}

TEST(Concurrency, TwoWritersAtOnceAreSafe) {
  Tree tree;
  run_workers(2, [&](size_t worker) {
    for (int i = 0; i < 10; ++i) {
      replace(tree, fmt::format("{}-{}.c", worker, i), fmt::format("int f{}{}() {{}}\n", worker, i));
      tree.open()->build();
    }
  });
  EXPECT_EQ(hits(*tree.open(), "defs:f*", {.refresh = false}), hits(*tree.fresh(), "defs:f*"));
}

TEST(Concurrency, ASnapshotOutlivesItsFiles) {
  Tree tree;
  tree.write("a.txt", "old\n");
  tree.open()->read({}, [&](const index::Snapshot& snapshot) {
    tree.write("a.txt", "new\n");
    EXPECT_EQ(hits(*tree.open(), "old OR new"), "a.txt:1:new\n");
    EXPECT_EQ(tree.index_folder().list(index::PartKind::Segment).size(), 1U);
    EXPECT_EQ(hits(snapshot, "old OR new"), "a.txt:1:old\n");
  });
}

TEST(Concurrency, AReaderSweepsUnlessAServerHasCaughtUp) {
  Tree tree;
  tree.open()->build();
  tree.write("a.txt", "word\n");
  {
    const Relay claims_to_have(tree.index_folder(), [] { return true; });
    EXPECT_EQ(hits(*tree.open(), "word"), "");
  }
  const Relay has_not(tree.index_folder(), [] { return false; });
  EXPECT_EQ(hits(*tree.open(), "word"), "a.txt:1:word\n");
}

}  // namespace
}  // namespace lode::workspace
