#include "browse/finder.h"

#include <algorithm>
#include <string>

#include "text/unicode.h"

namespace lode::browse {
namespace {

using text::to_lower;

bool starts_word(std::string_view path, size_t at) {
  if (at == 0) return true;
  const char before = path[at - 1];
  return !(text::is_letter(before) || text::is_digit(before)) ||
         (to_lower(before) == before && to_lower(path[at]) != path[at]);
}

// Takes each character as late as it can, which favours a file's name over its folders.
bool mark_from_end(std::string_view path, std::string_view typed, std::vector<uint32_t>& marks) {
  size_t left = typed.size();
  for (size_t at = path.size(); left > 0 && at >= left; --at) {
    if (to_lower(path[at - 1]) == typed[left - 1]) marks[--left] = at - 1;
  }
  return left == 0;
}

// Moves the marks back to just after the one before, wherever that fits.
void close_up(std::string_view path, std::string_view typed, std::vector<uint32_t>& marks) {
  for (size_t i = 1; i < typed.size(); ++i) {
    if (to_lower(path[marks[i - 1] + 1]) == typed[i]) marks[i] = marks[i - 1] + 1;
  }
}

// The last place where all of `typed` stands together, if there is one, is better than any other.
void join_up(std::string_view path, std::string_view typed, std::vector<uint32_t>& marks) {
  const auto run = std::ranges::find_end(path, typed, {}, to_lower);
  for (size_t i = 0; i < run.size(); ++i) marks[i] = run.begin() - path.begin() + i;
}

// Runs of characters count most, and one unbroken run above all; then the starts of words, then the file's
// name; short paths break ties.
int score_of(std::string_view path, const std::vector<uint32_t>& marks) {
  const size_t name = path.rfind('/') + 1;
  int score = -static_cast<int>(path.size());
  for (size_t i = 0; i < marks.size(); ++i) {
    const bool follows = i > 0 && marks[i] == marks[i - 1] + 1;
    score += follows ? 50 : starts_word(path, marks[i]) ? 35 : 0;
    score += (marks[i] >= name ? 8 : 0) + (marks[i] == name ? 25 : 0);
  }
  const size_t after = marks.back() + 1;
  if (after - marks.front() == marks.size()) score += 10 * static_cast<int>(marks.size());
  return score + (after == path.size() || path[after] == '.' ? 25 : 0);
}

bool mark(std::string_view path, std::string_view typed, std::vector<uint32_t>& marks) {
  if (!mark_from_end(path, typed, marks)) return false;
  close_up(path, typed, marks);
  if (marks.back() - marks.front() >= marks.size()) join_up(path, typed, marks);
  return true;
}

}  // namespace

std::vector<FoundFile> find_files(const View& view, std::string_view typed, size_t most) {
  constexpr int kMinorPenalty = 20;
  std::string wanted;
  for (const char byte : trim_path(typed)) {
    if (byte != ' ') wanted += to_lower(byte);
  }
  if (wanted.empty()) return {};

  std::vector<uint32_t> marks(wanted.size());
  std::vector<std::pair<int, index::FileId>> ranked;
  const index::FileSet files = view.files_under("");
  for (const index::FileId file : files) {
    const std::string_view path = view.snapshot.path(file);
    if (mark(path, wanted, marks))
      ranked.emplace_back((view.snapshot.is_minor(file) ? kMinorPenalty : 0) - score_of(path, marks), file);
  }
  std::vector<FoundFile> found(std::min(most, ranked.size()));
  std::ranges::partial_sort(ranked, ranked.begin() + std::ssize(found));
  for (size_t i = 0; i < found.size(); ++i) {
    mark(view.snapshot.path(ranked[i].second), wanted, marks);
    found[i] = {ranked[i].second, marks};
  }
  return found;
}

}  // namespace lode::browse
