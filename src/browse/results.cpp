#include "browse/results.h"

#include <algorithm>

#include "browse/files.h"
#include "source/path.h"

namespace lode::browse {
namespace {

index::FileSet scope_for(const View& view, const query::Query& query, std::string_view folder) {
  if (query.uses(query::Field::Defs)) view.require_definitions();
  return view.files_under(folder, query.uses(query::Field::Branch));
}

// Adds a hint for each that is missing.
query::Histories histories_for(const View& view, const query::Query& query, std::string_view folder,
                               std::vector<std::string>& hints) {
  if (!query.uses(query::Field::Hist)) return {};
  auto [histories, gaps] =
      view.workspace.histories().covering(view.snapshot, scope_for(view, query, folder), view.stop);
  for (const std::string& gap : gaps) hints.push_back("hist: may miss files, as " + gap);
  return histories;
}

}  // namespace

Results::Results(const View& view, const query::Query& query, query::Order order, Paging paging,
                 std::string_view folder)
    : snapshot_(view.snapshot),
      hints_(query.hints),
      search_(view.snapshot, query, scope_for(view, query, folder), view.stop,
              histories_for(view, query, folder, hints_)),
      matches_(search_.files()),
      total_(matches_.count()),
      files_(search_.ranked(order, paging.end())) {
  files_.erase(files_.begin(),
               files_.begin() + static_cast<ptrdiff_t>(std::min(paging.start, files_.size())));
}

std::vector<Results::LanguageCount> Results::languages() const {
  std::vector<LanguageCount> counts;
  for (const text::Language& language : text::languages()) counts.push_back({&language, 0});
  for (const index::FileId file : matches_) ++counts[snapshot_.language(file).id].files;
  std::erase_if(counts, [](const LanguageCount& count) { return count.files == 0; });
  std::ranges::sort(counts, {}, [](const LanguageCount& count) {
    return std::pair(SIZE_MAX - count.files, count.language->id);
  });
  return counts;
}

std::vector<Results::FolderCount> Results::folders() const {
  const size_t end = matches_.size();
  const size_t first = matches_.next(0, end);
  if (first == end) return {};
  std::string_view common = source::parent_of(snapshot_.path(first));
  while (!common.empty() && matches_.any(snapshot_.end_of_folder(common), end))
    common = source::parent_of(common);

  std::vector<FolderCount> counts;
  for (size_t file = first; file < end; file = matches_.next(file, end)) {
    const std::string_view path = snapshot_.path(file);
    const size_t slash = path.find('/', common.size() + 1);
    const size_t after = slash == path.npos ? file + 1 : snapshot_.end_of_folder(path.substr(0, slash));
    if (slash != path.npos) counts.push_back({path.substr(0, slash), matches_.count(file, after)});
    file = after;
  }
  std::ranges::sort(counts, {},
                    [](const FolderCount& count) { return std::pair(SIZE_MAX - count.files, count.path); });
  return counts;
}

}  // namespace lode::browse
