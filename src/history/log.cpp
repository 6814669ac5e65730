// History's logs.
#include <algorithm>
#include <queue>
#include <tuple>

#include "history/core.h"
#include "history/git_log.h"

namespace lode::history {
namespace {

constexpr uint32_t kNone = UINT32_MAX;

}  // namespace

struct History::Step {
  CommitNumber commit;
  std::optional<StoredChange> change;
};

// Git takes the newest commit that it has met, or of equals the first met, and then meets its parents.
std::shared_ptr<const History::Order> History::order_from(CommitNumber from) const {
  return core_->orders.get(from, [&] {
    Order order{{}, std::vector<uint32_t>(table_.size(), kNone)};
    std::priority_queue<std::tuple<int64_t, int64_t, CommitNumber>> queue;
    int64_t turn = 0;
    const auto meet = [&](CommitNumber number) {
      if (order.rank.at(number) != kNone) return;
      order.rank[number] = 0;
      queue.emplace(table_.committed(number), --turn, number);
    };
    for (meet(from); !queue.empty();) {
      const CommitNumber number = std::get<2>(queue.top());
      queue.pop();
      order.rank[number] = order.commits.size();
      order.commits.push_back(number);
      for (const CommitNumber parent : table_.parents(number)) meet(parent);
    }
    return order;
  });
}

// The addition as a copy or rename, if it is one.
StoredChange History::origin(const StoredChange& addition) const {
  const std::span<const CommitNumber> parents = table_.parents(addition.commit);
  if (parents.empty()) return addition;
  return *core_->origins.get({addition.commit, addition.path}, [&] {
    const std::string path(table_.path(addition.path));
    for (const Change& change : compare(placement_.repository, table_.id(parents[0]),
                                        table_.id(addition.commit), {.followed = path, .stop = stop_})) {
      if (const auto old_path = table_.find_path(change.old_path); old_path && change.path == path)
        return StoredChange{change.kind, addition.path, *old_path, addition.commit};
    }
    return addition;
  });
}

// Like git, it follows one name at a time down the list, whichever branch each commit was on.
std::vector<History::Step> History::file_steps(PathNumber path, const Order& order,
                                               bool follow_copies) const {
  std::vector<Step> steps;
  for (bool renamed = true; std::exchange(renamed, false);) {
    const auto rank = [&](const StoredChange& change) { return order.rank[change.commit]; };
    const uint32_t first = steps.empty() ? 0 : order.rank[steps.back().commit] + 1;
    std::vector<StoredChange> changes = table_.changes_to(path);
    std::erase_if(changes,
                  [&](const StoredChange& change) { return rank(change) == kNone || rank(change) < first; });
    std::ranges::sort(changes, {}, rank);
    for (StoredChange change : changes) {
      if (change.path != path) change = {ChangeKind::Deleted, path, path, change.commit};
      if (change.kind == ChangeKind::Added && follow_copies) change = origin(change);
      steps.push_back({change.commit, change});
      if (change.old_path == path) continue;
      path = change.old_path;
      renamed = to_tree(table_.path(path)).has_value();
      break;
    }
  }
  return steps;
}

std::vector<History::Step> History::folder_steps(const std::string& folder, const Order& order) const {
  CommitSet touched(table_.size(), folder.empty());
  if (!folder.empty())
    for (const PathNumber path : table_.paths_from(folder + '/'))
      if (!veil_ || veil_->shows_path(path))
        for (const StoredChange& change : table_.changes_to(path)) touched[change.commit] = true;
  std::vector<Step> steps;
  for (const CommitNumber number : order.commits)
    if (touched[number] && shows(number)) steps.push_back({number, {}});
  return steps;
}

void History::add_tags(const std::vector<Step>& steps, size_t start, const Order& order,
                       LogPage& page) const {
  if (core_->tags.empty() || page.entries.empty()) return;
  // For each commit, the first step that it leads to. Steps after the page cannot displace those on it.
  std::vector<uint32_t> first_step(table_.size(), kNone);
  CommitNumber oldest = kNone;
  for (uint32_t i = 0; i < start + page.entries.size(); ++i) {
    first_step[steps[i].commit] = i;
    oldest = std::min(oldest, steps[i].commit);
  }
  for (CommitNumber number = oldest; number < table_.size(); ++number)
    for (const CommitNumber parent : table_.parents(number))
      first_step[number] = std::min(first_step[number], first_step[parent]);
  for (const auto& [number, name] : core_->tags)
    if (const uint32_t step = first_step[number];
        order.rank[number] != kNone && shows(number) && step != kNone && step >= start)
      page.entries[step - start].tags.push_back(name);
}

LogPage History::log(std::string_view path, CommitNumber from, const LogOptions& options) const {
  const auto inner = placement_.to_repository(path);
  if (!inner || !to_tree(*inner)) return {};
  const auto order = order_from(from);
  std::vector<Step> steps;
  if (const auto file = table_.find_path(*inner)) steps = file_steps(*file, *order, options.follow_copies);
  // A name may have been a file at one time and a folder at another.
  if (steps.empty() || steps[0].change->kind == ChangeKind::Deleted)
    if (auto of_folder = folder_steps(*inner, *order); !of_folder.empty()) steps = std::move(of_folder);
  if (options.only != nullptr)
    std::erase_if(steps, [&](const Step& step) { return !options.only->at(step.commit); });

  LogPage page{.total = steps.size()};
  for (size_t i = options.start; i < steps.size() && page.entries.size() < options.count; ++i) {
    const auto& [number, change] = steps[i];
    page.entries.push_back({commit(number), change ? in_tree(table_.expand(*change)) : std::nullopt});
  }
  add_tags(steps, options.start, *order, page);
  return page;
}

std::vector<std::string> History::paths_holding(const CommitSet& commits, CommitNumber from) const {
  // Going from the oldest commit on, whether the log of each name holds one so far.
  std::vector<bool> holds(table_.path_count());
  const auto order = order_from(from);
  for (size_t rank = order->commits.size(); rank-- > 0;) {
    const CommitNumber number = order->commits[rank];
    for (const StoredChange& change : table_.changes(number)) {
      if (change.old_path != change.path)
        holds[change.path] = holds[change.old_path] && to_tree(table_.path(change.old_path));
      if (commits.at(number)) holds[change.path] = holds[change.old_path] = true;
    }
  }
  std::vector<std::string> paths;
  for (const PathNumber number : table_.paths_from(placement_.inside))
    if (auto path = holds[number] && (!veil_ || veil_->shows_path(number))
                        ? placement_.to_tree(table_.path(number))
                        : std::nullopt)
      paths.push_back(std::move(*path));
  return paths;
}

}  // namespace lode::history
