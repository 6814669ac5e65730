#include "workspace/clearance.h"

#include <algorithm>

#include "source/path.h"

namespace lode::workspace {
namespace {

// Where a path of the index is on disk, with "" for the root of the file system; none if it is in a commit.
std::optional<std::string> on_disk(const Layout& layout, std::string_view path) {
  const index::Mount* mount = layout.mount_of(path);
  if (mount != nullptr ? !mount->commit.empty() : layout.recipe.projects == index::Recipe::Projects::Listed)
    return std::nullopt;
  return source::join(layout.source_of(mount), mount != nullptr ? index::after_first_part(path) : path)
      .substr(1);
}

// For the work tree whose top is there.
history::Clearance clearance_at(const std::string& top, const index::Limits& limits, const Layout& layout) {
  history::Clearance by_place, clearance;
  for (const std::string& path : limits.hidden) {
    if (const auto place = on_disk(layout, path)) by_place[*place] = false;
  }
  for (const std::string& path : limits.shown) {
    if (const auto place = on_disk(layout, path); place && !is_hidden(limits, path)) by_place[*place] = true;
  }
  // A folder comes before those within it.
  for (const auto& [place, is_shown] : by_place) {
    if (source::is_within(top, place)) {
      clearance[""] = is_shown;
    } else if (source::is_within(place, top)) {
      clearance[place.substr(top.empty() ? 0 : top.size() + 1)] = is_shown;
    }
  }
  return clearance;
}

}  // namespace

bool is_hidden(const index::Limits& limits, std::string_view path) {
  return std::ranges::any_of(limits.hidden,
                             [&](const std::string& hidden) { return source::is_within(path, hidden); });
}

std::optional<history::Clearance> clearance_for(const index::Limits& limits, const Layout& layout,
                                                const history::Placement& placement) {
  history::Clearance clearance{{"", true}};
  if (const auto place = placement.inside.empty() ? std::nullopt : on_disk(layout, placement.folder)) {
    const size_t below = std::min(place->size(), placement.inside.size() + 1);
    clearance = clearance_at(place->substr(0, place->size() - below), limits, layout);
  }
  for (const std::string& path : limits.hidden) {
    if (const auto inner = placement.to_repository(path)) clearance[*inner] = false;
  }
  const bool is_whole =
      clearance.contains("") && std::ranges::all_of(clearance, &history::Clearance::value_type::second);
  return is_whole ? std::nullopt : std::optional(std::move(clearance));
}

}  // namespace lode::workspace
