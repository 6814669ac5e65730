#include "pages/revision.h"

#include <fmt/core.h>

#include "pages/wording.h"

namespace lode::pages {

std::shared_ptr<const history::History> history_of(const browse::Context& /*context*/,
                                                   std::string_view /*path*/) {
  return nullptr;
}

std::string_view revision_name(const browse::Context& context) {
  const std::string_view name = context.request.parameters["r"];
  return name == "unknown" ? "" : name;
}

Revision Revision::named(const browse::Context& context, std::string_view path, std::string_view name) {
  auto history = history_of(context, path);
  if (history == nullptr) throw browse::NotFound(fmt::format("/{} has no history", path));
  const std::optional<history::CommitNumber> number = history->find(name);
  if (!number) throw browse::NotFound(fmt::format("there is no revision {}", name.empty() ? "yet" : name));
  history::Commit commit = history->commit(*number);
  return {std::move(history), std::move(commit)};
}

std::optional<Revision> Revision::asked_for(const browse::Context& context, std::string_view path) {
  const std::string_view name = revision_name(context);
  if (name.empty() || history_of(context, path) == nullptr) return {};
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

Html describe(const history::Commit& commit) {
  return Html(R"({} <span class="dim">· {} · {}</span>)", commit.summary(), commit.author,
              date(commit.authored));
}

}  // namespace lode::pages
