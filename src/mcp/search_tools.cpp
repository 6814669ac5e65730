#include "browse/boxes.h"
#include "browse/corrections.h"
#include "browse/hits.h"
#include "browse/revision.h"
#include "mcp/answer.h"
#include "mcp/tool.h"
#include "query/line_reader.h"

namespace lode::mcp {
namespace {

using browse::View;
using enum Parameter::Type;

void add_lines(Answer& answer, query::LineReader& reader, index::FileId file, const http::Fields& arguments) {
  const uint64_t first = arguments.number("first", 1);
  uint64_t left = arguments.number("lines", 5);
  if (left == 0) return;
  uint32_t scope_line = 0;
  reader.read(file, [&](const query::Line& line) {
    if (line.number < first) return true;
    if (answer.is_full() || (!line.is_context && left-- == 0)) {
      answer.line("[cut off; for more lines, call again with in=this file, first={} and more `lines`]",
                  line.number);
      return false;
    }
    std::string note;
    if (line.definition != nullptr) {
      note = fmt::format("  [{}]", describe(*line.definition));
    } else if (line.scope != nullptr && std::exchange(scope_line, line.scope->line) != line.scope->line) {
      note = fmt::format("  [in {}]", line.scope->name);
    }
    answer.line("{}{}{}{}", line.number, line.is_context ? '-' : ':', clipped(line.text, line.ranges), note);
    return true;
  });
}

std::string results_of(const View& view, const query::Query& query, const http::Fields& arguments) {
  const browse::Paging paging = paging_of(arguments, 20);
  const browse::Results results(view, query, browse::read_order(arguments), paging, arguments["in"]);

  Answer answer;
  answer.line("files matching {}: {}", clipped(to_string(query)), results.total());
  for (const std::string& hint : results.hints()) answer.line("[hint: {}]", clipped(hint));
  if (query.uses(query::Field::Defs)) {
    if (const std::string why = view.workspace.why_no_definitions(view.snapshot); !why.empty())
      answer.line("[{}]", why);
  }
  if (results.total() == 0) {
    for (const browse::Correction& correction : browse::did_you_mean(view, query, 1))
      answer.line("[no file has {}; did you mean {}?]", correction.typed, correction.words[0]);
    if (query.uses(query::Field::Full))
      answer.line("[words match whole; for a part of one, use part* or grep]");
  }
  const auto [before, after] = browse::read_surround(arguments);
  query::LineReader reader(results.search(), {before, after, true});
  size_t next = paging.start;
  for (const index::FileId file : results.files()) {
    if (answer.is_full()) break;
    answer.heading(view.snapshot.path(file));
    add_lines(answer, reader, file, arguments);
    for (const query::LogHit& hit : results.search().log_hits(file, arguments.number("lines", 5))) {
      if (!answer.is_full())
        answer.line("{} {}", browse::short_id(hit.commit), clipped(hit.text, hit.ranges));
    }
    ++next;
  }
  return answer.finish(next, results.total(), "files");
}

std::string search(const View& view, const http::Fields& arguments) {
  return results_of(view, query::parse(arguments.required("query")), arguments);
}

template <query::Field kField>
std::string search_name(const View& view, const http::Fields& arguments) {
  return results_of(view, query::parse(browse::quoted(arguments.required("name")), kField), arguments);
}

std::string grep(const View& view, const http::Fields& arguments) {
  constexpr uint32_t kMostContext = 30;  // so that a match comes before the answer is full
  const browse::GrepQuery query = browse::read_grep_query(arguments);
  if (query.surround.before > kMostContext)
    throw Error(fmt::format("'context' may be {} at most", kMostContext));
  const browse::Paging paging = paging_of(arguments, 100);
  const auto hits = browse::grep_hits(view, query, paging);
  Answer answer;
  answer.line("matching lines: {}, files: {}", hits.total, hits.files);
  size_t next = paging.start;
  for (const browse::GrepLine& line : hits.page) {
    if (answer.is_full()) break;
    answer.heading(view.snapshot.path(line.file));
    answer.line("{}{}{}", line.line, line.is_context ? '-' : ':', clipped(line.text, line.ranges));
    next += line.is_context ? 0 : 1;
  }
  return answer.finish(next, hits.total, "lines");
}

constexpr Parameter kLines{"lines", Number, "Matching lines to give from each file (5); 0 for paths only"};
constexpr Parameter kFirst{"first", Number, "Skip each file's lines before this one"};
constexpr Parameter kContext{"context", Number, "Lines to give around each match"};

constexpr Parameter kSearch[] = {
    {"query", RequiredText, "Such as: \"out of memory\" path:drivers -path:test"},
    kIn,
    kStart,
    kCount,
    kLines,
    kFirst,
    kContext,
    {"sort", Text, "relevance (the default), path or modified"},
};
constexpr Parameter kName[] = {
    {"name", RequiredText, "Exact, with its case"}, kIn, kStart, kCount, kLines, kFirst, kContext};
constexpr Parameter kGrep[] = {
    {"pattern", RequiredText, "A regex, as for ripgrep"},
    kIn,
    kStart,
    kCount,
    kContext,
    {"case", Text, "sensitive (the default), insensitive or smart"},
    {"literal", Flag, "The pattern is plain text"},
    {"word", Flag, "Match whole words"},
    {"multiline", Flag, "Matches may span lines"},
    {"glob", Texts, "Such as *.c or !tests/**"},
    {"type", Texts, "Languages, such as rust or cpp"},
};

constexpr Tool kSearchTools[] = {
    {"search",
     "Find files by words, best first, with their matching lines. Words are whole and ignore case; a file "
     "must have all of them. Also: \"a phrase\", OR, -not, wild*, defs:Name, refs:name, path:*.c, "
     "type:rust, text:\"exact bytes\", re:/regex/, ir:\"pattern\", case:yes, in:comment, kind:function, "
     "hist:word (in commit messages), project:name, branch:name. Pages count files.",
     kSearch, search},
    {"grep", "Find every line that matches a regex or a substring, in path order. Pages count lines.", kGrep,
     grep},
    {"definitions", "Find where a function, type, macro or variable is defined. Scope::name narrows it.",
     kName, search_name<query::Field::Defs>},
    {"references", "Find where a name is used in code, leaving out comments and strings.", kName,
     search_name<query::Field::Refs>},
};

}  // namespace

std::span<const Tool> search_tools() { return kSearchTools; }

}  // namespace lode::mcp
