#include <unistd.h>

#include "base/output.h"
#include "base/terminal.h"
#include "cli/commands.h"
#include "cli/grep_flags.h"
#include "cli/progress_bar.h"
#include "text/file_types.h"

namespace lode::cli {
namespace {

using grep::Summary;

int list_types(Output& output) {
  for (const text::FileType& type : text::file_types()) {
    output.write(type.name);
    for (const std::string& glob : type.globs)
      output.print("{} {}", &glob == type.globs.data() ? ':' : ',', glob);
    output.write("\n");
  }
  output.flush();
  return kExitMatch;
}

std::unique_ptr<grep::Sink> make_printer(const GrepFlags& flags) {
  const grep::Request& request = flags.request;
  if (flags.summary == Summary::LineCount && request.regex->spans_lines() && !request.lines.invert)
    return grep::make_summary_printer(flags.style, Summary::MatchCount);  // as ripgrep counts
  if (flags.summary) return grep::make_summary_printer(flags.style, *flags.summary);
  if (flags.json) return grep::make_json_printer(flags.format.line_numbers);
  return grep::make_line_printer(*request.regex, flags.style, flags.format);
}

int exit_status(const GrepFlags& flags, const grep::Totals& totals) {
  const bool lists_unmatched = flags.lists_files || flags.summary == Summary::FilesWithoutMatch;
  const bool found = (lists_unmatched ? totals.unmatched_files : totals.matched_files) > 0;
  if (found && flags.summary == Summary::Nothing) return kExitMatch;
  if (!totals.found_files && !flags.lists_files && flags.request.paths[0].empty()) {
    if (flags.messages)
      report("no files were searched: the folder is empty, or ignore rules and filters leave out all of it");
    return kExitError;
  }
  return totals.failed ? kExitError : found ? kExitMatch : kExitNoMatch;
}

}  // namespace

int run_grep(Arguments arguments) {
  GrepFlags flags = read_grep_flags(arguments);
  grep::Request& request = flags.request;
  Output output;
  if (flags.lists_types) return list_types(output);

  std::optional<regex::Regex> regex;
  if (!flags.lists_files) {
    if (flags.patterns.empty() || request.lines.max_count == 0) return kExitNoMatch;
    request.regex = &regex.emplace(flags.patterns, flags.syntax);
  }
  if (flags.messages) request.on_error = report;
  workspace::Locator locator = flags.index.locator();
  request.locator = &locator;
  std::optional<ProgressBar> bar;  // for the first search in a work tree
  if (const auto here = is_terminal(STDERR_FILENO) ? locator.indexed(".") : std::nullopt)
    bar.emplace(here->workspace->progress());
  const grep::Totals totals = grep::search(request, *make_printer(flags), [&](std::string_view bytes) {
    bar.reset();
    output.write(bytes);
    output.flush();
  });
  bar.reset();
  if (!totals.unindexed.empty() && flags.messages && !request.first_file_only)
    report(fmt::format("{0} was read directly; `lode index {0}` would make searching it faster",
                       totals.unindexed));
  if (!totals.warning.empty() && flags.messages) report(totals.warning);
  return exit_status(flags, totals);
}

}  // namespace lode::cli
