#include "history/git_log.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>

#include "base/hash.h"
#include "base/parallel.h"
#include "source/git_config.h"
#include "source/path.h"
#include "source/work_tree.h"
#include "text/leading_number.h"

namespace lode::history {
namespace {

using source::take_until;

// Runs git diff-tree. Finding renames reads blobs, which a partial clone may lack: then only files that
// moved unchanged are followed.
std::string diff_tree(const source::Repository& repository, const std::vector<std::string>& more,
                      const source::GitCall& call = {}) {
  std::vector<std::string> arguments{"diff-tree",
                                     "-M",
                                     "-l1000",
                                     "-r",
                                     "-z",
                                     "--raw",
                                     "--no-ext-diff",
                                     "--no-textconv",
                                     "--no-show-signature",
                                     "--ignore-submodules=none"};
  arguments.insert(arguments.end(), more.begin(), more.end());
  try {
    return repository.run(arguments, call);
  } catch (const Cancelled&) {
    throw;
  } catch (const Error&) {
    arguments[1] = "-M100%";
    return repository.run(arguments, call);
  }
}

// Takes records of ":MODE MODE ID ID STATUS\0PATH\0", with the old path first for a rename or copy.
std::vector<Change> take_changes(std::string_view& rest) {
  if (rest.starts_with('\n')) rest.remove_prefix(1);
  std::vector<Change> changes;
  while (rest.starts_with(':')) {
    using enum ChangeKind;
    const std::string_view head = take_until(rest, '\0');
    const char status = head[head.rfind(' ') + 1];
    const ChangeKind kind = status == 'A'   ? Added
                            : status == 'D' ? Deleted
                            : status == 'R' ? Renamed
                            : status == 'C' ? Copied
                                            : Modified;
    const std::string_view old_path = take_until(rest, '\0');
    const std::string_view path = kind == Renamed || kind == Copied ? take_until(rest, '\0') : old_path;
    changes.push_back({kind, std::string(path), std::string(old_path)});
  }
  return changes;
}

class Importer {
 public:
  explicit Importer(CommitTable& table) : table_(table) {}

  // `ids` have parents before children.
  void add(const source::Repository& repository, std::span<const std::string_view> ids,
           const std::stop_token& stop) {
    // Each run starts git, with empty caches; and a round's output is held in memory.
    constexpr size_t kLeastRun = 200, kMostRun = 10'000;
    const size_t runs_in_round = 4 * core_count();
    const size_t run_size = std::clamp(ids.size() / runs_in_round + 1, kLeastRun, kMostRun);
    for (size_t start = 0; start < ids.size(); start += runs_in_round * run_size) {
      std::vector<std::string> outputs(std::min(runs_in_round, (ids.size() - start - 1) / run_size + 1));
      parallel_for(outputs.size(), 1, [&](size_t run, size_t /*worker*/) {
        const size_t first = start + run * run_size;
        std::string input;
        for (size_t i = first; i < std::min(ids.size(), first + run_size); ++i) input.append(ids[i]) += '\n';
        outputs[run] = diff_tree(repository,
                                 {"--stdin", "--root", "--always", "--encoding=UTF-8",
                                  "--format=%H%x00%P%x00%at%x00%ct%x00%an%x00%ae%x00%B"},
                                 {input, stop});
      });
      for (const std::string& output : outputs)
        for (std::string_view rest = output; !rest.empty();) take_commit(rest);
    }
  }

 private:
  void take_commit(std::string_view& rest) {
    Commit commit{.id = take_until(rest, '\0')};
    if (!source::is_object_id(commit.id)) throw Error("git listed a commit in an unknown form");
    for (std::string_view parents = take_until(rest, '\0'); !parents.empty();)
      commit.parents.push_back(number_of(take_until(parents, ' ')));
    commit.authored = text::leading_number<int64_t>(take_until(rest, '\0'));
    commit.committed = text::leading_number<int64_t>(take_until(rest, '\0'));
    commit.author = take_until(rest, '\0');
    commit.email = take_until(rest, '\0');
    const std::string_view message = take_until(rest, '\0');
    commit.message = message.substr(0, message.find_last_not_of("\r\n") + 1);
    added_.emplace(commit.id, table_.size());
    table_.add(commit, take_changes(rest));
  }

