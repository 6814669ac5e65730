#include "history/veil.h"

#include <algorithm>

#include "history/git_log.h"
#include "source/path.h"

namespace lode::history {
namespace {

constexpr CommitNumber kNoCommit = UINT32_MAX;

}  // namespace

Veil::Veil(const CommitTable& table, Clearance clearance, const source::Repository& repository,
           std::optional<CommitNumber> head)
    : table_(table), clearance_(std::move(clearance)), paths_(table.path_count()) {
  for (PathNumber number = 0; number < paths_.size(); ++number) paths_[number] = shows(table.path(number));
  find_stand_ins(std::nullopt);
  if (const auto merge = head ? telling_merge(repository, *head) : std::nullopt) find_stand_ins(merge);
}

bool Veil::shows(std::string_view path) const {
  for (;; path = source::parent_of(path)) {
    if (const auto found = clearance_.find(path); found != clearance_.end()) return found->second;
    if (path.empty()) return false;
  }
}

bool Veil::cuts(std::string_view folder) const {
  return std::ranges::any_of(
      clearance_, [&](const auto& rule) { return !rule.second && source::is_within(rule.first, folder); });
}

std::optional<CommitNumber> Veil::stand_in(CommitNumber number) const {
  return stand_ins_[number] != kNoCommit ? std::optional(stand_ins_[number]) : std::nullopt;
}

CommitNumber Veil::heir(CommitNumber hidden, CommitNumber tip) const {
  std::vector<bool> is_in_tip(table_.size()), has_hidden(table_.size());
  is_in_tip[tip] = has_hidden[hidden] = true;
  for (CommitNumber number = tip; number > hidden; --number)
    if (is_in_tip[number])
      for (const CommitNumber parent : table_.parents(number)) is_in_tip[parent] = true;
  for (CommitNumber number = hidden + 1; number < tip; ++number) {
    for (const CommitNumber parent : table_.parents(number))
      if (has_hidden[parent]) has_hidden[number] = true;
    if (is_in_tip[number] && has_hidden[number] && shows_commit(number)) return number;
  }
  return tip;
}

std::vector<CommitNumber> Veil::parents(CommitNumber number) const {
  std::vector<CommitNumber> shown;
  for (const CommitNumber parent : table_.parents(number)) {
    if (const auto other = stand_in(parent); other && std::ranges::count(shown, *other) == 0)
      shown.push_back(*other);
  }
  return shown;
}

// Both are shown. `met` is all false, before and after.
bool Veil::leads_to(CommitNumber from, CommitNumber ancestor, std::vector<bool>& met) const {
  std::vector<CommitNumber> queue{from};
  for (size_t next = 0; next < queue.size() && !met[ancestor]; ++next) {
    for (const CommitNumber parent : table_.parents(queue[next])) {
      const CommitNumber other = stand_ins_[parent];
      if (other == kNoCommit || other < ancestor || met[other]) continue;
      met[other] = true;
      queue.push_back(other);
    }
  }
  const bool leads = met[ancestor];
  for (const CommitNumber number : queue) met[number] = false;
  return leads;
}

// `kept` is shown in any case.
void Veil::find_stand_ins(std::optional<CommitNumber> kept) {
  stand_ins_.assign(table_.size(), kNoCommit);
  std::vector<bool> met(table_.size());
  for (CommitNumber number = 0; number < table_.size(); ++number) {
    const std::vector<CommitNumber> sides = parents(number);
    const CommitNumber newest = sides.empty() ? kNoCommit : std::ranges::max(sides);
    const auto is_seen = [&](const StoredChange& change) {
      return paths_[change.path] || paths_[change.old_path];
    };
    const auto is_apart = [&](CommitNumber side) { return side != newest && !leads_to(newest, side, met); };
    const bool is_shown = number == kept || std::ranges::any_of(table_.changes(number), is_seen) ||
                          std::ranges::any_of(sides, is_apart);
    stand_ins_[number] = is_shown ? number : newest;
  }
}

// A merge can make changes of its own, or drop a side's. This is the newest that does so to what is shown,
// between a commit and its stand-in.
std::optional<CommitNumber> Veil::telling_merge(const source::Repository& repository,
                                                CommitNumber head) const {
  const auto differ = [&](CommitNumber before, CommitNumber after) {
    return std::ranges::any_of(compare(repository, table_.id(before), table_.id(after), {.renames = false}),
                               [&](const Change& change) { return shows(change.path); });
  };
  const CommitNumber shown = stand_ins_[head];
  if (shown == head || shown == kNoCommit || !differ(shown, head)) return std::nullopt;
  for (CommitNumber number = head; number != shown;) {
    const std::span<const CommitNumber> sides = table_.parents(number);
    const CommitNumber next =
        *std::ranges::find(sides, shown, [&](CommitNumber side) { return stand_ins_[side]; });
    if (sides.size() > 1 && differ(next, number)) return number;
    number = next;
  }
  return std::nullopt;
}

}  // namespace lode::history
