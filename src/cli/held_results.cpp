#include "cli/held_results.h"

#include <algorithm>
#include <tuple>

#include "base/parallel.h"
#include "source/path.h"

namespace lode::cli {

void HeldResults::add(const Scope& scope, query::Search& search, std::span<const index::FileId> files,
                      const Render& render) {
  const std::vector<index::FileId> all = search.files().members();
  const std::vector<double> scores =
      order_ == query::Order::Relevance ? search.relevance(all) : std::vector<double>();
  const auto rank_of = [&](index::FileId file) -> double {
    if (order_ == query::Order::Path) return 0;
    if (order_ == query::Order::Modified) return -static_cast<double>(scope.snapshot.stamp(file).modified);
    return -scores[std::ranges::lower_bound(all, file) - all.begin()];
  };
  std::vector<File> added(files.size());
  parallel_if_slow(files.size(), [&](size_t i, size_t worker) {
    added[i] = {rank_of(files[i]), source::join(scope.workspace.root(), scope.snapshot.path(files[i]))};
    FileText text{added[i].text, [] {}};
    render(files[i], worker, text);
  });
  scope.snapshot.check_intact();
  for (size_t i = 0; i < files.size(); ++i) {
    scope.printed.emplace_back(scope.snapshot.path(files[i]));
    files_.push_back(std::move(added[i]));
  }
}

size_t HeldResults::print(size_t most, std::string_view separator, Output& output) {
  std::ranges::sort(files_, {}, [](const File& file) { return std::tie(file.rank, file.path); });
  const size_t count = std::min(most, files_.size());
  for (size_t i = 0; i < count; ++i) {
    if (i > 0) output.write(separator);
    output.write(files_[i].text);
  }
  return count;
}

}  // namespace lode::cli