  CommitNumber number_of(std::string_view id) const {
    if (const auto entry = added_.find(std::string(id)); entry != added_.end()) return entry->second;
    if (const auto number = table_.find(id)) return *number;
    throw Error(fmt::format("the commit {} went missing while history was read", id));
  }

  CommitTable& table_;
  std::unordered_map<std::string, CommitNumber> added_;
};

// Drops what no tip leads to, as after a branch is rewritten.
void drop_unreachable(CommitTable& table, const std::vector<std::string>& tips) {
  std::vector<bool> reached(table.size());
  for (const std::string& tip : tips)
    if (const auto number = table.find(tip)) reached[*number] = true;
  for (CommitNumber number = table.size(); number-- > 0;)
    if (reached[number])
      for (const CommitNumber parent : table.parents(number)) reached[parent] = true;
  if (std::count(reached.begin(), reached.end(), false) == 0) return;

  CommitTable kept;
  kept.boundary = table.boundary;
  std::vector<CommitNumber> renumbered(table.size());
  for (CommitNumber number = 0; number < table.size(); ++number) {
    if (!reached[number]) continue;
    renumbered[number] = kept.size();
    Commit commit = table.commit(number);
    for (CommitNumber& parent : commit.parents) parent = renumbered[parent];
    std::vector<Change> changes;
    for (const StoredChange& change : table.changes(number)) changes.push_back(table.expand(change));
    kept.add(commit, changes);
  }
  kept.finish();
  if (!table.is_intact()) throw Error("its file was damaged while it was read");
  table = std::move(kept);
}

// For git rev-list: the tips that the table lacks, less its own commits that have no child.
std::string missing_range(const CommitTable& table, const std::vector<std::string>& tips) {
  std::string range;
  for (const std::string& tip : tips)
    if (!table.find(tip)) range.append(tip) += '\n';
  if (range.empty()) return range;
  std::vector<bool> has_child(table.size());
  for (CommitNumber number = table.size(); number-- > 0;) {
    for (const CommitNumber parent : table.parents(number)) has_child[parent] = true;
    if (!has_child[number]) range += fmt::format("^{}\n", table.id(number));
  }
  return range;
}

}  // namespace

void update_table(CommitTable& table, const source::Repository& repository,
                  const std::vector<std::string>& tips, const std::stop_token& stop) {
  const std::string range = missing_range(table, tips);
  if (!range.empty()) {
    // A rewritten branch's old tip may have been pruned, and then git lists commits that the table has.
    const std::string listed = repository.run(
        {"rev-list", "--topo-order", "--reverse", "--ignore-missing", "--stdin"}, {range, stop});
    std::vector<std::string_view> ids;
    for (std::string_view rest = listed; !rest.empty();)
      if (const std::string_view id = take_until(rest, '\n'); !table.find(id)) ids.push_back(id);
    Importer(table).add(repository, ids, stop);
    table.finish();
  }
  drop_unreachable(table, tips);
}

uint64_t shallow_boundary(const source::Repository& repository) {
  const std::string path = source::join(source::common_dir_of(repository.git_dir()), "shallow");
  return hash64(source::read_if_regular(AT_FDCWD, path.c_str()).value_or(""));
}

std::vector<Change> compare(const source::Repository& repository, std::string_view from, std::string_view to,
                            const CompareOptions& options) {
  std::vector<std::string> arguments{std::string(from), std::string(to)};
  if (!options.renames) arguments.emplace_back("--no-renames");
  if (!options.followed.empty()) arguments.insert(arguments.end(), {"--follow", "--", options.followed});
  const std::string out = diff_tree(repository, arguments, {.stop = options.stop});
  std::string_view rest = out;
  return take_changes(rest);
}

}  // namespace lode::history
