// usage: compare TREE REGEXES WORDS [STEP...]
//
// Times lode beside whichever of rg, cindex, csearch and ctags are installed, checks that their answers
// agree, and prints ratios. Each line of a query file is a class, a tab and a query. The steps are index,
// start, regex, words and update; by default, all. `update` changes a copy of the tree. Indexes are
// left in the temporary folder, for a later run of some steps.

#include <fmt/core.h>

#include <filesystem>
#include <map>
#include <set>

#include "base/hash.h"
#include "base/output.h"
#include "base/process.h"
#include "grep/printer.h"
#include "grep/search.h"
#include "query/line_reader.h"
#include "source/path.h"
#include "timing.h"
#include "workspace/locator.h"
#include "workspace/summary.h"

namespace lode::bench {
namespace {

namespace fs = std::filesystem;

constexpr size_t kRuns = 7;
constexpr size_t kPeerRuns = 3;

bool is_installed(const std::string& program) { return !find_program(program).empty(); }

std::vector<std::pair<std::string, std::string>> read_queries(const std::string& path) {
  std::vector<std::pair<std::string, std::string>> queries;
  const std::string text = read_file(path);
  for (std::string_view rest = text; !rest.empty();) {
    std::string_view line = source::take_until(rest, '\n');
    const std::string_view kind = source::take_until(line, '\t');
    if (!line.empty()) queries.emplace_back(kind, line);
  }
  return queries;
}

// The number of lines, and a hash of them that their order does not change.
std::pair<size_t, uint64_t> digest_of(std::string_view text) {
  std::pair<size_t, uint64_t> digest;
  for (; !text.empty(); ++digest.first) {
    const std::string_view line = source::take_until(text, '\n');
    digest.second += hash64(line.substr(0, line.find_last_not_of('\r') + 1));
  }
  return digest;
}

std::pair<size_t, uint64_t> digest_of(const Command& command) {
  std::string out;
  run(command, &out);
  return digest_of(out);
}

Command ripgrep(const std::string& pattern) {
  return {"rg", "--no-config", "-uu", "--crlf", "-g", "!.git", "-n", "-e", pattern};
}

class Comparison {
 public:
  Comparison(fs::path programs, fs::path scratch)
      : programs_(std::move(programs)), scratch_(std::move(scratch)) {}

  void index() {
    const auto build = [&](const Command& command, const char* title, size_t runs,
                           const Command& peer_command) {
      std::vector<double> times;
      std::vector<double> peer_times;
      double peak = 0;
      for (; runs > 0; --runs) {
        fs::remove_all(scratch_ / "store");
        times.push_back(milliseconds_of([&] { peak = std::max(peak, run(command)); }) / 1000);
        if (!is_installed(peer_command[0])) continue;
        if (peer_command[0] == "cindex") fs::remove(scratch_ / "csearch");
        peer_times.push_back(milliseconds_of([&] { run(peer_command); }) / 1000);
      }
      fmt::print("{:<26} {:8.2f} s, peak {:.0f} MiB", title, median(times), peak);
      if (!peer_times.empty()) {
        fmt::print("; {} {:.2f} s: {:.2f} x", peer_command[0], median(peer_times),
                   median(times) / median(peer_times));
      }
      fmt::print("\n");
    };
    run(lode({"grep", "-c", "warm the page cache"}));
    build(lode({"index", "--no-defs", "."}), "index, text only", 3, {"cindex", "."});
    build(lode({"index", "."}), "index, with definitions", 1,
          {"ctags", "-R", "--sort=no", "-n", "-f", scratch_ / "tags"});
    fs::remove(scratch_ / "tags");
    has_indexed_ = true;
    read([](const index::Snapshot& snapshot) {
      const workspace::Summary summary = workspace::summarize(snapshot);
      fmt::print("{:<26} {:8} MiB of {} MiB: {:.3f} x\n", "index size", summary.index_size >> 20,
                 summary.text_size >> 20,
                 static_cast<double>(summary.index_size) / static_cast<double>(summary.text_size));
    });
  }

  void start() const {
    std::vector<double> own_times;
    std::vector<double> empty_times;
    for (int turn = 0; turn < 21; ++turn) {
      own_times.push_back(median_of(21, lode({"--version"})));
      empty_times.push_back(median_of(21, Command{programs_ / "empty"}));
    }
    const double own = median(own_times);
    const double empty = median(empty_times);
    fmt::print("{:<26} {:8.2f} ms; an empty program {:.2f} ms: {:.2f} x\n", "start-up", own, empty,
               own / empty);
  }

