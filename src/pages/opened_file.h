#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "pages/links.h"
#include "pages/revision.h"
#include "pages/source_text.h"

namespace lode::pages {

// The file that a request names, as it is now or at the revision that `r` names.
struct OpenedFile {
  // Larger texts are not shown in a page.
  static constexpr size_t kLargest = 64 << 20;

  // Throws NotFound. IR is read whole, whatever is `wanted`.
  explicit OpenedFile(const browse::Context& context, LineRange wanted = {});

  // Throws Error if it has none to show.
  const SourceText& text() const;

  // That of another route for the same file and revision.
  Url address(const Links& links, std::string_view route) const;
  // The same, for a route that is to refuse if the text has changed.
  Url address_of_part(const Links& links, std::string_view route) const;

  std::string_view path;
  std::optional<Revision> revision;
  index::FileKind kind = index::FileKind::Text;
  uint64_t size = 0;
  std::string version;  // changes when the working file does
  std::optional<SourceText> source;
};

}  // namespace lode::pages
