// history_check REPOSITORY [FILES]
//
// Holds the log and blame of FILES sampled files (200) against git's, and times both. Exits 1 if any differ.
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <filesystem>
#include <random>

#include "history/history.h"
#include "source/path.h"

namespace {

using namespace lode;

double seconds_of(const auto& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

std::string ids_of(const history::LogPage& page) {
  std::string ids;
  for (const history::LogEntry& entry : page.entries) ids.append(entry.commit.id) += '\n';
  return ids;
}

// An id on each line.
std::string blame_by_git(const source::Repository& repository, const std::string& path) {
  const std::string out = repository.run({"blame", "--root", "-ls", "--no-textconv", "HEAD", "--", path});
  std::string ids;
  for (std::string_view rest = out; !rest.empty(); source::take_until(rest, '\n'))
    ids.append(source::take_until(rest, ' ')) += '\n';
  return ids;
}

std::string blame_by_lode(const history::History& history, const std::string& path) {
  std::string ids;
  for (const history::BlameSpan& span : history.blame(path, history.find("HEAD").value()))
    for (uint32_t i = 0; i < span.count; ++i) ids.append(history.commit(span.commit.value()).id) += '\n';
  return ids;
}

int check(const std::string& folder, size_t count) {
  const source::Repository repository = source::Repository::at(folder).value();
  const std::string file =
      std::filesystem::temp_directory_path() / fmt::format("lode-history-{}", std::random_device()());
  std::shared_ptr<const history::History> history;
  const auto open = [&] { history = history::History::open({repository}, {.ref_globs = {}, .file = file}); };
  const auto git_log = [&] { repository.run({"log", "--name-status"}); };
  git_log();  // warms the page cache
  const double by_git = seconds_of(git_log), building = seconds_of(open), reopening = seconds_of(open);
  fmt::print(
      "{} commits: indexed in {:.3f} s, {:.2f} x git log --name-status; {} KiB; reopened in {:.3f} s\n",
      history->commit_count(), building, building / by_git, std::filesystem::file_size(file) >> 10,
      reopening);
  for (const char* ending : {"", ".lock"}) std::filesystem::remove(file + ending);

  std::vector<source::TreeEntry> files = repository.files(repository.head().value().commit);
  std::erase_if(files, [](const auto& entry) { return entry.kind != source::TreeEntry::Kind::File; });
  std::ranges::shuffle(files, std::mt19937(files.size()));
  files.resize(std::min(count, files.size()));

  const history::CommitNumber head = history->find("HEAD").value();
  size_t logs_equal = 0, blames_equal = 0;
  double first_ratios = 0, later_ratios = 0;  // sums of logarithms
  for (const source::TreeEntry& entry : files) {
    const std::string& path = entry.path;
    std::string expected;
    const double following =
        seconds_of([&] { expected = repository.run({"log", "--follow", "--format=%H", "--", path}); });
    const auto page = [&] {
      for (const auto& row : history->log(path, head, {.count = 25}).entries)
        history->changes(row.commit.number);
    };
    first_ratios += std::log(following / seconds_of(page));
    later_ratios += std::log(following / seconds_of(page));
    const bool same_log = ids_of(history->log(path, head)) == expected;
    const bool same_blame = blame_by_lode(*history, path) == blame_by_git(repository, path);
    if (!same_log || !same_blame) fmt::print("{}: the {} differs\n", path, same_log ? "blame" : "log");
    logs_equal += same_log ? 1 : 0;
    blames_equal += same_blame ? 1 : 0;
  }
  fmt::print("of {} files, {} logs and {} blames equal git's\n", files.size(), logs_equal, blames_equal);
  fmt::print("a page of history is {:.1f} x faster than git log --follow at first, and {:.0f} x after that\n",
             std::exp(first_ratios / files.size()), std::exp(later_ratios / files.size()));
  return logs_equal == files.size() && blames_equal == files.size() ? 0 : 1;
}

}  // namespace

int main(int count, char** arguments) try {
  if (count < 2) throw Error("usage: history_check REPOSITORY [FILES]");
  return check(arguments[1], count > 2 ? std::stoul(arguments[2]) : 200);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
