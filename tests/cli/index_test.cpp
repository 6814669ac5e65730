// Roots, stores, settings and `lode status`, as a user meets them.

#include <gmock/gmock.h>
#include <sys/stat.h>

#include <filesystem>

#include "base/process.h"
#include "support/repository.h"

namespace lode {
namespace {

using ::testing::HasSubstr;
namespace fs = std::filesystem;

class Index : public ::testing::Test, public testing::Repository {
 protected:
  Index() {
    write("a.c", "int needle;\n");
    write("sub/b.c", "int needle = 1;\n");
  }

  std::string files(const std::string& query = "needle") const { return lode({"search", "-l", query}).out; }
  bool keeps_anything() const { return fs::exists(home() + "/.cache/lode"); }
};

TEST_F(Index, IsBuiltByTheFirstSearchInAWorkTree) {
  init();
  folder = "sub";
  const testing::Outcome first = lode({"search", "needle"});
  EXPECT_EQ(first.out, "b.c:1:int needle = 1;\n");
  EXPECT_EQ(first.err, "lode: indexing " + root() + "\n");
  const testing::Outcome second = lode({"search", "-l", "needle", ".."});
  EXPECT_EQ(second.out + second.err, "../a.c\nb.c\n");
  EXPECT_EQ(fs::status(home() + "/.cache/lode").permissions(), fs::perms::owner_all);
  EXPECT_EQ(git({"status", "--porcelain", "--ignored"}), "?? a.c\n?? sub/");
}

TEST_F(Index, IsNotKeptElsewhere) {
  const testing::Outcome outcome = lode({"search", "defs:needle"});
  EXPECT_EQ(outcome.out, "a.c:1:int needle;\nsub/b.c:1:int needle = 1;\n");
  EXPECT_THAT(outcome.err, HasSubstr("`lode index .`"));
  EXPECT_EQ(lode({"search", "-l", "path:sub needle", "sub", "sub/b.c"}).out, "sub/b.c\n");
  EXPECT_FALSE(keeps_anything());
  EXPECT_EQ(lode({"status"}).status, 1);
}

TEST_F(Index, IsNotBuiltForAHomeFolderThatIsAWorkTree) {
  init();
  environment["HOME"] = root();
  EXPECT_EQ(files(), "a.c\nsub/b.c\n");
  EXPECT_FALSE(fs::exists(path(".cache")));
}

TEST_F(Index, LeavesOutItsOwnStore) {
  environment["LODE_INDEX"] = path("sub/store");
  lode({"index"});
  lode({"index"});
  EXPECT_EQ(files("*"), "a.c\nsub/b.c\n");
}

TEST_F(Index, DoesNotHideANamedPath) {
  write(".ignore", "sub\n");
  write("../home/outside.c", "needle\n");
  lode({"index"});
  EXPECT_EQ(files(), "a.c\n");
  EXPECT_EQ(lode({"search", "-l", "needle", "sub", "../home/outside.c"}).out, "../home/outside.c\nsub/b.c\n");
  EXPECT_EQ(lode({"search", "-l", "needle", "sub/b.c"}).out, "sub/b.c\n");
  folder = "sub";
  EXPECT_EQ(files(), "b.c\n");
}

TEST_F(Index, RemembersItsOptions) {
  write(".ignore", "a.c\n");
  lode({"index", "--no-ignore", "--exclude", "sub", "--no-defs"});
  write("sub/c.c", "needle\n");
  lode({"index"});
  EXPECT_EQ(files(), "a.c\n");
  const testing::Outcome definitions = lode({"search", "defs:needle"});
  EXPECT_EQ(definitions.status, 2);
  EXPECT_THAT(definitions.err, HasSubstr("`lode index --defs`"));
  lode({"index", "--ignore", "--no-exclude", "--defs"});
  EXPECT_EQ(files("defs:needle"), "sub/b.c\n");
}

TEST_F(Index, SaysWhenNearlyEverythingIsIgnored) {
  write(".ignore", "*\n");
  EXPECT_THAT(lode({"index"}).err, HasSubstr("ignore rules leave out nearly everything"));
  EXPECT_THAT(lode({"search", "needle"}).err, HasSubstr("ignore rules leave out nearly everything"));
}

TEST_F(Index, ListsWhatItSkips) {
  init();
  write(".gitignore", "sub\n");
  write("image", std::string(4, '\0'));
  fs::create_symlink("a.c", path("link"));
  mkfifo(path("fifo").c_str(), 0600);
  lode({"index"});
  EXPECT_THAT(lode({"status", "--skipped"}).lines(),
              ::testing::ElementsAre(".git/: version control", "fifo: not a regular file",
                                     "image: found by path only: it has a NUL byte",
                                     "link: a link to a.c, not followed", HasSubstr("sub/: ignored: ")));
  EXPECT_THAT(
      lode({"status", "--verify"}).out,
      ::testing::AllOf(HasSubstr("2 files, 2 lines, 16 B\nskipped      5\n"), HasSubstr("all correct")));
}

TEST_F(Index, WorksWithoutCtags) {
  write("c.ll", "define void @needle() {\n  ret void\n}\n");
  environment["PATH"] = "/nowhere";
  EXPECT_EQ(lode({"index"}).status, 0);
  EXPECT_EQ(files(), "a.c\nc.ll\nsub/b.c\n");
  const testing::Outcome outcome = lode({"search", "-l", "defs:needle"});
  EXPECT_EQ(outcome.out, "c.ll\n");
  EXPECT_THAT(outcome.err, HasSubstr("universal-ctags"));
}

TEST_F(Index, LosesOnlyTheFileThatCtagsDiesOn) {
  write("bad.py", "def needle(): poison\n");
  // It passes requests on to ctags, but dies at one whose text is poisoned.
  write("../home/ctags", R"(#!/bin/bash
[[ $* == *--filter* ]] || exec )" +
                             find_program("ctags") + R"( "$@"
while IFS= read -r line; do /bin/grep -qs poison -- "$line" && exit; echo "$line"; done | )" +
                             find_program("ctags") + " \"$@\"\n");
  fs::permissions(home() + "/ctags", fs::perms::owner_all);
  environment["LODE_CTAGS"] = home() + "/ctags";
  lode({"index"});
  EXPECT_EQ(files("defs:needle"), "a.c\nsub/b.c\n");
  EXPECT_THAT(lode({"status", "--skipped"}).out, ::testing::StartsWith("bad.py: no definitions: ctags "));
}

