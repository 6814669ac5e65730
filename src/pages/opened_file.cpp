#include "pages/opened_file.h"

#include <fmt/core.h>
#include "browse/files.h"

namespace lode::pages {

OpenedFile::OpenedFile(const browse::Context& context, LineRange wanted)
    : path(browse::trim_path(context.rest)), revision(Revision::asked_for(context, path)) {
  const index::Snapshot& snapshot = context.snapshot;
  if (!revision) {
    const index::FileId file = context.file(path);
    kind = snapshot.file(file).kind;
    const source::Stamp stamp = snapshot.stamp(file);
    size = stamp.size;
    version = fmt::format("{:x}-{:x}", stamp.changed, stamp.size);
    if (is_ir(snapshot.language(file))) wanted = {};
    if (index::has_content(kind) && snapshot.document(file).size() <= kLargest)
      source.emplace(snapshot, file, wanted);
  } else {
    const std::string bytes = revision->bytes(path);
    size = bytes.size();
    std::optional<std::string> text = browse::text_of(context, path, bytes);
    if (!text) kind = index::FileKind::Binary;
    if (text && text->size() <= kLargest) {
      // Most of OpenGrok's bookmarks name a revision that is still the newest, whose definitions are known.
      const std::optional<index::FileId> file = snapshot.find(path);
      if (file && snapshot.document(*file).size() == text->size()) source.emplace(snapshot, *file);
      if (!source || source->text() != *text) {
        const text::Language& language = file ? snapshot.language(*file) : text::detect_language(path, *text);
        source.emplace(std::move(*text), language);
      }
    }
  }

  const std::string_view expected = context.request.parameters["version"];
  if (!expected.empty() && expected != version)
    throw http::Refusal(409, fmt::format("{} has changed since the page was made", path));
}

const SourceText& OpenedFile::text() const {
  if (!source) throw Error(fmt::format("{} has no text to show", path));
  return *source;
}

Url OpenedFile::address(const Links& links, std::string_view route) const {
  return links.to(route, path).with("r", revision ? revision->commit.id : "");
}

Url OpenedFile::address_of_part(const Links& links, std::string_view route) const {
  return address(links, route).with("project", links.projects).with("version", version);
}

}  // namespace lode::pages
