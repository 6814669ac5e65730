#include "history/history.h"

#include <gmock/gmock.h>

#include <filesystem>
#include <random>

#include "source/path.h"
#include "support/repository.h"

namespace lode::history {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using Lines = std::vector<std::string>;

constexpr const char* kProgram = "int main() {\n  start();\n  work();\n  finish();\n}\n";

class Histories : public ::testing::Test, public testing::Repository {
 protected:
  Histories() { init(); }

  void open(const std::string& below = ".") {
    history_ = History::open(find_placements(path(below), {}).at(0), {.file = file_});
    head_ = history_->find("").value_or(0);
  }

  // Each entry's summary and tags.
  Lines log(const std::string& name, const LogOptions& options = {}) const {
    Lines lines;
    for (const LogEntry& entry : history_->log(name, head_, options).entries) {
      lines.emplace_back(entry.commit.summary());
      for (const std::string_view tag : entry.tags) lines.back().append(" ").append(tag);
    }
    return lines;
  }

  Lines by_git(Lines arguments) const {
    arguments.insert(arguments.begin(), {"log", "--format=%s"});
    return testing::Outcome{.out = git(arguments)}.lines();
  }

  Lines summaries(const std::vector<BlameSpan>& spans) const {
    Lines lines;
    for (const BlameSpan& span : spans)
      lines.insert(lines.end(), span.count,
                   span.commit ? std::string(history_->commit(*span.commit).summary()) : "-");
    return lines;
  }

  void add_move_and_edit() {
    write("main.c", kProgram);
    first_ = commit("add");
    fs::create_directory(path("src"));
    git({"mv", "main.c", "src/main.c"});
    commit("move");
    write("src/main.c", std::string(kProgram) + "// more\n");
    commit("edit\n\nThe reason.");
  }

