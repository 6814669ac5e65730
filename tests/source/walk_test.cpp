#include "source/walk.h"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include <algorithm>
#include <filesystem>
#include <mutex>
#include <random>

#include "source/path.h"
#include "source/scan.h"
#include "source/work_tree.h"
#include "support/repository.h"

namespace lode::source {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using Paths = std::vector<std::string>;

class Walk : public ::testing::Test, public testing::Repository {
 protected:
  void touch(const Paths& paths) {
    for (const std::string& name : paths) write(name, "x\n");
  }
  void link(const std::string& name, const std::string& target) {
    std::filesystem::create_symlink(target, path(name));
  }

  // Each entry as "path", or "path KIND note".
  Paths described(const Paths& paths = {""}, const WalkRules& rules = {}) {
    constexpr const char* kKinds[] = {"", " link", " special", " unreadable", " vcs", " ignored"};
    Paths lines;
    for (const Entry& entry : walk(root(), paths, rules))
      lines.push_back(entry.path + kKinds[static_cast<int>(entry.kind)] + (entry.note.empty() ? "" : " ") +
                      entry.note);
    return lines;
  }

  Paths files(const std::string& below = "") {
    Paths kept;
    for (const Entry& entry : walk(path(below), {""}, {}))
      if (entry.kind == EntryKind::File) kept.push_back(entry.path);
    return kept;
  }

  Paths files_by_git() {
    const std::string out = git({"ls-files", "-z", "--cached", "--others", "--exclude-standard"});
    Paths kept;
    for (std::string_view rest = out; !rest.empty();) kept.emplace_back(take_until(rest, '\0'));
    std::ranges::sort(kept);
    return kept;
  }

