#include "grep/stored.h"

#include <algorithm>

#include "query/narrow.h"
#include "source/path.h"

namespace lode::grep {
namespace {

using index::FileKind;
using source::Choice;

std::string_view path_of(index::FileId id, const Origin& origin) {
  const std::string_view path = origin.snapshot->path(id);
  return origin.from_root.empty() ? path : path.substr(std::min(path.size(), origin.from_root.size() + 1));
}

// What a scan would make of the file or folder at `path`, short of the ignore rules.
Choice choose(const Request& request, const Origin& origin, std::string_view path, bool is_folder = false) {
  if (request.max_depth != SIZE_MAX &&
      static_cast<size_t>(std::ranges::count(path, '/')) >= request.max_depth)
    return Choice::Skip;
  if (request.filter.empty()) return Choice::ByRules;
  const std::string whole = source::join(origin.for_globs, path);
  const Choice choice = request.filter.choose(whole, is_folder);
  if (choice == Choice::Skip || !request.filter.skips_folders()) return choice;
  for (size_t end = whole.size() - path.size(); (end = whole.find('/', end + 1)) != std::string::npos;) {
    if (request.filter.choose(std::string_view(whole).substr(0, end), true) == Choice::Skip)
      return Choice::Skip;
  }
  return choice;
}

}  // namespace

void add_stored(const Request& request, const index::FileSet& entries, bool unmatched_too, Origin& origin,
                std::vector<Target>& targets, size_t most) {
  const index::Snapshot& snapshot = *origin.snapshot;
  const index::FileSet texts = entries & snapshot.text_files();
  index::FileSet hopeful = request.regex != nullptr ? texts : index::FileSet(texts.size());
  if (request.regex != nullptr && !request.lines.invert) {
    query::Candidates candidates = query::candidates_for(snapshot, *request.regex, texts);
    hopeful = std::move(candidates.files);
    origin.candidates = std::move(candidates.blocks);
  }
  const index::FileSet& listed = unmatched_too ? texts : hopeful;
  if (targets.empty()) targets.reserve(std::min(listed.count(), most));
  for (const index::FileId id : listed) {
    if (targets.size() >= most) break;
    const std::string_view path = path_of(id, origin);
    if (choose(request, origin, path) == Choice::Skip) continue;
    targets.push_back(hopeful.contains(id)
                          ? Target{&origin, path, Target::Kind::Stored, snapshot.document(id)}
                          : Target{&origin, path, Target::Kind::Unmatched});
  }
}

bool takes_any(const Request& request, const index::FileSet& entries, const Origin& origin) {
  const index::FileSet files = entries & origin.snapshot->findable_files();
  for (const index::FileId id : files) {
    if (choose(request, origin, path_of(id, origin)) != Choice::Skip) return true;
  }
  return false;
}

index::FileSet sample_of(const index::FileSet& entries) {
  constexpr size_t kSamples = 64;
  const size_t step = entries.count() / kSamples + 1;
  index::FileSet sample(entries.size());
  for (size_t id = 0; (id = entries.next(id, entries.size())) < entries.size(); id += step) sample.insert(id);
  return sample;
}

double share_taken(const Request& request, const index::FileSet& entries, const Origin& origin) {
  const std::vector<index::FileId> sample = sample_of(entries).members();
  const auto taken = std::ranges::count_if(
      sample, [&](index::FileId id) { return choose(request, origin, path_of(id, origin)) != Choice::Skip; });
  return static_cast<double>(taken) / static_cast<double>(std::max<size_t>(sample.size(), 1));
}

std::vector<std::string> brought_in(const Request& request, const index::FileSet& entries,
                                    const Origin& origin) {
  const index::Snapshot& snapshot = *origin.snapshot;
  const bool takes_binary = request.regex == nullptr || request.text || request.binary;
  const index::FileSet others = entries - snapshot.text_files();
  std::vector<std::string> paths;
  for (const index::FileId id : others) {
    const FileKind kind = snapshot.file(id).kind;
    const bool may_be_wanted = kind == FileKind::Link             ? request.follow_links
                               : kind == FileKind::VersionControl ? request.version_control
                               : kind == FileKind::Ignored
                                   ? request.no_ignore || request.filter.overrides_rules()
                                   : kind == FileKind::Unreadable || takes_binary;
    if (!may_be_wanted) continue;
    std::string_view path = path_of(id, origin);
    const bool is_folder = path.ends_with('/');
    path.remove_suffix(is_folder ? 1 : 0);
    // The scan that follows has the last word on the rest, and knows which links lead to folders.
    if (kind != FileKind::Ignored || request.no_ignore ||
        choose(request, origin, path, is_folder) == Choice::Take)
      paths.emplace_back(path);
  }
  return paths;
}

}  // namespace lode::grep
