#include "index/tagging.h"

#include <algorithm>

#include "base/parallel.h"
#include "base/zeroed.h"
#include "index/update.h"

namespace lode::index {
namespace {

constexpr uint64_t kLargeText = 8 << 20;  // after so much, buffers are let go rather than used again

struct TagWorker {
  std::unique_ptr<symbols::Ctags> ctags;
  Passage passage;
  uint64_t unreleased = 0;  // bytes of text read since the segment's memory was last let go

  void tag(const std::string& program, const Segment& segment, uint32_t content, TagWriter& writer) {
    const ContentRow row = segment.content(content);
    if (row.size == 0) return;
    const std::string_view path = segment.name_of(content);
    const text::Language& language = segment.language_of(content);
    if (!ctags) ctags = std::make_unique<symbols::Ctags>(symbols::CtagsOptions{.program = program});
    if (!ctags->wants(path, language)) return;
    if (row.size > kMaxTaggedSize) return writer.add_failure(content, "it is too large for ctags");
    passage.load(segment, segment.blocks_of(content));
    try {
      writer.add(passage, ctags->definitions(path, language, passage.text()));
    } catch (const symbols::CtagsFailure& failure) {
      writer.add_failure(content, failure.what());
    }
    segment.part()->limit_memory(unreleased += row.size);
    if (row.size <= kLargeText) return;
    ctags.reset();
    passage = {};
    return_free_memory();
  }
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

Snapshot Tagger::with_tags(const Folder& folder, const Snapshot& snapshot, Progress& progress) {
  constexpr size_t kFilesForChild = 32;
  const std::string program = symbols::find_ctags();
  const std::scoped_lock lock(mutex_);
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
  std::vector<TagWorker> workers(core_count());
  workers[0].ctags = std::move(kept_);
  for (auto& segment : segments) {
    if (segment->tags()) continue;
    if (segment->text_size() > kLargeText) return_free_memory();
    TagWriter writer(segment->part()->is_stored() ? folder : Folder(), segment);
    // Even a content that no file holds is tagged: it is taken up again if a change is undone.
    parallel_for(segment->content_count(), kFilesForChild, [&](size_t content, size_t worker) {
      progress.advance(segment->content(content).size);
      workers[worker].tag(program, *segment, content, writer);
    });
    segment = writer.finish();
    segment->part()->release_memory();
    segment->tags()->release_memory();
  }
  kept_ = std::move(workers[0].ctags);
  last_used_ = std::chrono::steady_clock::now();
  return {snapshot.manifest(), snapshot.base(), snapshot.recent(), std::move(segments)};
}

void Tagger::release(std::chrono::seconds idle) {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (lock && std::chrono::steady_clock::now() >= last_used_ + idle) kept_.reset();
}

bool has_all_tags(const Snapshot& snapshot) {
  for (size_t number = 0; number < snapshot.segments().size(); ++number) {
    if (snapshot.segments()[number]->tags()) continue;
    if (snapshot.limits() == nullptr || live_contents(snapshot, number).any()) return false;
  }
  return true;
}

}  // namespace lode::index
