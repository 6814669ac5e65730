#include "index/tagging.h"

#include <algorithm>

#include "base/parallel.h"
#include "index/update.h"

namespace lode::index {
namespace {

// Runs ctags over segments' contents, with a child for each core.
class Tagger {
 public:
  Tagger(const symbols::CtagsOptions& options, Progress& progress)
      : options_(options), progress_(progress), workers_(core_count()) {}

  // Even a content that no file holds is tagged: it is taken up again if a change is undone.
  std::shared_ptr<const Segment> tag(const Folder& folder, const std::shared_ptr<const Segment>& segment) {
    constexpr size_t kFilesForChild = 32;
    TagWriter writer(folder, segment);
    parallel_for(segment->content_count(), kFilesForChild,
                 [&](size_t content, size_t worker) { tag(workers_[worker], *segment, content, writer); });
    return writer.finish();
  }

 private:
  struct Worker {
    std::unique_ptr<symbols::Ctags> ctags;
    Passage passage;
    uint64_t unreleased = 0;  // bytes of text read since the segment's memory was last let go
  };

  void tag(Worker& worker, const Segment& segment, uint32_t content, TagWriter& writer) {
    const ContentRow row = segment.content(content);
    progress_.advance(row.size);
    if (row.size == 0) return;
    const std::string_view path = segment.name_of(content);
    const text::Language& language = segment.language_of(content);
    if (!worker.ctags) worker.ctags = std::make_unique<symbols::Ctags>(options_);
    if (!worker.ctags->wants(path, language)) return;
    if (row.size > kMaxTaggedSize) return writer.add_failure(content, "it is too large for ctags");
    worker.passage.load(segment, segment.blocks_of(content));
    try {
      writer.add(worker.passage, worker.ctags->definitions(path, language, worker.passage.text()));
    } catch (const symbols::CtagsFailure& failure) {
      writer.add_failure(content, failure.what());
    }
    segment.part()->limit_memory(worker.unreleased += row.size);
  }

  const symbols::CtagsOptions& options_;
  Progress& progress_;
  std::vector<Worker> workers_;
};

}  // namespace

void TagWriter::add(const Passage& whole, std::span<const symbols::Definition> definitions) {
  definitions_.add(whole.range().begin, whole.blocks(), definitions);
}

void TagWriter::add_failure(uint32_t content, std::string_view reason) {
  const std::scoped_lock lock(mutex_);
  put_varint(failures_, content);
  put_string(failures_, reason);
}

std::shared_ptr<const Segment> TagWriter::finish() {
  std::string root;
  definitions_.finish(segment_->block_count(), root);
  return std::make_shared<Segment>(segment_->part(), out_.finish(root + failures_));
}

Snapshot with_tags(const Folder& folder, const Snapshot& snapshot, const symbols::CtagsOptions& options,
                   Progress& progress) {
  Segments segments = snapshot.segments();
  uint64_t total = 0;
  for (auto& segment : segments) {
    // Another process may have written them since the snapshot was opened.
    if (!segment->tags() && folder.is_stored()) {
      segment = std::make_shared<Segment>(segment->part(), folder.open(PartKind::Tags, segment->id()));
    }
    total += segment->tags() ? 0 : segment->text_size();
  }
  progress.start(Progress::Step::Tagging, total);
  Tagger tagger(options, progress);
  for (auto& segment : segments) {
    if (!segment->tags()) segment = tagger.tag(segment->part()->is_stored() ? folder : Folder(), segment);
  }
  return {snapshot.manifest(), snapshot.base(), snapshot.recent(), std::move(segments)};
}

bool has_all_tags(const Snapshot& snapshot) {
  for (size_t number = 0; number < snapshot.segments().size(); ++number) {
    if (snapshot.segments()[number]->tags()) continue;
    if (snapshot.limits() == nullptr || live_contents(snapshot, number).any()) return false;
  }
  return true;
}

}  // namespace lode::index
