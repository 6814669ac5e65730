// Adds to a segment the definitions that ctags finds in its text.
#pragma once

#include <chrono>
#include <memory>
#include <mutex>
#include <span>
#include <string>

#include "index/folder.h"
#include "index/passage.h"
#include "index/progress.h"
#include "index/snapshot.h"
#include "symbols/ctags.h"

namespace lode::index {

// ctags is not asked about a larger file.
inline constexpr uint64_t kMaxTaggedSize = 128 << 20;

// Writes a segment's tags. Threads may share one.
class TagWriter {
 public:
  TagWriter(const Folder& folder, std::shared_ptr<const Segment> segment)
      : segment_(std::move(segment)), out_(folder.create_tags(segment_->id())), definitions_(out_) {}

  // `whole` holds all of a content.
  void add(const Passage& whole, std::span<const symbols::Definition> definitions);
  void add_failure(uint32_t content, std::string_view reason);

  // The segment, with its tags.
  std::shared_ptr<const Segment> finish();

 private:
  std::shared_ptr<const Segment> segment_;
  PartWriter out_;
  DefinitionWriter definitions_;
  std::mutex mutex_;
  std::string failures_;
};

// Runs ctags over segments' contents, with a child for each core. Threads that share one take turns.
class Tagger {
 public:
  // The snapshot, which hides no file, with tags for every segment. Those of stored segments go in `folder`,
  // whose lock on tags the caller holds.
  Snapshot with_tags(const Folder& folder, const Snapshot& snapshot, Progress& progress);

  // Starting ctags takes longer than tagging a changed file, so the calling thread's child is kept until this
  // finds that it has not been used for so long.
  void release(std::chrono::seconds idle = {});

 private:
  std::mutex mutex_;
  std::unique_ptr<symbols::Ctags> kept_;
  std::chrono::steady_clock::time_point last_used_;
};

bool has_all_tags(const Snapshot& snapshot);

}  // namespace lode::index
