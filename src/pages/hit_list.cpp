#include "pages/hit_list.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "pages/bar.h"
#include "pages/page.h"
#include "pages/revision.h"
#include "pages/wording.h"
#include "source/path.h"
#include "text/cutting.h"

namespace lode::pages {
namespace {

// In bytes.
constexpr size_t kInSight = 110;  // about what a window shows
constexpr size_t kBeforeMatch = 40;
constexpr size_t kCutLength = 240;

using text::character_start;

void write_cut(Html& out, const query::Line& line, Painter& painter) {
  const regex::Range first = line.ranges.empty() ? regex::Range{} : line.ranges.front();
  const size_t begin = first.end > kInSight
                           ? character_start(line.text, first.begin - std::min(first.begin, kBeforeMatch))
                           : 0;
  const size_t end = character_start(line.text, std::min(line.text.size(), begin + kCutLength));
  if (begin == 0 && end == line.text.size()) return painter.write(out, line.text, line.ranges);

  std::vector<regex::Range> marks;
  for (const regex::Range& mark : line.ranges) {
    if (mark.begin >= end) break;
    marks.push_back({mark.begin - begin, std::min(mark.end, end) - begin});
  }
  if (begin > 0) out.trust("…");
  painter.write(out, line.text.substr(begin, end - begin), marks);
  if (end < line.text.size()) out.trust("…");
}

}  // namespace

Painter painter_of(query::LineReader& reader) {
  index::Passage& passage = reader.passage();
  return {passage.text(), passage.spans(), passage.language()};
}

void write_hit(Html& out, std::string_view file, const query::Line& line, Painter painter, Length length) {
  out.add(R"(<span class="hit"><a class="s" href="{}#{}"><span class="l">{}</span> )", file, line.number,
          line.number);
  length == Length::Cut ? write_cut(out, line, painter) : painter.write(out, line.text, line.ranges);
  out.trust("</a>");
  if (line.scope != nullptr) {
    out.add(R"-(<a class="scope" href="{}#{}" tabindex="-1">in {}()</a>)-", file, line.scope->line,
            line.scope->name);
  }
  if (line.definition != nullptr) out.add("<i>{}</i>", symbols::describe(*line.definition));
  out.trust("<br/></span>");
}

void write_log_hit(Html& out, const Links& links, std::string_view path, const query::LogHit& hit) {
  const std::string_view text = hit.text;
  out.add(R"(<span class="hit"><a class="s" href="{}"><span class="dim">{}</span> )",
          links.to("/history/", path).with("r", hit.commit.id), short_id(hit.commit));
  size_t done = 0;
  for (const auto [begin, end] : hit.ranges) {
    out.add("{}<b>{}</b>", text.substr(done, begin - done), text.substr(begin, end - begin));
    done = end;
  }
  out.add("{}</a>", text.substr(done));
  if (!hit.parent.empty() && !hit.change.path.empty()) {
    out.add(R"(<a class="scope" href="{}">Diff</a>)",
            links.diff(hit.change.old_path, hit.parent, hit.change.path, hit.commit.id));
  }
  out.trust("<br/></span>");
}

void write_hit_table(Html& out, const browse::Context& context, const Links& links,
                     std::span<const index::FileId> files, const std::function<void(size_t)>& write_lines,
                     const std::function<Url(std::string_view path)>& more) {
  std::unordered_map<std::string_view, size_t> first_of_folder;
  std::vector<std::pair<size_t, size_t>> order;  // a file's folder's first place, and its own
  for (size_t i = 0; i < files.size(); ++i) {
    const std::string_view folder = source::parent_of(context.snapshot.path(files[i]));
    order.emplace_back(first_of_folder.try_emplace(folder, i).first->second, i);
  }
  std::ranges::sort(order);

  out.trust(R"(<table class="hits"><tbody class="search-result">)");
  for (const auto& [first, i] : order) {
    const std::string_view path = context.snapshot.path(files[i]), folder = source::parent_of(path);
    if (i == first) {
      out.add(R"(<tr class="dir"><td colspan="3"><a href="{}">{}/{}{}</a></td></tr>)", links.folder(folder),
              icon("folder"), folder, folder.empty() ? "" : "/");
    }
    out.add(R"(<tr><td class="q">{})", quick_links(context, links, path, Subject::File));
    if (more)
      out.add(R"(<a class="matching" href="{}" title="Lines Matching" tabindex="-1">M</a>)", more(path));
    out.add(R"(</td><td class="f"><a href="{}">{}</a></td><td class="lines"><code class="con">)",
            links.file(path), source::base_name(path));
    write_lines(i);
    out.trust("</code></td></tr>\n");
  }
  out.trust("</tbody></table>");
}

}  // namespace lode::pages
