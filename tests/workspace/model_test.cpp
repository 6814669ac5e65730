// After random edits, updates, merges and restarts, the answers are those of a fresh index.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <random>

#include "workspace/tree.h"

namespace lode::workspace {
namespace {

namespace fs = std::filesystem;

class Model {
 public:
  Model(unsigned seed, bool watches) : random_(seed), watches_(watches) {
    // Enough files that small changes go into a catalog of recent ones.
    for (int i = 0; i < 150; ++i) tree_.write(fmt::format("still/{}.txt", i), fmt::format("still {}\n", i));
    restart();
  }

  void step() {
    for (size_t edits = 1 + below(3); edits > 0; --edits) edit();
    const size_t choice = below(12);
    if (choice == 0) restart();
    if (choice == 1 || choice == 2) lock_ = {};
    if (choice == 1) tree_.open()->build();
    if (choice == 2) watches_ ? workspace_->tend() : workspace_->build();
    if (choice == 3) hits(*tree_.open(), "alpha", {.paths = {folder()}});
    if (choice == 4)
      lock_ = lock_ ? Descriptor() : tree_.index_folder().lock(index::Folder::Lock::Files, true);
    if (choice < 4 || choice > 7) compare({"*", "alpha", "\"beta ;\" -gamma"});
  }

  void finish() {
    compare({"*", "defs:f*"});
    lock_ = {};
    tree_.open()->build();
    EXPECT_LE(tree_.index_files().size(), 20U);
  }

 private:
  size_t below(size_t limit) { return random_() % limit; }
  std::string folder() { return std::vector<std::string>{"a", "a/b", "a-b", "c"}[below(4)]; }
  std::string file() { return fmt::format("{}/{}.c", folder(), below(5)); }

  std::string text() {
    constexpr const char* kWords[] = {"alpha", "beta", "gamma", "delta"};
    std::string bytes;
    for (size_t lines = below(4); lines > 0; --lines)
      bytes += fmt::format("int f{}() {{\n  return {};\n}}\n", below(9), kWords[below(4)]);
    return below(15) == 0 ? bytes + '\0' : bytes;
  }

  void edit() {
    std::error_code ignored;
    const std::string path = tree_.path(file());
    switch (below(10)) {
      case 0:
        fs::remove(path, ignored);
        break;
      case 1:
        fs::rename(path, tree_.path(file()), ignored);
        break;
      case 2:
        below(3) == 0 ? void(fs::remove_all(tree_.path(folder())))
                      : fs::rename(tree_.path(folder()), tree_.path(folder()), ignored);
        break;
      case 3:
        tree_.write(".ignore", below(2) == 0 ? "" : fmt::format("/{}\n{}.c\n", folder(), below(5)));
        break;
      default:
        tree_.write(file(), text());
    }
  }

  void restart() {
    workspace_ = tree_.open();
    if (watches_) workspace_->watch();
  }

  void compare(const std::vector<std::string>& queries) {
    const auto fresh = tree_.fresh();
    for (const std::string& query : queries)
      EXPECT_EQ(hits(*workspace_, query), hits(*fresh, query)) << query;
  }

  std::mt19937 random_;
  bool watches_;
  Tree tree_;
  std::unique_ptr<Workspace> workspace_;
  Descriptor lock_;  // as if another writer were at work
};

TEST(Model, AnswersEqualThoseOfAFreshIndex) {
  const char* wanted = std::getenv("LODE_TEST_SEEDS");
  for (int seed = 1; seed <= (wanted != nullptr ? std::stoi(wanted) : 2); ++seed) {
    Model model(seed, seed % 2 == 0);
    for (int step = 0; step < 60 && !HasFailure(); ++step) {
      SCOPED_TRACE(fmt::format("seed {}, step {}", seed, step));
      model.step();
    }
    model.finish();
  }
}

}  // namespace
}  // namespace lode::workspace
