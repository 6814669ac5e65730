#pragma once

#include <cstdint>
#include <string_view>

#include "base/bitset.h"
#include "index/part.h"
#include "text/language.h"

namespace lode::index {

// A snapshot numbers its files in the byte order of their paths.
using FileId = uint32_t;
using FileSet = Bitset;

enum class FileKind : uint8_t {
  Text,
  Compressed,  // its content is the text inside
  Archive,     // its content is the names of its members
  Binary,      // it has no content, and is found by its path alone
  // The rest are listed, and never found.
  Link,
  Special,
  Unreadable,
  VersionControl,
  Ignored,
};

constexpr bool has_content(FileKind kind) { return kind < FileKind::Binary; }
constexpr bool is_findable(FileKind kind) { return kind <= FileKind::Binary; }

struct ContentRef {
  PartId segment = 0;
  uint32_t number = 0;

  bool operator==(const ContentRef&) const = default;
};

// An entry of the tree, as a catalog lists it.
struct File {
  std::string_view path;  // from the root. A folder that is left out ends in '/'
  std::string_view note;  // a link's target, or why it is not searched in full
  ContentRef content;     // if it has_content()
  FileKind kind = FileKind::Text;
  text::LanguageId language = 0;
  bool is_minor = false;      // a test, or generated: it ranks last
  bool is_unsettled = false;  // it may change again without its stamp changing, so a sweep reads it again

  bool operator==(const File&) const = default;
};

}  // namespace lode::index
