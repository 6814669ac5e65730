#include "pages/blame_margin.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "pages/wording.h"

namespace lode::pages {
namespace {

constexpr size_t kAges = 5;  // source.css has a shade for each

struct Stretch {
  uint32_t line;
  Html first, rest;  // the margin of its first line, and of each other
};

std::vector<history::BlameSpan> blame(const Revision& revision, const OpenedFile& file) {
  const history::History& history = *revision.history;
  if (file.revision) return history.blame(revision.path_then(file.path), revision.commit.number);
  return history.blame_edited(file.path, revision.commit.number, file.text().text());
}

}  // namespace

SourceLines::Margin blame_margin(const browse::Context& context, const Links& links, const OpenedFile& file) {
  const Revision revision = file.revision ? *file.revision : Revision::named(context, file.path, "");
  const std::vector<history::BlameSpan> spans = blame(revision, file);

  std::map<history::CommitNumber, size_t, std::greater<>> ranks;  // the newest first
  for (const history::BlameSpan& span : spans) {
    if (span.commit) ranks[*span.commit];
  }
  for (size_t next = 0; auto& [commit, rank] : ranks) rank = next++;

  std::vector<Stretch> stretches;
  for (const history::BlameSpan& span : spans) {
    if (!span.commit) {
      stretches.push_back({span.line, Html(R"(<span class="blame first age0">Not committed</span>)"),
                           Html(R"(<span class="blame age0"></span>)")});
      continue;
    }
    const history::Commit commit = revision.history->commit(*span.commit);
    const size_t age = ranks[commit.number] * kAges / ranks.size();
    const std::string title =
        fmt::format("changeset: {}\nsummary: {}\nuser: {}\ndate: {}", commit.id, commit.summary(),
                    commit.author, format_time(commit.authored, "%F %T UTC"));
    const Html link(
        R"(<a class="r" href="{}" title="{}" tabindex="-1">{}</a>)",
        links.to("/history/", span.path.empty() ? file.path : span.path).with("r", commit.id).at(commit.id),
        title, short_id(commit));
    stretches.push_back({span.line,
                         Html(R"(<span class="blame first age{}">{}<span class="who">{}</span>{}</span>)",
                              age, link, commit.author, date(commit.authored)),
                         Html(R"(<span class="blame age{}">{}</span>)", age, link)});
  }

  return [stretches = std::move(stretches)](Html& out, uint32_t line) {
    const auto after = std::ranges::upper_bound(stretches, line, {}, &Stretch::line);
    if (after != stretches.begin()) out.put(after[-1].line == line ? after[-1].first : after[-1].rest);
  };
}

}  // namespace lode::pages
