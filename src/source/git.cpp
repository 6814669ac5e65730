#include "source/git.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>

#include "source/glob.h"
#include "source/path.h"
#include "source/work_tree.h"
#include "text/leading_number.h"

namespace lode::source {
namespace {

std::string checked_id(const std::string& id) {
  if (!is_object_id(id)) throw Error(fmt::format("'{}' is not a git object id", id));
  return id;
}

Error failure(const Process& git) {
  const std::string& message = git.errors();
  return Error("git failed: " + message.substr(0, message.find_last_not_of("\r\n") + 1));
}

}  // namespace

ProcessSpec git_command(const std::string& git_dir, const std::vector<std::string>& arguments) {
  // Naming the repository also spares it git's check of the owner, which guards only against its commands.
  ProcessSpec spec{{"git", "--no-pager", "--git-dir=" + (git_dir.empty() ? "/dev/null" : git_dir)},
                   {"LC_ALL=C", "GIT_ALLOW_PROTOCOL=", "GIT_NO_LAZY_FETCH=1", "GIT_NO_REPLACE_OBJECTS=1",
                    "GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0", "GIT_LITERAL_PATHSPECS=1",
                    "GIT_CONFIG_NOSYSTEM=1", "GIT_ATTR_NOSYSTEM=1", "GIT_FLUSH=0"}};
  for (const char* setting : {"core.fsmonitor=", "core.hooksPath=/dev/null", "log.showSignature=false"})
    spec.arguments.insert(spec.arguments.end(), {"-c", setting});
  spec.arguments.insert(spec.arguments.end(), arguments.begin(), arguments.end());
  return spec;
}

std::string run_git(const ProcessSpec& command, const GitCall& call) {
  Process git(command);
  const std::stop_callback on_stop(call.stop, [id = git.id()] { kill(-id, SIGKILL); });
  git.send(call.input);
  std::string out;
  const int status = git.finish(out, call.deadline);
  if (call.stop.stop_requested()) throw Cancelled();
  if (status > call.worst_status) throw failure(git);
  return out;
}

bool is_object_id(std::string_view text) {
  return (text.size() == 40 || text.size() == 64) && text.find_first_not_of("0123456789abcdef") == text.npos;
}

bool is_plain_path(std::string_view path) {
  if (path.ends_with('/') || path.find('\0') != path.npos) return false;
  while (!path.empty())
    if (const std::string_view part = take_until(path, '/'); part.empty() || part == "." || part == "..")
      return false;
  return true;
}

std::optional<Repository> Repository::at(const std::string& folder) {
  const std::string path = real_path(folder);
  if (const auto tree = work_tree_at(path)) return Repository(tree->git_dir);
  for (const char* name : {"HEAD", "objects", "refs"})
    if (access(join(path, name).c_str(), F_OK) != 0) return {};
  return Repository(path);
}

std::string Repository::run(const std::vector<std::string>& arguments, const GitCall& call) const {
  return run_git(git_command(git_dir_, arguments), call);
}

std::optional<Ref> Repository::head() const {
  // "ID\nrefs/heads/NAME\n", or "ID\nHEAD\n". A tag called HEAD is not to make that ambiguous.
  const std::string out = run({"-c", "core.warnAmbiguousRefs=false", "rev-parse", "--revs-only",
                               "HEAD^{commit}", "--symbolic-full-name", "HEAD"});
  std::string_view rest = out;
  const std::string_view id = take_until(rest, '\n'), name = take_until(rest, '\n');
  if (!is_object_id(id)) return {};
  constexpr std::string_view kBranches = "refs/heads/";
  return Ref{std::string(name.starts_with(kBranches) ? name.substr(kBranches.size()) : "HEAD"),
             std::string(id)};
}

std::optional<Ref> Repository::default_ref() const {
  if (std::optional<Ref> own = head()) return own;
  const std::vector<Ref> all = refs();
  return all.empty() ? std::nullopt : std::optional(all.front());
}

std::string Repository::commit_of(const std::string& name) const {
  const std::string out =
      run({"rev-parse", "--verify", "--quiet", name + "^{commit}"}, {.worst_status = 128});
  return out.substr(0, out.find('\n'));
}

std::vector<Ref> Repository::refs(const std::vector<std::string>& globs, const std::string& space) const {
  GlobList wanted;
  for (const std::string& glob : globs)
    wanted.add(glob.starts_with('!') ? "!/" + glob.substr(1) : '/' + glob);
  const std::string out = run({"for-each-ref",
                               "--format=%(refname) %(if)%(*objecttype)%(then)%(*objecttype) "
                               "%(*objectname)%(else)%(objecttype) %(objectname)%(end)",
                               space + "heads", space + "tags"});
  std::vector<Ref> refs;
  for (std::string_view rest = out; !rest.empty();) {
    std::string_view name = take_until(rest, ' ').substr(space.size());
    const std::string_view kind = take_until(name, '/'), type = take_until(rest, ' ');
    Ref ref{std::string(name), std::string(take_until(rest, '\n')), kind == "tags"};
    if (wanted.judge(ref.name, false) != Verdict::Named) continue;
    // A tag may lead to another tag, or to something other than a commit.
    if (type != "commit") ref.commit = type == "tag" ? commit_of(ref.commit) : "";
    if (!ref.commit.empty()) refs.push_back(std::move(ref));
  }
  return refs;
}

std::vector<TreeEntry> Repository::list_tree(const std::string& commit, std::string_view path,
                                             bool recursive) const {
  std::vector<std::string> arguments{"ls-tree", recursive ? "-lzr" : "-lz", "--full-tree", checked_id(commit),
                                     "--"};
  if (!path.empty()) arguments.emplace_back(path);
  const std::string out = run(arguments);
  std::vector<TreeEntry> entries;
  // "MODE TYPE ID SIZE\tPATH\0", with spaces before SIZE.
  for (std::string_view rest = out; !rest.empty();) {
    using enum TreeEntry::Kind;
    const std::string_view mode = take_until(rest, ' ');
    take_until(rest, ' ');
    TreeEntry entry{.kind = mode == "040000"   ? Folder
                            : mode == "120000" ? Link
                            : mode == "160000" ? Submodule
                                               : File,
                    .id = std::string(take_until(rest, ' '))};
    const std::string_view size = take_until(rest, '\t');
    entry.size = text::leading_number<uint64_t>(size.substr(size.rfind(' ') + 1));
    entry.path = take_until(rest, '\0');
    if (is_plain_path(entry.path)) entries.push_back(std::move(entry));
  }
  return entries;
}

int64_t Repository::commit_time(const std::string& commit) const {
  return std::strtoll(run({"rev-list", "--max-count=1", "--timestamp", checked_id(commit)}).c_str(), nullptr,
                      10);
}

std::vector<TreeEntry> Repository::list(const std::string& commit, std::string_view folder) const {
  if (!is_plain_path(folder)) return {};
  auto entries = list_tree(commit, folder.empty() ? "" : std::string(folder) + '/', false);
  std::erase_if(entries, [&](const TreeEntry& entry) { return entry.path == folder; });  // a submodule
  return entries;
}

std::optional<TreeEntry> Repository::find(const std::string& commit, std::string_view path) const {
  if (path.empty()) return TreeEntry{.kind = TreeEntry::Kind::Folder};
  if (!is_plain_path(path)) return {};
  const std::vector<TreeEntry> entries = list_tree(commit, path, false);
  return entries.empty() ? std::nullopt : std::optional(entries[0]);
}

void BlobReader::receive() {
  received_.erase(0, std::exchange(taken_, 0));
  if (git_ && git_->receive(received_)) return;
  const auto git = std::move(git_);
  throw git ? failure(*git) : Error("git has stopped");
}

size_t BlobReader::take(char* buffer, size_t size) {
  if (left_ == 0) return 0;
  if (taken_ == received_.size()) receive();
  size = received_.copy(buffer, std::min<uint64_t>(size, left_), taken_);
  taken_ += size;
  left_ -= size;
  return size;
}

// False if git lacks it.
bool BlobReader::ask_for(const std::string& id) {
  constexpr uint64_t kMostSkipped = 1 << 20;  // past this, starting git again is quicker
  if (!git_ || left_ > kMostSkipped) {
    ProcessSpec command = git_command(git_dir_, {"cat-file", "--batch=%(objecttype) %(objectsize)"});
    const std::vector<std::string> variables = with_submodule_objects(git_dir_);
    turns_ = variables.size();
    command.environment.push_back(variables[turn_ % turns_]);
    git_ = std::make_unique<Process>(command);
    received_ = "\n";
    taken_ = left_ = 0;
  }
  for (char unread[4096]; left_ > 0;) take(unread, sizeof unread);

  // A newline ends the last blob; then comes "blob SIZE\n", or "ID missing\n".
  git_->send(checked_id(id) + '\n');
  while (received_.find('\n', taken_ + 1) == std::string::npos) receive();
  std::string_view rest = std::string_view(received_).substr(taken_ + 1);
  std::string_view header = take_until(rest, '\n');
  if (take_until(header, ' ') != "blob") {
    git_.reset();
    ++turn_;
    return false;
  }
  left_ = text::leading_number<uint64_t>(header);
  taken_ = received_.size() - rest.size();
  return true;
}

ByteSource BlobReader::open(const std::string& id) {
  for (size_t tries = 1; !ask_for(id); ++tries)
    if (tries >= turns_) throw Error(fmt::format("the repository lacks the blob {}", id));
  return [this](char* buffer, size_t size) { return take(buffer, size); };
}

std::string BlobReader::read(const std::string& id) {
  open(id);
  std::string bytes(left_, '\0');
  while (left_ > 0) take(&bytes[bytes.size() - left_], left_);
  return bytes;
}

}  // namespace lode::source
