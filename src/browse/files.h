// Folders and files, as far as a view shows them.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/file.h"
#include "browse/view.h"

namespace lode::browse {

struct Entry {
  std::string_view path;  // from the root, with no last slash
  std::string_view name;
  bool is_folder = false;
  index::FileId file = 0;                        // unless it is a folder
  index::FileKind kind = index::FileKind::Text;  // the same
  std::string_view link;                         // a link's target, as it is written
  // For a folder, of all the files below it:
  uint64_t files = 0;
  uint64_t size = 0;
  uint64_t lines = 0;
  uint64_t code_lines = 0;  // those with more than white space and comments
  int64_t modified = 0;     // ns since 1970
};

// "folder", "text", "compressed", "archive", "binary", "link", "special" or "unreadable".
std::string_view kind_name(const Entry& entry);

// Folders first, then by name. Leaves out version control and what is ignored. Throws NotFound.
std::vector<Entry> list(const View& view, std::string_view folder);

bool is_folder(const View& view, std::string_view path);

// Where `path` leads once the links in it are followed, by the snapshot alone. None if that is outside the
// root, or not listed.
std::optional<std::string> follow_links(const View& view, std::string_view path);

// The file as it is on disk or in its commit; from a copied index without those, its text. Throws NotFound if
// it is gone.
Descriptor open_raw(const View& view, index::FileId file);

// Visits lines `first` to `last` of the indexed text, without their ends, until it returns false.
void each_line(const View& view, index::FileId file, uint64_t first, uint64_t last,
               const std::function<bool(uint32_t number, std::string_view text)>& visit);

// A file's bytes as text. None if they hold a NUL.
std::optional<std::string> text_of(const View& view, std::string_view path, std::string_view bytes);

}  // namespace lode::browse
