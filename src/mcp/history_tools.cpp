#include "browse/projects.h"
#include "browse/revision.h"
#include "mcp/answer.h"
#include "mcp/tool.h"
#include "source/path.h"
#include "text/cutting.h"

namespace lode::mcp {
namespace {

using browse::View;
using enum Parameter::Type;

std::string commit_line(const history::Commit& commit) {
  return fmt::format("{} {} {}: {}", browse::short_id(commit), commit.day(), clipped(commit.author),
                     clipped(commit.summary()));
}

std::string log(const View& view, const http::Fields& arguments) {
  const std::string_view path = browse::trim_path(arguments["in"]);
  const browse::Paging paging = paging_of(arguments, 30);
  const auto from = browse::Revision::named(view, path, arguments["revision"]);
  const history::LogPage page = from.history->log(path, from.commit.number, {paging.start, paging.count});
  Answer answer;
  answer.line("commits: {}", page.total);
  size_t next = paging.start;
  for (const history::LogEntry& entry : page.entries) {
    if (answer.is_full()) break;
    const bool is_moved = entry.change && entry.change->old_path != entry.change->path;
    answer.line("{}{}", commit_line(entry.commit),
                is_moved ? fmt::format("  [was {}]", entry.change->old_path) : "");
    ++next;
  }
  return answer.finish(next, page.total, "commits");
}

std::string blame(const View& view, const http::Fields& arguments) {
  const browse::Blame found(view, browse::trim_path(arguments.required("file")), arguments["revision"]);
  const uint64_t first = arguments.number("first", 1), last = arguments.number("last", UINT64_MAX);
  Answer answer;
  std::string_view rest = found.text;
  for (const history::BlameSpan& span : found.spans) {
    for (uint64_t number = span.line; number < span.line + span.count && number <= last; ++number) {
      std::string_view line = text::without_return(source::take_until(rest, '\n'));
      if (number < first) continue;
      if (number == span.line || number == first)
        answer.line("[{}]",
                    span.commit ? commit_line(found.at.history->commit(*span.commit)) : "not committed");
      if (!answer.source_line(number, line)) return answer.finish();
    }
  }
  return answer.finish();
}

std::string diff(const View& view, const http::Fields& arguments) {
  const std::string text = browse::unified_diff(view, browse::trim_path(arguments.required("file")),
                                                arguments["from"], arguments["to"]);
  return fmt::format("lines of diff: {}\n{}", lines_of(text).size(), paged(text, arguments));
}

std::string projects(const View& view, const http::Fields& arguments) {
  const std::vector<browse::Project> all = browse::projects(view);
  Answer answer;
  answer.line("projects: {}", all.size());
  return answer.finish_with(all, paging_of(arguments, 300), "projects", [&](const browse::Project& project) {
    std::string folders;
    for (const browse::Branch& branch : project.branches)
      folders += fmt::format(" {}/ ({})", branch.folder, branch.name);
    answer.line("{}:{}", project.name, clipped(folders, {}, kLongSourceLine));
    if (!project.problem.empty()) answer.line("[{}]", clipped(project.problem));
  });
}

constexpr Parameter kLog[] = {
    {"in", Text, "The file or folder; by default, the root"}, kRevision, kStart, kCount};
constexpr Parameter kBlame[] = {kFile, kRevision, kFirstLine, kLastLine};
constexpr Parameter kDiff[] = {kFile,
                               {"from", Text, "A commit, tag or branch; by default, the last commit"},
                               {"to", Text, "Another; by default, the file as it is now"},
                               kStart};
constexpr Parameter kProjects[] = {kStart, kCount};

constexpr Tool kHistoryTools[] = {
    {"log", "List the commits that changed a file or folder, newest first, following renames.", kLog, log},
    {"blame", "Read a file's lines with the commit that last changed each.", kBlame, blame},
    {"diff", "Show how a file changed between two revisions.", kDiff, diff},
    {"projects", "List the projects, if there are any, with the folder of each branch.", kProjects, projects},
};

}  // namespace

std::span<const Tool> history_tools() { return kHistoryTools; }

}  // namespace lode::mcp
