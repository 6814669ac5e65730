#include "history/history.h"

#include <algorithm>
#include <ctime>

#include "history/git_log.h"
#include "text/unicode.h"

namespace lode::history {

History::History(Placement placement, std::vector<std::string> ref_globs,
                 std::shared_ptr<const CommitTable> table)
    : placement_(std::move(placement)), ref_globs_(std::move(ref_globs)), shared_table_(std::move(table)) {}

std::shared_ptr<const History> History::open(Placement placement, const std::string& file,
                                             std::vector<std::string> ref_globs, const std::stop_token& stop,
                                             bool saves) {
  const auto shared = std::make_shared<CommitTable>();
  const std::shared_ptr<History> history(new History(std::move(placement), std::move(ref_globs), shared));
  history->refs_ = history->read_refs();
  const source::Repository& repository = history->placement_.repository;
  CommitTable& table = *shared;
  table.boundary = shallow_boundary(repository);
  if (auto stored = CommitTable::load(file); stored && stored->boundary == table.boundary)
    table = std::move(*stored);

  std::vector<std::string> tips;
  tips.reserve(history->refs_.size());
  for (const source::Ref& ref : history->refs_) tips.push_back(ref.commit);
  if (update_table(table, repository, tips, stop) && saves && !file.empty()) {
    try {
      table.save(file);
    } catch (const SystemError& error) {
      history->save_error_ = error.what();
    }
  }

  history->list_tags();
  return history;
}

std::shared_ptr<const History> History::placed(Placement placement, const std::string& head) const {
  const std::shared_ptr<History> history(new History(std::move(placement), ref_globs_, shared_table_));
  history->refs_ = refs_;
  if (!head.empty()) {
    std::erase_if(history->refs_, [](const source::Ref& ref) { return ref.name == "HEAD"; });
    history->refs_.insert(history->refs_.begin(), {"HEAD", head});
  }
  history->list_tags();
  return history;
}

void History::list_tags() {
  for (const source::Ref& ref : refs_)
    if (const auto number = table_.find(ref.commit); number && ref.is_tag)
      tags_.emplace_back(*number, ref.name);
  std::ranges::sort(tags_, {}, [&](const auto& tag) { return std::pair(table_.committed(tag.first), tag); });
}

std::vector<source::Ref> History::read_refs() const {
  std::vector<source::Ref> refs = placement_.repository.refs(ref_globs_);
  if (const auto head = placement_.repository.head()) refs.insert(refs.begin(), {"HEAD", head->commit});
  return refs;
}

bool History::is_current() const {
  return read_refs() == refs_ && shallow_boundary(placement_.repository) == table_.boundary;
}

std::optional<CommitNumber> History::find(std::string_view revision) const {
  if (revision.empty()) revision = "HEAD";
  // From the end, as git prefers a tag to a branch.
  const auto ref =
      std::find_if(refs_.rbegin(), refs_.rend(), [&](const source::Ref& r) { return r.name == revision; });
  if (ref != refs_.rend() && !source::is_object_id(revision)) return table_.find(ref->commit);
  return revision.size() < 4 ? std::nullopt : table_.find(text::fold(revision));
}

// A file that moves across the edge of the tree is added or deleted.
std::optional<Change> History::in_tree(const Change& change) const {
  const auto path = placement_.to_tree(change.path), old_path = placement_.to_tree(change.old_path);
  if (path && old_path) return Change{change.kind, *path, *old_path};
  if (path) return Change{ChangeKind::Added, *path, *path};
  if (old_path) return Change{ChangeKind::Deleted, *old_path, *old_path};
  return {};
}

std::vector<Change> History::changes(CommitNumber number) const {
  const Commit made = commit(number);
  std::vector<Change> all, shown;
  if (made.parents.size() > 1) all = compare(placement_.repository, table_.id(made.parents[0]), made.id);
  for (const StoredChange& change : table_.changes(number)) all.push_back(table_.expand(change));
  for (const Change& change : all)
    if (auto moved = in_tree(change)) shown.push_back(std::move(*moved));
  return shown;
}

std::optional<source::TreeEntry> History::entry(std::string_view path, CommitNumber at) const {
  const auto inner = placement_.to_repository(path);
  auto found = inner ? placement_.repository.find(std::string(table_.id(at)), *inner) : std::nullopt;
  if (found) found->path = path;
  return found;
}

std::vector<source::TreeEntry> History::list(std::string_view folder, CommitNumber at) const {
  const auto inner = placement_.to_repository(folder);
  if (!inner) return {};
  std::vector<source::TreeEntry> entries = placement_.repository.list(std::string(table_.id(at)), *inner);
  for (source::TreeEntry& child : entries) child.path = placement_.to_tree(child.path).value();
  return entries;
}

std::optional<std::string> History::read(std::string_view path, CommitNumber at) const {
  using enum source::TreeEntry::Kind;
  const auto found = entry(path, at);
  if (!found || (found->kind != File && found->kind != Link)) return {};
  return source::BlobReader(placement_.repository).read(found->id);
}

void History::searchable_text(CommitNumber number, std::string& text) const {
  const Commit made = commit(number);
  const time_t time = made.authored;
  tm parts{};
  char date[32] = "";
  if (gmtime_r(&time, &parts) != nullptr) strftime(date, sizeof date, "%F", &parts);
  text.clear();
  for (const std::string_view line :
       {made.id, made.id.substr(0, 8), std::string_view(date), made.author, made.email, made.message})
    text.append(line) += '\n';
}

}  // namespace lode::history
