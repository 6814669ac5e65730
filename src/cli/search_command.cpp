// `lode search` and `lode lines`.

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "base/output.h"
#include "base/parallel.h"
#include "base/terminal.h"
#include "base/wording.h"
#include "browse/boxes.h"
#include "browse/corrections.h"
#include "cli/commands.h"
#include "cli/file_printing.h"
#include "cli/held_results.h"
#include "cli/search_format.h"
#include "query/line_reader.h"
#include "query/projects.h"

namespace lode::cli {
namespace {

using Layout = SearchStyle::Layout;

struct Request {
  enum class Listing : uint8_t { Lines, Files, Counts };

  IndexOptions index;
  SearchStyle style{.color = wants_color(1), .terminal = is_terminal(1)};
  Listing listing = Listing::Lines;
  query::LineOptions lines;
  query::Order order = query::Order::Path;
  size_t max_files = SIZE_MAX;

  // What stands between files.
  std::string_view separator() const {
    return style.has_context && style.layout == Layout::Lines && listing == Listing::Lines ? "--\n" : "";
  }

  void add_common_options(Options& options) {
    options.value("color", "never|auto|always", "when to use colour",
                  [this](std::string_view when) { style.color = parse_color(when); });
    index.add_to(options);
    options.hint_at_dashes("a query that starts with - goes after --");
  }
};

struct Outcome {
  size_t matching = 0;
  size_t shown = 0;
  std::string missing_definitions;  // why
  bool has_failed = false;

  int finish(Output& output) const {
    output.flush();
    if (!missing_definitions.empty()) report(missing_definitions);
    if (has_failed) return kExitError;
    if (matching > 0) return kExitMatch;
    return missing_definitions.empty() ? kExitNoMatch : kExitError;
  }
};

query::Query read_query(std::string_view text) {
  query::Query query = query::parse(text);
  for (const std::string& hint : query.hints) report("hint: " + hint);
  return query;
}

query::Order order_named(std::string_view name) {
  if (const std::optional<query::Order> order = browse::find_order(name)) return *order;
  throw Error(fmt::format("--sort takes relevance, path or modified, not '{}'", name));
}

// Calls `use(scope, search)` for each scope of `paths`.
template <typename Use>
void search_scopes(const Request& request, const query::Query& query, std::vector<std::string> paths,
                   Outcome& outcome, const Use& use) {
  const workspace::Needs needs{.definitions = query.uses(query::Field::Defs),
                               .filter = query::text_filter_for(query)};
  const bool has_read_all = read_scopes(request.index, std::move(paths), needs, [&](const Scope& scope) {
    if (needs.definitions) outcome.missing_definitions = scope.workspace.why_no_definitions(scope.snapshot);
    query::Histories histories;
    if (query.uses(query::Field::Hist)) {
      workspace::Histories::Cover cover = scope.workspace.histories().covering(scope.snapshot, scope.files);
      if (cover.histories.empty() && cover.gaps.empty())
        report("hist: finds nothing outside a git repository");
      outcome.has_failed |= !cover.gaps.empty();
      histories = std::move(cover.histories);
    }
    query::Search search(
        scope.snapshot, query,
        query.uses(query::Field::Branch) ? scope.files : query::default_branches(scope.snapshot, scope.files),
        {}, std::move(histories));
    use(scope, search);
  });
  outcome.has_failed |= !has_read_all;
}

// For a person whose search found nothing. Without a stored index, the snapshot holds only likely files.
void suggest_spellings(const Scope& scope, const query::Query& query) {
  if (!scope.is_alone || !scope.snapshot.is_stored()) return;
  const browse::NarrowView view({scope.snapshot, scope.workspace}, scope.files);
  for (const browse::Correction& correction : browse::did_you_mean(view, query, 1))
    report(fmt::format("hint: no file has {}; did you mean {}?", correction.typed, correction.words[0]));
}

// Words the files of one search, as a Render.
class Renderer {
 public:
  Renderer(const Request& request, const Scope& scope, const query::Search& search)
      : request_(request), scope_(scope), search_(search), readers_(core_count()) {}

  void operator()(index::FileId file, size_t worker, FileText& text) {
    using Listing = Request::Listing;
    FileFormatter formatter(request_.style, scope_.name(scope_.snapshot.path(file)), text.bytes);
    if (request_.listing == Listing::Files) return formatter.add_path();
    if (!readers_[worker]) readers_[worker] = std::make_unique<query::LineReader>(search_, request_.lines);
    size_t count = 0;
    readers_[worker]->read(file, [&](const query::Line& line) {
      count += line.is_context ? 0 : 1;
      if (request_.listing == Listing::Lines) formatter.add_line(line);
      text.spill();
      return true;
    });
    for (const query::LogHit& hit : search_.log_hits(file)) {
      ++count;
      if (request_.listing == Listing::Lines) formatter.add_commit(hit);
    }
    matching_lines_ += count;
    if (request_.listing == Listing::Counts) return formatter.add_count(count);
    if (count == 0 && request_.style.layout != Layout::Page) formatter.add_path();
    formatter.finish();
  }

