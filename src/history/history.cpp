#include "history/history.h"

#include <algorithm>
#include <ranges>

#include "history/core.h"
#include "history/git_log.h"
#include "text/unicode.h"

namespace lode::history {

History::History(std::shared_ptr<Core> core, Outlook outlook)
    : core_(std::move(core)),
      table_(core_->table),
      placement_(std::move(outlook.placement)),
      omits_(std::move(outlook.omits)),
      stop_(std::move(outlook.stop)) {
  if (outlook.head.empty() && core_->head) outlook.head = core_->head->commit;
  if (!outlook.head.empty()) head_ = table_.find(outlook.head);
  if (!outlook.clearance) return;
  veil_ = core_->veils.get({head_, *outlook.clearance},
                           [&] { return Veil(table_, *outlook.clearance, placement_.repository, head_); });
  if (head_) head_ = veil_->stand_in(*head_);
}

std::shared_ptr<const History> History::open(Placement placement, const Sources& sources,
                                             const std::stop_token& stop) {
  const source::Repository& repository = placement.repository;
  const auto core = std::make_shared<Core>();
  core->ref_globs = sources.ref_globs;
  core->refs = repository.refs(core->ref_globs);
  core->head = repository.head();
  CommitTable& table = core->table;
  table.boundary = shallow_boundary(repository);
  if (auto stored = CommitTable::load(sources.file); stored && stored->boundary == table.boundary)
    table = std::move(*stored);

  std::vector<std::string> tips = sources.commits;
  if (core->head) tips.push_back(core->head->commit);
  for (const source::Ref& ref : core->refs) tips.push_back(ref.commit);
  update_table(table, repository, tips, stop);
  if (sources.saves && !sources.file.empty() && table.is_worth_saving()) {
    try {
      table.save(sources.file);
    } catch (const SystemError& error) {
      core->save_error = error.what();
    }
  }

  for (const source::Ref& ref : core->refs)
    if (const auto number = table.find(ref.commit); number && ref.is_tag)
      core->tags.emplace_back(*number, ref.name);
  std::ranges::sort(core->tags, {},
                    [&](const auto& tag) { return std::pair(table.committed(tag.first), tag); });
  return std::shared_ptr<History>(new History(core, {std::move(placement)}));
}

std::shared_ptr<const History> History::seen_with(Outlook outlook) const {
  return std::shared_ptr<History>(new History(core_, std::move(outlook)));
}

bool History::is_current() const {
  const source::Repository& repository = placement_.repository;
  return repository.refs(core_->ref_globs) == core_->refs && repository.head() == core_->head &&
         shallow_boundary(repository) == table_.boundary;
}

const std::string& History::save_error() const { return core_->save_error; }

std::optional<CommitNumber> History::find(std::string_view revision) const {
  if (revision.empty() || revision == "HEAD") return head_;
  // From the end, as git prefers a tag to a branch.
  const auto refs = core_->refs | std::views::reverse;
  const auto ref = std::ranges::find(refs, revision, &source::Ref::name);
  const bool is_ref = ref != refs.end() && !source::is_object_id(revision);
  if (!is_ref && revision.size() < 4) return {};
  std::vector<CommitNumber> found;
  for (const CommitNumber number : table_.starting(is_ref ? ref->commit : text::fold(revision))) {
    if (is_ref && veil_ && *ref == core_->head) return veil_->stand_in(number);
    if (shows(number)) found.push_back(number);
  }
  return found.size() == 1 ? std::optional(found[0]) : std::nullopt;
}

Commit History::commit(CommitNumber number) const {
  Commit made = table_.commit(number);
  if (veil_) made.parents = veil_->parents(number);
  return made;
}

// Nothing for a path that is not to be shown.
std::optional<std::string> History::to_tree(std::string_view repository_path, bool is_folder) const {
  std::optional<std::string> path = placement_.to_tree(repository_path);
  if (!path || (veil_ && !veil_->shows(repository_path)) || (omits_ && omits_(*path, is_folder))) return {};
  return path;
}

// A file that moves across the edge of what is shown is added or deleted.
std::optional<Change> History::in_tree(const Change& change) const {
  const auto path = to_tree(change.path);
  const auto old_path = change.old_path == change.path ? path : to_tree(change.old_path);
  if (path && old_path) return Change{change.kind, *path, *old_path};
  if (path) return Change{ChangeKind::Added, *path, *path};
  if (old_path) return Change{ChangeKind::Deleted, *old_path, *old_path};
  return {};
}

std::vector<Change> History::changes(CommitNumber number) const {
  const std::span<const CommitNumber> parents = table_.parents(number);
  std::vector<Change> all, shown;
  if (parents.size() > 1) {
    all = *core_->merges.get(number, [&] {
      return compare(placement_.repository, table_.id(parents[0]), table_.id(number), {.stop = stop_});
    });
  }
  for (const StoredChange& change : table_.changes(number)) all.push_back(table_.expand(change));
  for (const Change& change : all)
    if (auto moved = in_tree(change)) shown.push_back(std::move(*moved));
  return shown;
}

// Gives an entry its path in the tree. Returns whether it is to be shown.
bool History::place(source::TreeEntry& entry, CommitNumber at) const {
  const bool is_folder = entry.kind == source::TreeEntry::Kind::Folder;
  const std::optional<std::string> path = to_tree(entry.path, is_folder);
  if (!path || (is_folder && veil_ && veil_->cuts(entry.path) && list(*path, at).empty())) return false;
  entry.path = *path;
  return true;
}

std::optional<source::TreeEntry> History::entry(std::string_view path, CommitNumber at) const {
  const auto inner = placement_.to_repository(path);
  auto found = inner ? placement_.repository.find(std::string(table_.id(at)), *inner) : std::nullopt;
  return found && place(*found, at) ? found : std::nullopt;
}

std::vector<source::TreeEntry> History::list(std::string_view folder, CommitNumber at) const {
  const auto inner = placement_.to_repository(folder);
  std::vector<source::TreeEntry> shown;
  if (!inner) return shown;
  for (source::TreeEntry& child : placement_.repository.list(std::string(table_.id(at)), *inner))
    if (place(child, at)) shown.push_back(std::move(child));
  return shown;
}

std::optional<std::string> History::read(std::string_view path, CommitNumber at) const {
  using enum source::TreeEntry::Kind;
  const auto found = entry(path, at);
  if (!found || (found->kind != File && found->kind != Link)) return {};
  return source::BlobReader(placement_.repository).read(found->id);
}

void History::searchable_text(CommitNumber number, std::string& text) const {
  const Commit made = table_.commit(number);
  const std::string day = made.day();
  text.clear();
  for (const std::string_view line :
       {made.id, made.id.substr(0, 8), std::string_view(day), made.author, made.email, made.message})
    text.append(line) += '\n';
}

}  // namespace lode::history
