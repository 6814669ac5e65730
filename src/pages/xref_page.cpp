// /xref, which shows whatever is at a path.

#include <fmt/core.h>

#include "browse/files.h"
#include "http/url.h"
#include "pages/bar.h"
#include "pages/handlers.h"
#include "pages/revision.h"
#include "source/path.h"

namespace lode::pages {
namespace {

http::Response move_to(const Context& context, std::string_view path, bool is_folder) {
  const Url url(context.prefix, "/xref/", is_folder && !path.empty() ? std::string(path) + '/' : path);
  const std::string parameters = http::query_string(context.request.parameters);
  return http::redirect(
      fmt::format("{}{}{}", std::string_view(url), parameters.empty() ? "" : "?", parameters));
}

// An entry that is listed, though it cannot be read.
http::Response explain(const Context& context, const index::File& file) {
  Page page(context, {.title = file.path});
  write_bar(page, context, {.path = file.path});
  page.add(R"(<div class="blank"><h1>{}</h1><p class="dim">)", source::base_name(file.path));
  if (file.kind == index::FileKind::Link) {
    page.add("A link to <code>{}</code>, which is not in this tree.", file.note);
  } else {
    page.add("This is not read: {}.", file.note.empty() ? "it is a special file" : file.note);
  }
  page.trust("</p></div>");
  return std::move(page).respond();
}

}  // namespace

http::Response xref_page(const Context& context) {
  const std::string_view path = browse::trim_path(context.rest);
  const auto show_folder = [&] {
    // A README's relative links need the last slash.
    return context.request.path.ends_with('/') ? folder_page(context) : move_to(context, path, true);
  };

  if (const std::optional<Revision> revision = Revision::asked_for(context, path)) {
    const auto entry = revision->history->entry(path, revision->commit.number);
    const bool is_top = path == revision->history->placement().folder;
    return is_top || (entry && entry->kind == source::TreeEntry::Kind::Folder) ? show_folder()
                                                                               : file_page(context);
  }

  const std::optional<index::FileId> id = context.snapshot.find(path);
  const index::FileKind kind = id ? context.snapshot.file(*id).kind : index::FileKind::Ignored;
  if (index::is_findable(kind)) return file_page(context);
  if (browse::is_folder(context, path)) return show_folder();
  if (const std::optional<std::string> target = browse::follow_links(context, path);
      target && *target != path)
    return move_to(context, *target, browse::is_folder(context, *target));
  return kind < index::FileKind::VersionControl ? explain(context, context.snapshot.file(*id))
                                                : file_page(context);
}

}  // namespace lode::pages
