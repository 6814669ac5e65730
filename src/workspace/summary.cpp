#include "workspace/summary.h"

#include <fmt/core.h>

#include "index/builder.h"
#include "source/path.h"

namespace lode::workspace {

using index::FileKind;

std::string why_skipped(const index::Snapshot& snapshot, index::FileId id) {
  const index::File file = snapshot.file(id);
  switch (file.kind) {
    case FileKind::Binary:
      return fmt::format("found by path only: {}", file.note);
    case FileKind::Link:
      return fmt::format("a link to {}, not followed", file.note);
    case FileKind::Special:
      return file.note.empty() ? "not a regular file" : std::string(file.note);
    case FileKind::Unreadable:
      return fmt::format("unreadable: {}", file.note);
    case FileKind::VersionControl:
      return "version control";
    case FileKind::Ignored:
      return fmt::format("ignored: {}", file.note);
    default:
      break;
  }
  const index::Document document = snapshot.document(id);
  const auto& failures = document.segment->tag_failures();
  if (const auto failure = failures.find(document.content); failure != failures.end()) {
    return fmt::format("no definitions: {}", failure->second);
  }
  if (index::is_ir(snapshot.language(id)) && document.size() > index::kMaxIrSize) {
    return "searched as text only: it is too large to read as LLVM IR";
  }
  return std::string(file.note);
}

Summary summarize(const index::Snapshot& snapshot) {
  Summary summary;
  for (const index::FileId file : snapshot.findable_files()) {
    const index::Document document = snapshot.document(file);
    summary.files += document.segment != nullptr ? 1 : 0;
    summary.text_size += document.size();
    summary.lines += document.lines();
  }
  for (const index::Part* part : snapshot.parts()) summary.index_size += part->file_size();
  return summary;
}

std::vector<Skipped> skipped_entries(const index::Snapshot& snapshot) {
  std::vector<Skipped> skipped;
  for (const index::FileId file : snapshot.entries()) {
    if (std::string reason = why_skipped(snapshot, file); !reason.empty())
      skipped.push_back({file, std::move(reason)});
  }
  return skipped;
}

std::string ignore_warning(const index::Snapshot& snapshot, const index::FileSet& files) {
  // An ignored folder is one entry, however much it holds; and the ignore files themselves do not count.
  constexpr size_t kIgnoredForEachKept = 10;
  if (2 * files.count() > snapshot.entries().count()) return "";
  const index::FileSet left_out = snapshot.entries() - files;
  const size_t most_kept = left_out.count() / kIgnoredForEachKept;
  size_t kept = 0;
  for (const index::FileId file : files) {
    kept += source::base_name(snapshot.path(file)).starts_with('.') ? 0 : 1;
    if (kept > most_kept) return "";
  }
  size_t ignored = 0;
  std::string_view cause;
  for (const index::FileId id : left_out) {
    if (const index::File file = snapshot.file(id); file.kind == FileKind::Ignored) {
      ++ignored;
      cause = file.note;
    }
  }
  if (ignored == 0 || ignored < kept * kIgnoredForEachKept) return "";
  return fmt::format(
      "ignore rules leave out nearly everything in {} ({}); see `lode status --skipped` and `lode index "
      "--no-ignore`",
      snapshot.manifest().recipe.root, cause);
}

}  // namespace lode::workspace