  void regexes(const std::string& file) {
    const bool has_csearch = has_indexed_ && is_installed("csearch");
    std::map<std::string, std::vector<double>> columns;
    fmt::print("\n{:<46} {:>8} {:>9} {:>9} {:>9} {:>9} {:>9}\n", "regex, every line, ms", "lines", "rg",
               "csearch", "sweeping", "process", "running");
    for (const auto& query : read_queries(file)) {
      const std::string& pattern = query.second;
      const Command own = lode({"grep", "--no-refresh", "-n", "-e", pattern});
      std::string printed;
      grep(pattern, [&](std::string_view bytes) { printed += bytes; });
      const auto answer = digest_of(printed);
      check(answer == digest_of(own) && (!is_installed("rg") || answer == digest_of(ripgrep(pattern))),
            pattern);
      fmt::print("{:<46.46} {:>8}", pattern, answer.first);
      const auto add = [&](const char* column, double time) {
        if (time > 0) columns[column].push_back(time);
        fmt::print(" {:9.2f}", time);
      };
      add("rg", is_installed("rg") ? median_of(kPeerRuns, ripgrep(pattern)) : 0);
      add("csearch", has_csearch ? milliseconds_of([&] { run({"csearch", "-n", "--", pattern}); }) : 0);
      add("lode, sweeping for changes", median_of(kPeerRuns, lode({"grep", "-n", "-e", pattern})));
      add("lode, whole process", median_of(kRuns, own));
      add("lode, running", median_of(kRuns, [&] { grep(pattern, [](std::string_view) {}); }));
      fmt::print("\n");
    }
    if (columns.contains("rg")) ripgrep_mean_ = geometric_mean(columns["rg"]);
    for (const auto& [name, times] : columns) print_mean(name, times);
  }

  void words(const std::string& file) {
    std::map<std::string, std::vector<double>> columns;
    fmt::print("\n{:<46} {:>8} {:>9} {:>9}\n", "25 files with lines, and the total, ms", "files", "process",
               "running");
    for (const auto& query : read_queries(file)) {
      const std::string& text = query.second;
      const size_t total = first_page(text);
      check(total == digest_of(lode({"search", "--no-refresh", "-l", "--", text})).first, text);
      const double process = median_of(
          kRuns, lode({"search", "--no-refresh", "--sort", "relevance", "--max-files", "25", "--", text}));
      const double running = median_of(kRuns, [&] { first_page(text); });
      columns["lode, whole process"].push_back(process);
      columns["lode, running"].push_back(running);
      if (query.first == "phrase") columns["the phrases, running"].push_back(running);
      fmt::print("{:<46.46} {:>8} {:9.2f} {:9.2f}\n", text, total, process, running);
    }
    for (const auto& [name, times] : columns) print_mean(name, times);
  }

  void update(const std::string& regexes, const std::string& words) {
    const fs::path tree = fs::current_path();
    run({"cp", "-a", ".", scratch_ / "copy"});
    fs::current_path(scratch_ / "copy");
    run({"sync"});
    workspace_ = nullptr;
    std::vector<std::string> paths;
    read([&](const index::Snapshot& snapshot) {
      for (const index::FileId file : snapshot.text_files()) paths.emplace_back(snapshot.path(file));
    });
    size_t turn = 0;
    const auto change = [&] {
      const std::string& path = paths[++turn * 7919 % paths.size()];
      write_all(open_file(path, O_WRONLY | O_APPEND).get(), fmt::format("/* change_{} */\n", turn), path);
      return path;
    };
    const auto change_ten = [&] {
      for (int i = 0; i < 10; ++i) change();
      run(lode({"index", "."}));
    };
    fmt::print("\n");
    print_mean("update, nothing changed", {median_of(kRuns, lode({"index", "."}))});
    print_mean("update, ten files changed", {median_of(kRuns, change_ten)});

    // Each is a search that finds one file changed, and needs its definitions.
    for (int i = 0; i < 1000; ++i) run(lode({"search", "-l", "--", "defs:main", change()}));
    run(lode({"index", "--index", scratch_ / "fresh", "."}));
    compare_with(scratch_ / "fresh", regexes, words);
    workspace_->folder().destroy();
    workspace_ = nullptr;
    fs::current_path(tree);
    fs::remove_all(scratch_ / "copy");
    fs::remove_all(scratch_ / "fresh");
  }

  bool agreed() const { return agreed_; }

 private:
  Command lode(Command arguments) const {
    arguments.insert(arguments.begin(), programs_ / "lode");
    return arguments;
  }