  const std::string file_ = home() + "/history";
  std::shared_ptr<const History> history_;
  CommitNumber head_ = 0;
  std::string first_;
};

TEST_F(Histories, FollowARename) {
  add_move_and_edit();
  open();
  EXPECT_THAT(log("src/main.c"), ElementsAre("edit", "move", "add"));
  EXPECT_THAT(log("src"), ElementsAre("edit", "move"));
  EXPECT_THAT(history_->changes(1), ElementsAre(Change{ChangeKind::Renamed, "src/main.c", "main.c"}));
  const auto spans = history_->blame("src/main.c", head_);
  EXPECT_THAT(summaries(spans), ElementsAre("add", "add", "add", "add", "add", "edit"));
  EXPECT_EQ(history_->read(spans[0].path, *spans[0].commit), kProgram);
}

TEST_F(Histories, ShowAnOldRevision) {
  add_move_and_edit();
  open();
  const CommitNumber first = history_->find(first_.substr(0, 7)).value();
  EXPECT_EQ(history_->read("main.c", first), kProgram);
  EXPECT_EQ(summaries(history_->blame("main.c", first)), Lines(5, "add"));
  EXPECT_EQ(history_->log("main.c", first).total, 1);
  EXPECT_FALSE(history_->read("src/main.c", first));
  EXPECT_EQ(history_->list("src", head_).at(0).path, "src/main.c");
  for (const char* revision : {"--output=x", "HEAD:main.c", "ffffffff", "a"})
    EXPECT_FALSE(history_->find(revision));
}

TEST_F(Histories, BlameUncommittedEdits) {
  add_move_and_edit();
  open();
  EXPECT_THAT(summaries(history_->blame_edited("src/main.c", head_, "new\r\n  work();\r\n// more\r\n")),
              ElementsAre("-", "add", "edit"));
}

TEST_F(Histories, PageWithTags) {
  add_move_and_edit();
  git({"tag", "-am", "release", "v1", "HEAD~"});
  commit("unrelated");
  git({"tag", "v2"});
  open();
  EXPECT_THAT(log("src/main.c"), ElementsAre("edit v2", "move v1", "add"));
  EXPECT_THAT(log("src/main.c", {.start = 1, .count = 1}), ElementsAre("move v1"));
  EXPECT_EQ(history_->log("src/main.c", head_, {.start = 9}).total, 3);
  EXPECT_EQ(history_->commit(history_->find("v1").value()).summary(), "move");
}

TEST_F(Histories, FollowACopyOnRequest) {
  write("a.c", kProgram);
  commit("add");
  write("b.c", kProgram);
  commit("copy");
  open();
  EXPECT_EQ(log("b.c"), by_git({"--follow", "b.c"}));
  EXPECT_THAT(log("b.c", {.follow_copies = false}), ElementsAre("copy"));
}

TEST_F(Histories, TakeOddNamesLiterally) {
  const Lines names{"-p", "*", ":(top)x", "new\nline \"é\"", "back\\slash"};
  for (const std::string& name : names) write(name, name + '\n');
  commit("odd");
  open();
  for (const std::string& name : names) {
    EXPECT_THAT(log(name), ElementsAre("odd"));
    EXPECT_EQ(history_->read(name, head_), name + '\n');
    EXPECT_EQ(history_->blame(name, head_).at(0).path, name);
  }
}

TEST_F(Histories, ShowNothingOutsideTheRoot) {
  write("secret", "1");
  add_move_and_edit();
  open("src");
  EXPECT_THAT(log("main.c"), ElementsAre("edit", "move"));
  EXPECT_THAT(history_->changes(0), IsEmpty());
  EXPECT_THAT(history_->changes(1), ElementsAre(Change{ChangeKind::Added, "main.c", "main.c"}));
  EXPECT_EQ(history_->blame("main.c", head_).at(0).path, "main.c");
  EXPECT_FALSE(history_->read("../secret", head_));
  EXPECT_THAT(history_->paths_holding({true, false, false}, head_), IsEmpty());
}

TEST_F(Histories, VeilNoMergeThatChangesWhatIsShown) {
  write("open/a", "1");
  commit("begin");
  git({"switch", "-c", "side"});
  write("open/a", "2");
  commit("try");
  git({"switch", "main"});
  git({"merge", "--no-ff", "--no-commit", "--strategy=ours", "side"});
  commit("drop");
  write("secret/b", "");
  const std::string secret = commit("secret");
  open();
  history_ =
      history_->seen_with({.placement = history_->placement(), .clearance = Clearance{{"open", true}}});
  head_ = history_->find("main").value();
  EXPECT_EQ(history_->read("open/a", head_), "1");
  EXPECT_THAT(log("open"), ElementsAre("try", "begin"));
  EXPECT_EQ(history_->commit(head_).summary(), "drop");
  EXPECT_FALSE(history_->find(secret));
}

TEST_F(Histories, BlameNoVeiledMerge) {
  write("open/a", "1\n");
  commit("begin");
  git({"switch", "-c", "side"});
  write("secret/b", "");
  commit("secret");
  git({"switch", "main"});
  git({"merge", "--no-ff", "--no-commit", "side"});
  write("open/a", "1\n2\n");
  const std::string merge = commit("merge");
  git({"mv", "open/a", "open/b"});
  commit("next");
  write("open/c", "");
  commit("last");
  open();
  EXPECT_THAT(summaries(history_->blame("open/b", head_)), ElementsAre("begin", "merge"));
  history_ =
      history_->seen_with({.placement = history_->placement(), .clearance = Clearance{{"open", true}}});
  EXPECT_FALSE(history_->find(merge));
  EXPECT_THAT(summaries(history_->blame("open/b", head_)), ElementsAre("begin", "next"));
  EXPECT_EQ(history_->blame("open/b", head_).at(1).path, "open/b");
}

TEST_F(Histories, BlameNothingBeforeAMoveOutOfAnOmittedPath) {
  add_move_and_edit();
  open();
  history_ = history_->seen_with(
      {.placement = history_->placement(),
       .omits = [](std::string_view name, bool /*is_folder*/) { return name == "main.c"; }});
  EXPECT_THAT(log("src/main.c"), ElementsAre("edit", "move"));
  EXPECT_THAT(summaries(history_->blame("src/main.c", head_)),
              ElementsAre("move", "move", "move", "move", "move", "edit"));
}

TEST_F(Histories, KeepUpWithNewAndRewrittenCommits) {
  open();
  EXPECT_FALSE(history_->find("HEAD"));
  add_move_and_edit();
  EXPECT_FALSE(history_->is_current());
  open();
  EXPECT_TRUE(history_->is_current());
  const std::string dropped = git({"rev-parse", "HEAD"});
  git({"commit", "--amend", "-m", "amended"});
  git({"reflog", "expire", "--expire=now", "--all"});
  git({"prune"});
  open();
  EXPECT_THAT(log("src/main.c"), ElementsAre("amended", "move", "add"));
  EXPECT_FALSE(history_->find(dropped));
}

TEST_F(Histories, RebuildADamagedFile) {
  add_move_and_edit();
  open();
  const std::string sound = read_file(file_);
  ASSERT_TRUE(CommitTable::load(file_));
  for (size_t at = 0; at < sound.size(); at += 3) {
    std::string altered = sound;
    altered[at] ^= 1;
    for (const std::string& bytes : {altered, sound.substr(0, at)}) {
      fs::remove(file_);
      write("../home/history", bytes);
      ASSERT_FALSE(CommitTable::load(file_)) << at;
    }
  }
  open();
  EXPECT_EQ(read_file(file_), sound);
}

TEST_F(Histories, NoticeDamageWhileInUse) {
  add_move_and_edit();
  open();
  EXPECT_TRUE(history_->is_intact());
  fs::resize_file(file_, 0);
  EXPECT_EQ(history_->commit(head_).message, "");
  EXPECT_FALSE(history_->is_intact());
  open();
  EXPECT_THAT(log("src/main.c"), ElementsAre("edit", "move", "add"));
}

TEST_F(Histories, WriteALargeFileOnlyNowAndThen) {
  const auto grow = [&](int first, int count) {
    std::string script;
    for (int i = first; i < first + count; ++i) {
      script += "commit refs/heads/main\ncommitter A <a@b> 1 +0000\ndata <<.\n" + std::to_string(i) + "\n.\n";
      if (i == first && i > 0) script += "from refs/heads/main^0\n";
      script += "M 644 inline file" + std::to_string(i) + "\ndata 0\n";
    }
    source::Repository::at(root()).value().run({"fast-import", "--quiet"}, {script});
    open();
    return CommitTable::load(file_).value().size();
  };
  EXPECT_EQ(grow(0, 600), 600);
  EXPECT_EQ(grow(600, 2), 600);
  EXPECT_THAT(log("", {.count = 3}), ElementsAre("601", "600", "599"));
  EXPECT_EQ(grow(602, 1), 603);
  for (CommitNumber number = 0; number <= head_; ++number) {
    EXPECT_EQ(history_->find(history_->commit(number).id), number);
    EXPECT_THAT(log("file" + std::to_string(number), {.follow_copies = false}),
                ElementsAre(std::to_string(number)));
  }
}

TEST_F(Histories, StopABlameThatNobodyWaitsFor) {
  add_move_and_edit();
  open();
  std::stop_source asker;
  asker.request_stop();
  const auto stopped = history_->seen_with({.placement = history_->placement(), .stop = asker.get_token()});
  EXPECT_THROW(stopped->blame("src/main.c", head_), Cancelled);
  EXPECT_EQ(summaries(history_->blame("src/main.c", head_)).back(), "edit");
}

TEST_F(Histories, ReadShallowPartialAndBareClonesAndWorkTrees) {
  add_move_and_edit();
  git({"config", "uploadpack.allowFilter", "true"});
  git({"clone", "--depth=1", "file://" + root(), "shallow"});
  git({"clone", "--bare", "--filter=blob:none", "file://" + root(), "partial"});
  git({"worktree", "add", "linked"});
  open("shallow");
  EXPECT_THAT(log("src/main.c"), ElementsAre("edit"));
  EXPECT_EQ(summaries(history_->blame("src/main.c", head_)), Lines(6, "edit"));
  git({"-C", "shallow", "fetch", "--unshallow"});
  for (const char* clone : {"shallow", "partial", "linked"}) {
    open(clone);
    EXPECT_THAT(log("src/main.c"), ElementsAre("edit", "move", "add")) << clone;
  }
}

TEST_F(Histories, GiveASubmoduleItsOwn) {
  add_move_and_edit();
  git({"-c", "protocol.file.allow=always", "submodule", "add", root(), "lib/sub"});
  commit("submodule");
  const auto placements = find_placements(root(), {".git/", "lib/sub/.git"});
  ASSERT_EQ(placements.size(), 2);
  history_ = History::open(placements[0], {});
  head_ = history_->find("HEAD").value();
  EXPECT_THAT(log("lib/sub/src/main.c"), ElementsAre("edit", "move", "add"));
  EXPECT_EQ(history_->blame("lib/sub/src/main.c", head_).at(0).path, "lib/sub/main.c");
}

TEST_F(Histories, BelieveNoPointerOutOfTheTree) {
  add_move_and_edit();
  const std::string projects = home() + "/projects";
  git({"worktree", "add", projects + "/linked"});
  write("../home/projects/unpacked/.git", "gitdir: " + path(".git"));
  const auto placements = find_placements(projects, {"linked/.git", "unpacked/.git"});
  ASSERT_EQ(placements.size(), 1);
  EXPECT_EQ(placements[0].folder, "linked");
}

TEST_F(Histories, RunNothingThatTheRepositoryNames) {
  add_move_and_edit();
  write("src/other.c", "other\n");
  commit("other");
  const std::string command = "touch " + home() + "/ran; cat";
  write(".git/info/attributes", "* diff=x filter=x");
  for (const char* key : {"core.fsmonitor", "core.pager", "diff.external", "diff.x.textconv",
                          "diff.x.command", "filter.x.clean", "filter.x.smudge", "blame.ignoreRevsFile"})
    git({"config", key, command});
  open();
  EXPECT_THAT(log("src/other.c"), ElementsAre("other"));
  EXPECT_THAT(summaries(history_->blame_edited("src/other.c", head_, "other\nnew\n")),
              ElementsAre("other", "-"));
  EXPECT_FALSE(fs::exists(home() + "/ran"));
}

TEST_F(Histories, GiveTextToSearch) {
  add_move_and_edit();
  open();
  std::string text;
  history_->searchable_text(head_, text);
  EXPECT_THAT(text, ::testing::EndsWith("\n2023-11-14\nAuthor\nauthor@example.com\nedit\n\nThe reason.\n"));
}

TEST_F(Histories, AgreeWithGitAcrossMerges) {
  std::mt19937 random(3);
  const Lines names{"a", "b", "c", "d/e", "d/f", "d/g"};
  fs::create_directory(path("d"));
  write("d/keep", "");
  commit("root");
  git({"branch", "side"});
  bool on_side = false;
  for (int step = 0; step < 40; ++step) {
    const std::string &name = names[random() % names.size()], &other = names[random() % names.size()];
    const std::string label = std::to_string(step);
    if (step % 4 == 0) git({"checkout", (on_side = !on_side) ? "side" : "main"});
    if (step % 9 == 8) {
      run({"git", "merge", "--no-ff", "--no-commit", "-Xours", on_side ? "main" : "side"});
    } else if (!fs::exists(path(name))) {
      write(name, std::string(60, static_cast<char>('A' + step)) + '\n');
    } else if (!fs::exists(path(other))) {
      fs::rename(path(name), path(other));
    } else {
      write(name, read_file(path(name)) + label + '\n');
    }
    commit(label);
    if (step % 10 == 9) open();
  }
  EXPECT_EQ(log(""), by_git({}));
  EXPECT_EQ(log("d"), by_git({"--full-history", "--no-merges", "d"}));
  for (const std::string& name : names) EXPECT_EQ(log(name), by_git({"--follow", "--", name})) << name;

  for (CommitNumber number = 0; number < history_->commit_count(); ++number) {
    CommitSet one(history_->commit_count());
    one[number] = true;
    Lines expected;
    for (const std::string name : {"a", "b", "c", "d/e", "d/f", "d/g", "d/keep"})
      if (!log(name, {.follow_copies = false, .only = &one}).empty()) expected.push_back(name);
    EXPECT_EQ(history_->paths_holding(one, head_), expected);
  }
}

}  // namespace
}  // namespace lode::history
