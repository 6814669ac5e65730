#include "workspace/tree.h"

#include <fmt/core.h>

#include <filesystem>

#include "query/line_reader.h"

namespace lode::workspace {

std::unique_ptr<Workspace> Tree::open(index::Folder kept_in) {
  return std::make_unique<Workspace>(index::Recipe{root()}, std::move(kept_in), std::make_shared<Settings>(),
                                     [this](std::string_view notice) {
                                       const std::scoped_lock lock(mutex_);
                                       notices.emplace_back(notice);
                                     });
}

std::unique_ptr<Workspace> Tree::open() { return open(index_folder()); }
std::unique_ptr<Workspace> Tree::fresh() { return open({}); }

std::vector<std::string> Tree::index_files() const {
  std::vector<std::string> files;
  for (const auto& entry : std::filesystem::directory_iterator(index_folder().path())) {
    if (entry.is_regular_file() && entry.file_size() > 0) files.push_back(entry.path());
  }
  return files;
}

std::string hits(const index::Snapshot& snapshot, const std::string& query) {
  query::Search search(snapshot, query::parse(query), snapshot.findable_files());
  query::LineReader reader(search, {.definitions = query.starts_with("defs:")});
  std::string text;
  for (const index::FileId file : search.files()) {
    const size_t had = text.size();
    reader.read(file, [&](const query::Line& line) {
      text += fmt::format("{}:{}:{}{}\n", snapshot.path(file), line.number, line.text,
                          line.scope != nullptr ? " in " + std::string(line.scope->name) : "");
      return true;
    });
    if (text.size() == had) (text += snapshot.path(file)) += '\n';
  }
  return text;
}

std::string hits(Workspace& workspace, const std::string& query, Needs needs) {
  std::string text;
  needs.definitions = query.starts_with("defs:");
  workspace.read(needs, [&](const index::Snapshot& snapshot) { text = hits(snapshot, query); });
  return text;
}

}  // namespace lode::workspace
