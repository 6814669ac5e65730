#include "browse/revision.h"

#include <fmt/core.h>

#include "browse/files.h"
#include "history/diff.h"
#include "source/path.h"
#include "text/cutting.h"

namespace lode::browse {

std::string_view revision_name(const Context& context) {
  const std::string_view name = context.request.parameters["r"];
  return name == "unknown" ? "" : name;
}

Revision Revision::named(const View& view, std::string_view path, std::string_view name) {
  auto history = view.history_of(path);
  if (history == nullptr) throw NotFound(fmt::format("/{} has no history", path));
  const std::optional<history::CommitNumber> number = history->find(name);
  if (!number) throw NotFound(fmt::format("there is no revision {}", name.empty() ? "yet" : name));
  history::Commit commit = history->commit(*number);
  return {std::move(history), std::move(commit)};
}

std::optional<Revision> Revision::asked_for(const Context& context, std::string_view path) {
  const std::string_view name = revision_name(context);
  if (name.empty() || !context.has_history(path)) return {};
  return named(context, path, name);
}

std::string Revision::path_then(std::string_view path) const {
  if (const auto head = history->find(""); head && !history->entry(path, commit.number)) {
    for (const history::LogEntry& entry : history->log(path, *head).entries) {
      if (entry.commit.number == commit.number && entry.change) return entry.change->path;
    }
  }
  return std::string(path);
}

std::optional<std::string> Revision::read(std::string_view path) const {
  if (std::optional<std::string> bytes = history->read(path, commit.number)) return bytes;
  return history->read(path_then(path), commit.number);
}

std::string Revision::bytes(std::string_view path) const {
  std::optional<std::string> found = read(path);
  if (!found) throw NotFound(fmt::format("revision {} has no {}", short_id(commit), path));
  return std::move(*found);
}

std::string Revision::text(const View& view, std::string_view path) const {
  std::optional<std::string> decoded = text_of(view, path, bytes(path));
  if (!decoded) throw Error(fmt::format("'{}' is not text", path));
  return std::move(*decoded);
}

uint32_t each_line_at(const View& view, std::string_view path, std::string_view revision, uint64_t first,
                      uint64_t last, const std::function<bool(uint32_t, std::string_view)>& visit) {
  if (revision.empty()) {
    const index::FileId file = view.text_file(path);
    each_line(view, file, first, last, visit);
    return view.snapshot.document(file).lines();
  }
  const std::string text = Revision::named(view, trim_path(path), revision).text(view, trim_path(path));
  uint32_t number = 0;
  for (std::string_view rest = text; !rest.empty();) {
    std::string_view line = text::without_return(source::take_until(rest, '\n'));
    ++number;
    if (number >= first && number <= last && !visit(number, line)) last = 0;
  }
  return number;
}

Blame::Blame(const View& view, std::string_view path, std::string_view revision)
    : at(Revision::named(view, path, revision)),
      text(revision.empty() ? view.snapshot.text(view.text_file(path)) : at.text(view, path)),
      spans(revision.empty() ? at.history->blame_edited(path, at.commit.number, text)
                             : at.history->blame(at.path_then(path), at.commit.number)) {}

std::string unified_diff(const View& view, std::string_view path, std::string_view from,
                         std::string_view to) {
  const auto text_at = [&](std::string_view name) {
    const Revision revision = Revision::named(view, path, name);
    return revision.read(path) ? std::optional(revision.text(view, path)) : std::nullopt;
  };
  const std::optional<std::string> before = text_at(from);
  const std::optional<std::string> after =
      to.empty() ? std::optional(view.snapshot.text(view.text_file(path))) : text_at(to);
  if (!before && !after) throw NotFound(fmt::format("neither revision has {}", path));
  return history::unified_text(
      history::diff(before.value_or(""), after.value_or(""), {.ignore_line_ends = to.empty()}));
}

}  // namespace lode::browse