  size_t matching_lines() const { return matching_lines_; }

 private:
  const Request& request_;
  const Scope& scope_;
  const query::Search& search_;
  std::vector<std::unique_ptr<query::LineReader>> readers_;
  std::atomic<size_t> matching_lines_ = 0;
};

}  // namespace

int run_search(Arguments arguments) {
  Request request;
  if (request.style.terminal) {
    request.style.layout = Layout::Grouped;
    request.order = query::Order::Relevance;
  }
  const auto lines = [](uint64_t count) {
    return static_cast<uint32_t>(std::min<uint64_t>(count, UINT32_MAX));
  };
  Options options(
      "lode search [OPTIONS] QUERY [PATH...]",
      "Prints the lines that match a query, such as 'defs:main type:c' or '\"out of memory\" -path:test'.");
  options.flag("l,files-with-matches", "print only the paths",
               [&] { request.listing = Request::Listing::Files; });
  options.flag("c,count", "print each file's number of matching lines",
               [&] { request.listing = Request::Listing::Counts; });
  options.number("A,after-context", "print N lines after each match",
                 [&](uint64_t n) { request.lines.after = lines(n); });
  options.number("B,before-context", "print N lines before each match",
                 [&](uint64_t n) { request.lines.before = lines(n); });
  options.number("C,context", "print N lines on each side",
                 [&](uint64_t n) { request.lines.before = request.lines.after = lines(n); });
  options.value("sort", "relevance|path|modified", "the order of files: relevance on a terminal, else path",
                [&](std::string_view name) { request.order = order_named(name); });
  options.number("max-files", "print the first N files only", [&](uint64_t n) { request.max_files = n; });
  options.flag("json", "print a JSON object for each line", [&] { request.style.layout = Layout::Json; });
  request.add_common_options(options);
  std::vector<std::string> operands = options.parse(arguments);
  if (operands.empty()) options.fail("no query given");
  const query::Query query = read_query(operands[0]);
  request.lines.definitions =
      request.style.layout != Layout::Lines && request.listing == Request::Listing::Lines;
  request.lines.ranges =
      request.lines.definitions || (request.style.color && request.listing == Request::Listing::Lines);
  request.style.has_context = request.lines.before > 0 || request.lines.after > 0;

  Output output;
  Outcome outcome;
  HeldResults held(request.order);
  const auto print = [&](const Scope& scope, query::Search& search) {
    // After a repair, the files that were printed are out of the scope.
    const size_t earlier = scope.printed.size();
    const std::vector<index::FileId> files = search.ranked(request.order, request.max_files - earlier);
    Renderer renderer(request, scope, search);
    if (scope.is_alone) {
      print_files(scope, files, output, std::ref(renderer), request.separator());
      scope.snapshot.check_intact();
      outcome.shown += earlier + files.size();
    } else {
      held.add(scope, search, files, std::ref(renderer));
    }
    outcome.matching += earlier + search.files().count();
    if (outcome.matching == 0 && request.style.layout == Layout::Grouped) suggest_spellings(scope, query);
  };
  search_scopes(request, query, {operands.begin() + 1, operands.end()}, outcome, print);
  outcome.shown += held.print(request.max_files, request.separator(), output);
  output.flush();
  if (outcome.shown < outcome.matching) {
    report(fmt::format("cut off after {} of {} that match {}", outcome.shown,
                       counted(outcome.matching, "file"), to_string(query)));
  } else if (request.style.layout == Layout::Grouped) {
    report(fmt::format("{} match{} {}", counted(outcome.matching, "file"), outcome.matching == 1 ? "es" : "",
                       to_string(query)));
  }
  return outcome.finish(output);
}

int run_lines(Arguments arguments) {
  Request request;
  request.style.layout = Layout::Page;
  Options options("lode lines [OPTIONS] QUERY FILE", "Prints one file's \"Lines Matching\" page.");
  request.add_common_options(options);
  const std::vector<std::string> operands = options.parse(arguments);
  if (operands.size() != 2) options.fail("give a query and a file");
  if (std::filesystem::is_directory(operands[1])) throw SystemError(operands[1], EISDIR);
  const query::Query query = read_query(operands[0]);

  Output output;
  Outcome outcome;
  bool has_header = false;
  search_scopes(request, query, {operands[1]}, outcome, [&](const Scope& scope, const query::Search& search) {
    if (!std::exchange(has_header, true)) output.print("Lines Matching {}\n", to_string(query));
    Renderer renderer(request, scope, search);
    print_files(scope, scope.files.members(), output, std::ref(renderer));
    outcome.matching += renderer.matching_lines();
  });
  return outcome.finish(output);
}

}  // namespace lode::cli
