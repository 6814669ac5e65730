#include "browse/files.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "index/passage.h"
#include "query/projects.h"
#include "source/path.h"
#include "source/text_reader.h"
#include "text/cutting.h"

namespace lode::browse {
namespace {

using index::FileId;
using index::FileKind;

bool is_listed(FileKind kind) { return kind != FileKind::VersionControl && kind != FileKind::Ignored; }

// Adds the file to an entry's figures.
void count_in(const index::Snapshot& snapshot, FileId file, Entry& entry) {
  const source::Stamp stamp = snapshot.stamp(file);
  entry.files += 1;
  entry.size += stamp.size;
  if (const index::Document document = snapshot.document(file); document.segment != nullptr) {
    const index::ContentRow content = document.segment->content(document.content);
    entry.lines += content.lines;
    entry.code_lines += content.code_lines;
  }
  entry.modified = std::max(entry.modified, stamp.modified);
}

index::FileSet listed_below(const index::Snapshot& snapshot, std::string_view folder) {
  index::FileSet entries = snapshot.under(folder);
  if (const auto itself = snapshot.find(folder)) entries.erase(*itself);
  const index::FileSet others = entries - snapshot.findable_files();
  for (const FileId id : others) {
    const index::File file = snapshot.file(id);
    if (!is_listed(file.kind) || file.path.ends_with('/')) entries.erase(id);
  }
  return entries;
}

}  // namespace

std::string_view kind_name(const Entry& entry) {
  constexpr std::string_view kNames[] = {"text", "compressed", "archive",   "binary",
                                         "link", "special",    "unreadable"};
  return entry.is_folder ? "folder" : kNames[static_cast<size_t>(entry.kind)];
}

bool is_folder(const View& view, std::string_view path) {
  return trim_path(path).empty() || listed_below(view.snapshot, trim_path(path)).any();
}

std::vector<Entry> list(const View& view, std::string_view folder) {
  const index::Snapshot& snapshot = view.snapshot;
  folder = trim_path(folder);
  const index::FileSet below = query::default_branches(snapshot, listed_below(snapshot, folder));
  if (!folder.empty() && !below.any())
    throw NotFound(fmt::format("there is no folder '{}' in the index", folder));

  std::vector<Entry> entries;
  FileId entry_end = 0;
  for (const FileId id : below) {
    if (id >= entry_end) {
      const index::File file = snapshot.file(id);
      const std::string_view path = file.path.substr(0, file.path.find('/', folder.size() + 1));
      Entry& entry =
          entries.emplace_back(Entry{path, source::base_name(path), path.size() < file.path.size()});
      entry_end = entry.is_folder ? snapshot.end_of_folder(path) : id + 1;
      if (!entry.is_folder) {
        entry.file = id;
        entry.kind = file.kind;
        if (file.kind == FileKind::Link) entry.link = file.note;
      }
    }
    count_in(snapshot, id, entries.back());
  }
  std::ranges::sort(entries, {}, [](const Entry& entry) { return std::pair(!entry.is_folder, entry.name); });
  return entries;
}

std::optional<std::string> follow_links(const View& view, std::string_view path) {
  constexpr int kMostLinks = 40;  // as in Linux
  std::string reached;
  std::string rest(trim_path(path));
  for (int links = 0; !rest.empty();) {
    const std::string name = rest.substr(0, rest.find('/'));
    rest.erase(0, name.size() + 1);
    if (name.empty() || name == ".") continue;
    if (name == ".." && reached.empty()) return std::nullopt;
    reached = name == ".." ? std::string(source::parent_of(reached)) : source::join(reached, name);
    const std::optional<FileId> id = view.snapshot.find(reached);
    if (!id || view.snapshot.file(*id).kind != FileKind::Link) continue;

    std::string_view target = view.snapshot.file(*id).note;
    const std::string& root = view.workspace.root();
    const bool is_absolute = target.starts_with('/');
    if (++links > kMostLinks || (is_absolute && !source::is_within(target, root))) return std::nullopt;
    reached.resize(is_absolute ? 0 : source::parent_of(reached).size());
    rest = source::join(target.substr(is_absolute ? root.size() : 0), rest);
  }
  const std::optional<FileId> id = view.snapshot.find(reached);
  if (id ? is_listed(view.snapshot.file(*id).kind) : is_folder(view, reached)) return reached;
  return std::nullopt;
}

Descriptor open_raw(const View& view, FileId file) {
  const std::string path(view.snapshot.path(file));
  const index::Manifest& manifest = view.snapshot.manifest();
  const workspace::Layout layout{manifest.recipe, manifest.mounts, view.workspace.folder()};
  if (const index::Mount* mount = layout.mount_of(path);
      view.workspace.is_read_only() &&
      (mount == nullptr || ::access(layout.source_of(mount).c_str(), F_OK) != 0 || mount->commit.empty())) {
    if (view.snapshot.file(file).kind == FileKind::Text) return memory_file(view.snapshot.text(file));
    throw NotFound(fmt::format("'{}' is not text, so this copy of the index lacks its bytes", path));
  }
  try {
    return layout.open(path);
  } catch (const SystemError& error) {
    if (error.code() != ENOENT && error.code() != ENOTDIR && error.code() != ELOOP) throw;
    throw NotFound(fmt::format("'{}' is gone", path));
  }
}

void each_line(const View& view, FileId file, uint64_t first, uint64_t last,
               const std::function<bool(uint32_t, std::string_view)>& visit) {
  const index::Document document = view.snapshot.document(file);
  first = std::max<uint64_t>(first, 1);
  if (first > std::min<uint64_t>(last, document.lines())) return;
  index::Passage passage;
  for (uint32_t block = document.segment->block_of_line(document.blocks, first); block < document.blocks.end;
       ++block) {
    view.check_stop();
    passage.load(*document.segment, block);
    index::LineCursor cursor(passage);
    if (cursor.number() < first) cursor.seek_line(first);
    for (;; cursor.next()) {
      std::string_view text = text::without_return(cursor.line());
      if (!visit(cursor.number(), text) || cursor.number() >= last) return;
      if (cursor.is_last()) break;
    }
  }
}

std::optional<std::string> text_of(const View& view, std::string_view path, std::string_view bytes) {
  std::string text = source::decode_text(bytes, view.viewer.settings().encoding_of(path));
  return text.find('\0') == text.npos ? std::optional(std::move(text)) : std::nullopt;
}

}  // namespace lode::browse