  Paths scanned(ScanOptions options = {}) {
    std::mutex mutex;
    Paths found;
    const auto add = [&](std::string text) {
      const std::scoped_lock lock(mutex);
      found.push_back(std::move(text));
    };
    options.on_error = [&](std::string_view name, std::string_view) { add(std::string(name) + " failed"); };
    scan(root(), options, [&](const ScannedFile& file, size_t) {
      EXPECT_TRUE(file.open());
      add(std::string(file.path));
    });
    std::ranges::sort(found);
    return found;
  }
};

TEST_F(Walk, ListsEveryKindInByteOrder) {
  touch({"a/b", "a.c", "a0", ".dot", ".hg/store", "new\nline", "\xFF"});
  link("to", "a");
  mkfifo(path("pipe").c_str(), 0600);
  EXPECT_THAT(described(), ElementsAre(".dot", ".hg/ vcs", "a.c", "a/b", "a0", "new\nline", "pipe special",
                                       "to link a", "\xFF"));
  EXPECT_EQ(walk(root(), {"a.c"}, {}).at(0).stamp.size, 2);
}

TEST_F(Walk, GivesPathsWhatTheWholeWalkWould) {
  touch({"a/b/c", "a/d", "a.c", "out/x", "z"});
  write(".ignore", "out\n");
  link("to", "a");
  EXPECT_THAT(described({"a/b/", "a.c", "a/b/c", "a.c"}), ElementsAre("a.c", "a/b/c"));
  EXPECT_THAT(described({"out", "out/x"}), ElementsAre("out/ ignored named by .ignore"));
  EXPECT_THAT(described({"out/x", "to/d", "gone", "z/below", "../tree/z"}), IsEmpty());
}

TEST_F(Walk, HeedsGitignoreOnlyInAWorkTree) {
  touch({"a.o", "b.o", "out/kept", "out/made"});
  write(".gitignore", "*.o\r\nout/\r\n");
  EXPECT_THAT(files(), ElementsAre(".gitignore", "a.o", "b.o", "out/kept", "out/made"));
  init();
  git({"add", "-f", "a.o", "out/kept"});
  EXPECT_THAT(described(), ElementsAre(".git/ vcs", ".gitignore", "a.o", "b.o ignored named by .gitignore",
                                       "out/kept", "out/made ignored named by .gitignore"));
  EXPECT_THAT(described({"out", "a.o"}, {.no_ignore = true, .excludes = {"kept"}}),
              ElementsAre("a.o", "out/kept ignored named by --exclude", "out/made"));
}

TEST_F(Walk, LetsIgnoreFilesOverruleGit) {
  init();
  touch({"sub/a.o", "sub/b.o", "sub/tracked"});
  write(".gitignore", "*.o");
  write(".ignore", "!a.o\n/sub/tracked");
  git({"add", "sub/tracked"});
  EXPECT_THAT(files("sub"), ElementsAre("a.o"));
}

TEST_F(Walk, ReadsEveryFormOfIndex) {
  touch({"a.o", "b.o", "c.o", "d/e.o", "d/f.o", "d/long-name.o"});
  write(".gitignore", "*.o");
  git({"init", "--object-format=sha256"});
  git({"add", "-f", "a.o", "d"});
  for (const Paths& command : std::vector<Paths>{{"add", "-fN", "b.o"},
                                                 {"update-index", "--index-version=4"},
                                                 {"config", "splitIndex.maxPercentChange", "100"},
                                                 {"update-index", "--split-index"},
                                                 {"rm", "--cached", "d/f.o"},
                                                 {"add", "-f", "c.o"}}) {
    git(command);
    EXPECT_EQ(files(), files_by_git()) << command.back();
  }
  write(".git/index", "DIRC damaged");
  EXPECT_EQ(files().size(), 7);
}

TEST_F(Walk, ReadsALargeIndex) {
  init();
  write(".gitignore", "*");
  for (int i = 0; i < 700; ++i) write(std::string(240, 'x') + std::to_string(i), "");
  git({"add", "-f", "."});
  touch({"untracked"});
  EXPECT_EQ(files().size(), 701);
}

TEST_F(Walk, ReadsGitsOtherListsOfPatterns) {
  init();
  touch({"a", "b", "c", "D"});
  write(".git/info/exclude", "a");
  write("../home/.config/git/ignore", "b");
  EXPECT_THAT(files(), ElementsAre("D", "c"));
  write("../home/my list", "c\nd");
  write("../home/more", "[Core] ; note\n\tExcludesFile = \"~/my list\" # note\n ignoreCase\n");
  write("../home/.gitconfig", "[includeIf \"gitdir:tree/\"]\npath=more\n[includeIf \"gitdir:no/\"]\npath=no");
  write("../home/no", "[core]\nexcludesFile=/none");
  EXPECT_THAT(files(), ElementsAre("b"));
  EXPECT_EQ(files(), files_by_git());
}

TEST_F(Walk, GivesEachWorkTreeItsOwnRules) {
  init();
  write(".gitignore", "*.o");
  touch({"kept.o"});
  git({"add", "-f", "."});
  commit("first");
  git({"worktree", "add", "linked"});
  git({"init", "nested"});
  write(".git/info/exclude", "*.tmp");
  touch({"linked/a.o", "linked/a.tmp", "nested/a.o", "nested/a.tmp"});
  EXPECT_THAT(files("linked"), ElementsAre(".gitignore", "kept.o"));
  EXPECT_THAT(described({"nested"}), ElementsAre("nested/.git/ vcs", "nested/a.o", "nested/a.tmp"));
  write("linked/deep/x", "");
  EXPECT_EQ(find_work_tree(path("linked/deep"))->top, path("linked"));
  EXPECT_EQ(find_work_tree(path("linked"))->common_dir, path(".git"));
  EXPECT_FALSE(find_work_tree(home()));
}

TEST_F(Walk, AgreesWithGitOnGeneratedRules) {
  init();
  std::mt19937 random(1);
  const auto pick = [&](const Paths& choices) { return choices[random() % choices.size()]; };
  const Paths folders{"", "a/", "b/", "a/b/", "a/ab/", "b/a/b/"};
  for (const std::string& name : folders) touch({name + "x.c", name + "ba", name + "[a] ", name + "!"});
  git({"add", "a/b/ba", "b/x.c"});
  const Paths parts{"a",        "b",   "*", "**", "?", "?a", "[ab]", "[!a]*", "*.c", "[[:alpha:]].?",
                    "\\[a]\\ ", "\\!", "[a"};
  for (int round = 0; round < 60; ++round) {
    std::string all;
    for (const std::string& name : {folders[0], folders[1], folders[2]}) {
      std::string text;
      for (int line = random() % 4; line > 0; --line) {
        text += pick({"", "", "!"}) + pick({"", "", "/"}) + pick(parts);
        while (random() % 3 == 0) text += '/' + pick(parts);
        text += pick({"\n", "/\n", "  \n"});
      }
      write(name + ".gitignore", text);
      all.append(name).append(":\n").append(text);
    }
    ASSERT_EQ(files(), files_by_git()) << all;
    ASSERT_EQ(scanned(), files()) << all;
  }
}

TEST_F(Walk, ScanFollowsLinksButNotLoops) {
  touch({"a/x"});
  link("a/up", "..");
  link("b", "a");
  link("broken", "nowhere");
  EXPECT_THAT(scanned(), ElementsAre("a/x"));
  EXPECT_THAT(scanned({.follow_links = true}),
              ElementsAre("a/up failed", "a/x", "b/up failed", "b/x", "broken failed"));
}

TEST_F(Walk, ScanPrunes) {
  touch({"a/b/c", "a/d", "a.c", "skip/x", "z.o"});
  write(".ignore", "*.o");
  const auto choose = [](std::string_view name, bool) {
    return name == "skip" ? Choice::Skip : name == "z.o" ? Choice::Take : Choice::ByRules;
  };
  EXPECT_THAT(scanned({.max_depth = 2, .choose = choose}), ElementsAre(".ignore", "a.c", "a/d", "z.o"));
  EXPECT_THROW(scan(root(), {}, [](const ScannedFile&, size_t) { throw std::out_of_range("enough"); }),
               std::out_of_range);
}

}  // namespace
}  // namespace lode::source
