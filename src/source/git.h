#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "base/process.h"
#include "source/text_reader.h"

namespace lode::source {

// How to start git so that a repository cannot make it run a command: no hooks, fsmonitor, pager or
// transport (which a partial clone would use to fetch). Commands that show diffs or commits must add
// --no-ext-diff, --no-textconv and --no-show-signature. An empty `git_dir` is no repository.
ProcessSpec git_command(const std::string& git_dir, const std::vector<std::string>& arguments);

struct GitCall {
  std::string_view input;
  std::stop_token stop;
  Deadline deadline = kNoDeadline;
  int worst_status = 0;  // that is not a failure
};

// Its output. Throws Error with git's message, TimedOut or Cancelled.
std::string run_git(const ProcessSpec& command, const GitCall& call = {});

// Whether it is a whole object id, in hexadecimal.
bool is_object_id(std::string_view text);

struct Ref {
  std::string name;  // "main", "v1.2"
  std::string commit;
  bool is_tag = false;

  bool operator==(const Ref&) const = default;
};

struct TreeEntry {
  enum class Kind : uint8_t { File, Link, Folder, Submodule };

  std::string path;  // from the top of the repository
  Kind kind = Kind::File;
  std::string id;
  uint64_t size = 0;    // of a file, or of a link's target; 0 if a partial clone lacks it
  std::string git_dir;  // of a submodule that is at hand
};

// What a commit's .gitmodules says.
struct Submodule {
  std::string path, url;
  std::string clone_folder, mirror_folder;  // where git would keep its repository, and where mirror() would
};

// A repository, bare or not, read through the git program. Any thread may use it. Calls throw Error.
// Commits are given by their whole ids; paths are never read as options or patterns.
class Repository {
 public:
  explicit Repository(std::string git_dir) : git_dir_(std::move(git_dir)) {}

  // The repository that is `folder`, or whose work tree has that top.
  static std::optional<Repository> at(const std::string& folder);

  const std::string& git_dir() const { return git_dir_; }
  std::string run(const std::vector<std::string>& arguments, const GitCall& call = {}) const;

  // HEAD, whose name is "HEAD" if it is on no branch. Nothing before the first commit.
  std::optional<Ref> head() const;
  // That; or the first ref, if HEAD names a branch that was never pushed.
  std::optional<Ref> default_ref() const;

  // The branches and then the tags, each by name, whose whole names match a glob: "release/*", "v6.*", "**".
  // They are those in heads/ and tags/ of `space`.
  std::vector<Ref> refs(const std::vector<std::string>& globs = {"**"},
                        const std::string& space = "refs/") const;

  // Changes when those or HEAD do, and takes no process to find. Nothing if they have only just changed.
  std::optional<uint64_t> refs_stamp() const;

  // Changes when another commit of a submodule may be at hand; "" if none is. It takes no process either.
  std::string submodules_stamp() const;

  // The commit to which an object's id or a ref's whole name leads; or "", also if there is no repository.
  std::string commit_of(const std::string& name) const;

  // In seconds since 1970.
  int64_t commit_time(const std::string& commit) const;

  // Every file, link and submodule of a commit, in the byte order of their paths. A submodule is at hand if
  // its repository is kept within this one, and has its commit. Then its files are listed too, and its own
  // entry is its ".git".
  std::vector<TreeEntry> files(const std::string& commit) const;
  // One of those files.
  std::optional<TreeEntry> find_file(const std::string& commit, std::string_view path) const;
  std::vector<Submodule> submodules(const std::string& commit) const;
  // What is directly in a folder ("" is the top). Empty if there is no such folder.
  std::vector<TreeEntry> list(const std::string& commit, std::string_view folder) const;
  std::optional<TreeEntry> find(const std::string& commit, std::string_view path) const;

 private:
  std::vector<TreeEntry> list_tree(const std::string& commit, std::string_view path, bool recursive) const;
  std::map<std::string, Repository, std::less<>> kept_submodules(const std::string& commit) const;

  std::string git_dir_;
};

// Whether it has no empty, "." or ".." part and no NUL, so that it cannot lead out of a folder. "" is plain.
bool is_plain_path(std::string_view path);

// The variable of git's environment with which a repository has its submodules' objects too. If one
// cannot hold them all, there are several, each for some of them.
std::vector<std::string> with_submodule_objects(const std::string& git_dir);

// Reads blobs, also those of submodules, through one `git cat-file`, started when first needed. For one
// thread at a time.
class BlobReader {
 public:
  explicit BlobReader(const Repository& repository) : git_dir_(repository.git_dir()) {}

  // The bytes, for a TextReader, until the next call; they need not be read to the end. Throws Error.
  ByteSource open(const std::string& id);
  std::string read(const std::string& id);

 private:
  bool ask_for(const std::string& id);
  void receive();
  size_t take(char* buffer, size_t size);

  std::string git_dir_;
  std::unique_ptr<Process> git_;
  size_t turn_ = 0, turns_ = 1;  // which of with_submodule_objects() git has, of how many
  std::string received_;
  size_t taken_ = 0;
  uint64_t left_ = 0;  // of the open blob
};

}  // namespace lode::source
