// A history file is, with 64-bit numbers:
//
//   kMagic | the boundary | for each of each_stored_array(), its size in bytes and its bytes | the texts
//   | a checksum of all that
#include "history/commit_table.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <numeric>

#include "base/bytes.h"
#include "base/file.h"
#include "base/hash.h"
#include "source/path.h"

namespace lode::history {
namespace {

constexpr uint64_t kMagic = 0x02'73'69'68'65'64'6F'6C;  // "lodehis", and the version

void append_text(std::vector<char>& texts, std::string_view text) {
  texts.insert(texts.end(), text.begin(), text.end());
  texts.push_back('\0');
}

// `sorted` has the numbers below its size, in the order of their keys. This adds the rest of those below
// `count`.
void extend_sorted(std::vector<uint32_t>& sorted, size_t count, const auto& key) {
  std::vector<uint32_t> added(count - sorted.size()), all;
  if (added.empty()) return;
  std::iota(added.begin(), added.end(), sorted.size());
  std::ranges::sort(added, {}, key);
  all.reserve(count);
  auto rest = sorted.begin();
  for (const uint32_t number : added) {
    const auto place = std::ranges::lower_bound(rest, sorted.end(), key(number), {}, key);
    all.insert(all.end(), std::exchange(rest, place), place);
    all.push_back(number);
  }
  all.insert(all.end(), rest, sorted.end());
  sorted = std::move(all);
}

}  // namespace

void CommitTable::each_stored_array(auto& table, const auto& visit) {
  visit(table.rows_);
  visit(table.parents_);
  visit(table.changes_);
  visit(table.paths_);
  visit(table.path_starts_);
  visit(table.by_id_);
  visit(table.by_path_);
}

std::optional<CommitTable> CommitTable::load(const std::string& file) try {
  CommitTable table;
  table.file_ = std::make_unique<Mapping>(open_file(file, O_RDONLY), file);
  ByteReader whole(table.file_->bytes());
  ByteReader body(whole.bytes(whole.rest().size() - sizeof(uint64_t)));
  if (hash64_long(body.rest()) != whole.fixed<uint64_t>() || body.fixed<uint64_t>() != kMagic) return {};
  table.boundary = body.fixed<uint64_t>();
  each_stored_array(table, [&]<typename T>(std::vector<T>& array) {
    const std::string_view bytes = body.bytes(body.fixed<uint64_t>());
    array.resize(bytes.size() / sizeof(T));
    bytes.copy(reinterpret_cast<char*>(array.data()), array.size() * sizeof(T));
  });
  if (!table.is_intact()) return {};
  table.saved_texts_ = body.rest();
  table.saved_count_ = table.size();
  table.finish();
  return table;
} catch (const Error&) {
  return {};
}

void CommitTable::save(const std::string& file) {
  // Writers take turns, so that they can share one name for the draft and a dead one leaves nothing for long.
  const Descriptor lock = open_file(file + ".lock", O_WRONLY | O_CREAT);
  if (TEMP_FAILURE_RETRY(flock(lock.get(), LOCK_EX)) != 0) throw SystemError(file);
  const std::string draft = file + ".new";
  const Descriptor output = open_file(draft, O_RDWR | O_CREAT | O_TRUNC);
  XXH3_state_t checksum{};
  XXH3_64bits_reset(&checksum);
  const auto put = [&](std::string_view bytes) {
    XXH3_64bits_update(&checksum, bytes.data(), bytes.size());
    write_all(output.get(), bytes, draft);
  };
  const auto put_number = [&](const uint64_t number) { put(bytes_of(std::span(&number, 1))); };
  try {
    put_number(kMagic);
    put_number(boundary);
    each_stored_array(*this, [&]<typename T>(const std::vector<T>& array) {
      put_number(array.size() * sizeof(T));
      put(bytes_of<T>(array));
    });
    put(saved_texts_);
    put(bytes_of<char>(added_texts_));
    put_number(XXH3_64bits_digest(&checksum));
    if (!is_intact()) throw SystemError(file, EIO);
    if (fsync(output.get()) != 0 || std::rename(draft.c_str(), file.c_str()) != 0) throw SystemError(file);
  } catch (const SystemError&) {
    unlink(draft.c_str());
    throw;
  }
  file_ = std::make_unique<Mapping>(output, file);
  const uint64_t size_of_texts = rows_.back().text;
  saved_texts_ =
      file_->bytes().substr(file_->bytes().size() - sizeof(uint64_t) - size_of_texts, size_of_texts);
  added_texts_ = std::vector<char>();
  saved_count_ = size();
}

bool CommitTable::is_worth_saving() const {
  constexpr size_t kMostUnsaved = 100, kLeastShare = 256;
  return size() - saved_count_ > std::min(kMostUnsaved, size() / kLeastShare);
}

PathNumber CommitTable::intern(const std::string& name) {
  if (const auto known = find_path(name)) return *known;
  const auto [entry, is_new] = added_paths_.try_emplace(name, path_count());
  if (is_new) {
    path_starts_.push_back(paths_.size());
    append_text(paths_, name);
  }
  return entry->second;
}

void CommitTable::add(const Commit& commit, const std::vector<Change>& changes) {
  const auto number = static_cast<CommitNumber>(size());
  rows_.back().authored = commit.authored;
  rows_.back().committed = commit.committed;
  for (const std::string_view text : {commit.id, commit.author, commit.email, commit.message})
    append_text(added_texts_, text);
  parents_.insert(parents_.end(), commit.parents.begin(), commit.parents.end());
  for (const Change& change : changes)
    changes_.push_back({change.kind, intern(change.path), intern(change.old_path), number});
  rows_.push_back({0, 0, saved_texts_.size() + added_texts_.size(), static_cast<uint32_t>(parents_.size()),
                   static_cast<uint32_t>(changes_.size())});
}

void CommitTable::finish() {
  added_paths_ = decltype(added_paths_)();
  extend_sorted(by_id_, size(), [&](CommitNumber number) { return id(number); });
  extend_sorted(by_path_, path_count(), [&](PathNumber number) { return path(number); });

  const auto each_posting = [&](const auto& visit) {
    for (uint32_t place = 0; place < changes_.size(); ++place) {
      visit(changes_[place].path, place);
      if (changes_[place].old_path != changes_[place].path) visit(changes_[place].old_path, place);
    }
  };
  posting_starts_.assign(path_count() + 1, 0);
  each_posting([&](PathNumber number, uint32_t) { ++posting_starts_[number]; });
  std::partial_sum(posting_starts_.begin(), posting_starts_.end(), posting_starts_.begin());
  postings_.resize(posting_starts_.back());
  each_posting([&](PathNumber number, uint32_t place) { postings_[--posting_starts_[number]] = place; });
}

std::string_view CommitTable::texts_of(CommitNumber number) const {
  const uint64_t start = rows_.at(number).text, size = rows_.at(number + 1).text - start;
  return number < saved_count_ ? saved_texts_.substr(start, size)
                               : bytes_of<char>(added_texts_).substr(start - saved_texts_.size(), size);
}

std::string_view CommitTable::id(CommitNumber number) const {
  std::string_view texts = texts_of(number);
  return source::take_until(texts, '\0');
}

Commit CommitTable::commit(CommitNumber number) const {
  std::string_view rest = texts_of(number);
  const Row& row = rows_[number];
  const auto next = [&] { return source::take_until(rest, '\0'); };
  const std::span<const CommitNumber> before = parents(number);
  return {number, next(),       next(),        next(),
          next(), row.authored, row.committed, {before.begin(), before.end()}};
}

std::span<const CommitNumber> CommitTable::parents(CommitNumber number) const {
  return {parents_.data() + rows_[number].parents, parents_.data() + rows_[number + 1].parents};
}

std::span<const StoredChange> CommitTable::changes(CommitNumber number) const {
  return {changes_.data() + rows_[number].changes, changes_.data() + rows_[number + 1].changes};
}

Change CommitTable::expand(const StoredChange& change) const {
  return {change.kind, std::string(path(change.path)), std::string(path(change.old_path))};
}

std::span<const CommitNumber> CommitTable::starting(std::string_view id_start) const {
  const auto found = std::ranges::equal_range(
      by_id_, id_start, {}, [&](CommitNumber number) { return id(number).substr(0, id_start.size()); });
  return {found.begin(), found.end()};
}

std::optional<CommitNumber> CommitTable::find(std::string_view whole_id) const {
  const std::span<const CommitNumber> found = starting(whole_id);
  return found.size() == 1 ? std::optional(found.front()) : std::nullopt;
}

std::span<const PathNumber> CommitTable::paths_from(std::string_view start) const {
  const auto found = std::ranges::equal_range(
      by_path_, start, {}, [&](PathNumber number) { return path(number).substr(0, start.size()); });
  return {found.begin(), found.end()};
}

std::optional<PathNumber> CommitTable::find_path(std::string_view name) const {
  const std::span<const PathNumber> found = paths_from(name);
  return !found.empty() && path(found[0]) == name ? std::optional(found[0]) : std::nullopt;
}

std::vector<StoredChange> CommitTable::changes_to(PathNumber number) const {
  std::vector<StoredChange> found;
  for (uint32_t i = posting_starts_[number]; i < posting_starts_[number + 1]; ++i)
    found.push_back(changes_[postings_[i]]);
  return found;
}

}  // namespace lode::history