TEST_F(Index, IsListedAndPrunedOnceItsTreeIsGone) {
  lode({"index", "sub"});
  lode({"index", "."});
  fs::remove_all(path("sub"));
  EXPECT_THAT(lode({"status", "--all"}).out, HasSubstr(path("sub") + "  (gone)\n"));
  EXPECT_THAT(lode({"status", "--prune"}).out, ::testing::StartsWith("removed the index of " + path("sub")));
  EXPECT_THAT(lode({"status", "--all"}).lines(), ::testing::ElementsAre(::testing::EndsWith(root())));
}

TEST_F(Index, FollowsTheSettings) {
  write("table.inc", "int caf\xE9; // needle\n");
  lode({"index"});
  EXPECT_EQ(files("café OR refs:needle path:inc"), "table.inc\n");
  write("../home/.config/lode/config.toml",
        "[languages]\n\".inc\" = \"c\"\n[encodings]\n\"*.inc\" = \"latin1\"\n");
  EXPECT_EQ(files("refs:needle path:inc"), "");
  EXPECT_EQ(lode({"search", "café type:c"}).out, "table.inc:1:int café; // needle\n");
}

TEST_F(Index, NamesTheLineOfAMistakeInTheSettings) {
  for (const char* text : {"\n[colours]\n", "[languages]\n\".x\" = \"klingon\"\n",
                           "[encodings]\n\"*\" = \"nope\"\n", "\n= 1\n"}) {
    write("config.toml", text);
    EXPECT_THAT(lode({"search", "--config", "config.toml", "a"}).err,
                ::testing::StartsWith("lode: config.toml:2: "))
        << text;
  }
}

}  // namespace
}  // namespace lode