  void compare_with(const std::string& fresh, const std::string& regexes, const std::string& words) {
    std::vector<double> ratios;
    const auto add = [&](const Command& command, const std::string& query) {
      Command other = command;
      other.insert(other.begin() + 2, {"--index", fresh});
      check(digest_of(command) == digest_of(other), query);
      ratios.push_back(median_of(kRuns, command) / median_of(kRuns, other));
    };
    for (const auto& [kind, pattern] : read_queries(regexes))
      add(lode({"grep", "--no-refresh", "-e", pattern}), pattern);
    for (const auto& [kind, query] : read_queries(words))
      add(lode({"search", "--no-refresh", "-l", "--", query}), query);
    const auto fresh_size = static_cast<double>(workspace::Store(fresh).folder_of(workspace_->root()).size());
    fmt::print("after 1,000 more updates, beside a fresh index: queries {:.2f} x, size {:.2f} x\n",
               geometric_mean(ratios), static_cast<double>(workspace_->folder().size()) / fresh_size);
  }

  void check(bool agrees, std::string_view query) {
    if (!agrees) fmt::print("THE ANSWERS DIFFER for {}\n", query);
    agreed_ &= agrees;
  }

  void print_mean(std::string_view name, const std::vector<double>& times) const {
    const double mean = geometric_mean(times);
    fmt::print("{:<28} {:9.2f} ms", name, mean);
    if (ripgrep_mean_ > 0) fmt::print(": {:.1f} x faster than rg's mean", ripgrep_mean_ / mean);
    fmt::print("\n");
  }

  void read(const workspace::Workspace::Reader& reader) {
    if (!workspace_) {
      run(lode({"index", "."}));
      workspace_ = workspace::Locator("", "", report).rooted_at(".");
    }
    workspace_->read({.refresh = false}, reader);
  }

  void grep(const std::string& pattern, const Emit& emit) {
    const regex::Regex regex(pattern, {});
    const auto printer = grep::make_line_printer(regex, {}, {.line_numbers = true});
    read([&](const index::Snapshot& snapshot) {
      grep::search(snapshot, snapshot.entries(), {.regex = &regex}, *printer, emit);
    });
  }

  // What a results page needs: up to ten lines of each file, with their functions. Returns the total.
  size_t first_page(const std::string& text) {
    size_t total = 0;
    read([&](const index::Snapshot& snapshot) {
      query::Search search(snapshot, query::parse(text), snapshot.findable_files());
      query::LineReader reader(search, {.definitions = true});
      std::string page;
      for (const index::FileId file : search.ranked(query::Order::Relevance, 25)) {
        page += snapshot.path(file);
        size_t lines = 0;
        reader.read(file, [&](const query::Line& line) {
          page += line.text;
          return ++lines <= 10;
        });
      }
      total = search.files().count();
    });
    return total;
  }

  fs::path programs_, scratch_;
  std::shared_ptr<workspace::Workspace> workspace_;
  double ripgrep_mean_ = 0;
  bool agreed_ = true;
  bool has_indexed_ = false;
};

int compare(const std::vector<std::string>& arguments) {
  if (arguments.size() < 3)
    throw Error("usage: compare TREE REGEXES WORDS [index|start|regex|words|update]...");
  const fs::path programs = fs::read_symlink("/proc/self/exe").parent_path();
  const fs::path scratch = fs::temp_directory_path() / fmt::format("lode-compare-{}", getuid());
  const std::string regexes = fs::absolute(arguments[1]);
  const std::string words = fs::absolute(arguments[2]);
  fs::create_directories(scratch);
  fs::current_path(arguments[0]);
  setenv("LODE_INDEX", (scratch / "store").c_str(), 1);
  setenv("CSEARCHINDEX", (scratch / "csearch").c_str(), 1);
  setvbuf(stdout, nullptr, _IOLBF, 0);

  const std::set steps(arguments.begin() + 3, arguments.end());
  const auto wants = [&](const char* step) { return steps.empty() || steps.contains(step); };
  Comparison comparison(programs, scratch);
  if (wants("index")) comparison.index();
  if (wants("start")) comparison.start();
  if (wants("regex")) comparison.regexes(regexes);
  if (wants("words")) comparison.words(words);
  if (wants("update")) comparison.update(regexes, words);
  return comparison.agreed() ? 0 : 1;
}

}  // namespace
}  // namespace lode::bench

int main(int argc, char** argv) try {
  return lode::bench::compare({argv + 1, argv + argc});
} catch (const std::exception& error) {
  lode::report(error.what());
  return 2;
}
