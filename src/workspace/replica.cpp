#include "workspace/replica.h"

#include <fmt/core.h>

#include <algorithm>

#include "index/tagging.h"

namespace lode::workspace {

using index::Snapshot;

std::optional<Snapshot> Replica::current() const {
  const std::scoped_lock guard(mutex_);
  return current_;
}

// Throws Error if the copy is not whole.
Snapshot Replica::open_whole(const std::optional<Snapshot>& earlier) const {
  if (!folder_.exists()) throw Error("it has no manifest");
  Snapshot snapshot = Snapshot::open(folder_, earlier ? &*earlier : nullptr);
  const index::Manifest& manifest = snapshot.manifest();
  if (manifest.version != index::kFormatVersion || manifest.languages != text::language_table_digest())
    throw Error("it was made by another version of lode");
  // No manifest names tags, so only their absence tells that they are still to come.
  if (earlier && earlier->is_intact() && index::has_all_tags(*earlier) && manifest.recipe.definitions &&
      !index::has_all_tags(snapshot))
    throw Error("some definitions are missing");
  const std::vector<const index::Part*> sound =
      earlier ? earlier->parts() : std::vector<const index::Part*>();
  for (const index::Part* part : snapshot.parts()) {
    if (std::ranges::count(sound, part) == 0) part->verify();
  }
  return snapshot;
}

void Replica::follow() {
  const std::scoped_lock turn(following_);
  try {
    Snapshot snapshot = open_whole(current());
    const std::scoped_lock guard(mutex_);
    current_.reset();
    check_();
    current_ = std::move(snapshot);
    problem_.clear();
  } catch (const Error& error) {
    if (std::exchange(problem_, error.what()) != error.what())
      notify_(fmt::format("waiting for an index to serve in {}: {}", folder_.path(), problem_));
  }
}

}  // namespace lode::workspace
