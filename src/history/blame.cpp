// History's blame.
#include <algorithm>
#include <map>

#include "history/core.h"
#include "history/diff.h"
#include "source/path.h"
#include "text/leading_number.h"

namespace lode::history {
namespace {

using source::take_until;
using text::leading_number;

// Git writes an unusual path as a C string.
std::string unquoted(std::string_view text) {
  if (!text.starts_with('"')) return std::string(text);
  constexpr std::string_view kLetters = "abtnvfr";  // for the bytes from 7 on
  std::string path;
  for (size_t i = 1; i + 1 < text.size(); ++i) {
    if (text[i] != '\\') {
      path += text[i];
    } else if (const char next = text[++i]; next >= '0' && next <= '3') {
      path += static_cast<char>(leading_number(text.substr(i, 3), 8));
      i += 2;
    } else {
      path += kLetters.find(next) == kLetters.npos ? next : static_cast<char>(7 + kLetters.find(next));
    }
  }
  return path;
}

std::vector<BlameSpan> read_spans(const CommitTable& table, std::string_view rest) {
  std::vector<BlameSpan> spans;
  // "ID ORIGINAL-LINE LINE COUNT", then lines about the commit, of which the last is "filename PATH".
  while (!rest.empty()) {
    BlameSpan& span = spans.emplace_back();
    span.commit = table.find(take_until(rest, ' '));
    span.original_line = leading_number(take_until(rest, ' '));
    span.line = leading_number(take_until(rest, ' '));
    span.count = leading_number(take_until(rest, '\n'));
    while (!rest.empty() && !rest.starts_with("filename ")) take_until(rest, '\n');
    take_until(rest, ' ');
    span.path = unquoted(take_until(rest, '\n'));
  }
  std::ranges::sort(spans, {}, &BlameSpan::line);
  return spans;
}

}  // namespace

std::vector<BlameSpan> History::blame(std::string_view path, CommitNumber at) const {
  const auto found = entry(path, at);
  if (!found || found->kind != source::TreeEntry::Kind::File) return {};
  const std::string inner = *placement_.to_repository(path);
  std::vector<BlameSpan> spans = *core_->blames.get({at, inner}, [&] {
    // Given a commit, git leaves the work tree alone, and so runs no filter.
    return read_spans(
        table_, placement_.repository.run({"blame", "--incremental", "--no-textconv", "--no-ignore-revs-file",
                                           std::string(table_.id(at)), "--", inner},
                                          {.stop = stop_}));
  });
  for (BlameSpan& span : spans) span.path = to_tree(span.path).value_or("");
  if (std::ranges::count(spans, "", &BlameSpan::path) > 0) {
    const LogPage page = log(path, at, {.follow_copies = false});
    const LogEntry* first = page.total > 0 && page.entries.back().change ? &page.entries.back() : nullptr;
    for (BlameSpan& span : spans) {
      if (!span.path.empty()) continue;
      span.commit = first != nullptr ? first->commit.number : at;
      span.path = first != nullptr ? first->change->path : path;
      span.original_line = span.line;
    }
  }
  // A merge that the veil hides may have made changes of its own.
  std::map<CommitNumber, CommitNumber> heirs;
  for (BlameSpan& span : spans) {
    if (!span.commit || shows(*span.commit)) continue;
    const auto [heir, is_new] = heirs.try_emplace(*span.commit);
    if (is_new) heir->second = veil_->heir(*span.commit, at);
    span.commit = heir->second;
    span.original_line = span.line;
    for (const Change& change : changes(heir->second))
      if (change.kind == ChangeKind::Renamed && change.old_path == span.path) span.path = change.path;
  }
  return spans;
}

std::vector<BlameSpan> History::blame_edited(std::string_view path, CommitNumber at,
                                             std::string_view text) const {
  std::vector<BlameSpan> committed = blame(path, at);
  // A checkout may have turned LF into CRLF.
  const std::string old_text = source::decode_text(read(path, at).value_or(""));
  const std::vector<Hunk> hunks = diff(old_text, text, {.context = kWholeFile, .ignore_line_ends = true});
  if (hunks.empty()) return committed;

  std::vector<BlameSpan> spans;
  auto old = committed.begin();
  for (const DiffLine& line : hunks[0].lines) {
    if (line.new_number == 0) continue;
    while (old != committed.end() && old->line + old->count <= line.old_number) ++old;
    BlameSpan next{line.new_number, 1, std::nullopt, std::string(path), line.new_number};
    if (line.old_number != 0 && old != committed.end())
      next = {line.new_number, 1, old->commit, old->path, old->original_line + line.old_number - old->line};
    if (!spans.empty() && spans.back().commit == next.commit && spans.back().path == next.path &&
        spans.back().original_line + spans.back().count == next.original_line) {
      ++spans.back().count;
    } else {
      spans.push_back(std::move(next));
    }
  }
  return spans;
}

}  // namespace lode::history
