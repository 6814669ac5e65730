// A history file is, in 64-bit numbers: kMagic, the boundary; then, for each array of each_stored_array(),
// its length, its bytes, and a checksum of those bytes and all earlier checksums.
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

constexpr uint64_t kMagic = 0x01'73'69'68'65'64'6F'6C;  // "lodehis", and the version

uint64_t extend_checksum(uint64_t checksum, std::string_view bytes) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), checksum);
}

void append_text(std::vector<char>& texts, std::string_view text) {
  texts.insert(texts.end(), text.begin(), text.end());
  texts.push_back('\0');
}

void read_exactly(int fd, void* buffer, size_t size, const std::string& file) {
  for (char* at = static_cast<char*>(buffer); size > 0;) {
    const ssize_t count = TEMP_FAILURE_RETRY(read(fd, at, size));
    if (count <= 0) throw CorruptData(file);
    at += count;
    size -= count;
  }
}

// The numbers below `count`, in the order of their keys.
std::vector<uint32_t> sorted_by(size_t count, const auto& key) {
  std::vector<uint32_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  std::ranges::sort(numbers, {}, key);
  return numbers;
}

}  // namespace

void CommitTable::each_stored_array(auto& table, const auto& visit) {
  visit(table.rows_);
  visit(table.parents_);
  visit(table.changes_);
  visit(table.texts_);
  visit(table.paths_);
  visit(table.path_starts_);
}

std::optional<CommitTable> CommitTable::load(const std::string& file) try {
  const Descriptor input = open_file(file, O_RDONLY);
  const uint64_t file_size = lseek(input.get(), 0, SEEK_END);
  lseek(input.get(), 0, SEEK_SET);
  const auto take_number = [&] {
    uint64_t number = 0;
    read_exactly(input.get(), &number, sizeof number, file);
    return number;
  };
  if (take_number() != kMagic) return {};
  CommitTable table;
  uint64_t checksum = table.boundary = take_number();
  each_stored_array(table, [&]<typename T>(std::vector<T>& array) {
    const uint64_t size = take_number();
    if (size > file_size / sizeof(T)) throw CorruptData(file);
    array.resize(size);
    read_exactly(input.get(), array.data(), size * sizeof(T), file);
    checksum = extend_checksum(checksum, bytes_of<T>(array));
    if (take_number() != checksum) throw CorruptData(file);
  });
  table.finish();
  return table;
} catch (const Error&) {
  return {};
}

void CommitTable::save(const std::string& file) const {
  // Writers take turns, so that they can share one name for the draft and a dead one leaves nothing for long.
  const Descriptor lock = open_file(file + ".lock", O_WRONLY | O_CREAT);
  if (TEMP_FAILURE_RETRY(flock(lock.get(), LOCK_EX)) != 0) throw SystemError(file);
  const std::string draft = file + ".new";
  const Descriptor output = open_file(draft, O_WRONLY | O_CREAT | O_TRUNC);
  const auto put_number = [&](const uint64_t number) {
    write_all(output.get(), bytes_of(std::span(&number, 1)), draft);
  };
  try {
    put_number(kMagic);
    put_number(boundary);
    uint64_t checksum = boundary;
    each_stored_array(*this, [&]<typename T>(const std::vector<T>& array) {
      put_number(array.size());
      write_all(output.get(), bytes_of<T>(array), draft);
      put_number(checksum = extend_checksum(checksum, bytes_of<T>(array)));
    });
    if (fsync(output.get()) != 0 || std::rename(draft.c_str(), file.c_str()) != 0) throw SystemError(file);
  } catch (const SystemError&) {
    unlink(draft.c_str());
    throw;
  }
}

PathNumber CommitTable::intern(const std::string& name) {
  for (PathNumber number = interned_.size(); number < path_count(); ++number)
    interned_.emplace(path(number), number);
  const auto [entry, is_new] = interned_.try_emplace(name, path_count());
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
    append_text(texts_, text);
  parents_.insert(parents_.end(), commit.parents.begin(), commit.parents.end());
  for (const Change& change : changes)
    changes_.push_back({change.kind, intern(change.path), intern(change.old_path), number});
  rows_.push_back(
      {0, 0, texts_.size(), static_cast<uint32_t>(parents_.size()), static_cast<uint32_t>(changes_.size())});
}

void CommitTable::finish() {
  interned_ = {};
  by_id_ = sorted_by(size(), [&](CommitNumber number) { return id(number); });
  by_path_ = sorted_by(path_count(), [&](PathNumber number) { return path(number); });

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

Commit CommitTable::commit(CommitNumber number) const {
  const Row& row = rows_.at(number);
  std::string_view rest(&texts_[row.text], rows_.at(number + 1).text - row.text);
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
