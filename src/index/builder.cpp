#include "index/builder.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>

#include "base/parallel.h"
#include "index/segment_writer.h"
#include "ir/extractor.h"

namespace lode::index {

struct Builder::Worker {
  std::unique_ptr<SegmentWriter> writer;
  std::unique_ptr<ir::Extractor> extractor;
};

// Where each new content has gone, in 20 bytes.
class Builder::Added {
 public:
  std::optional<ContentRef> find(const ContentKey& key) const {
    const auto found = places_.find(key);
    if (found == places_.end()) return std::nullopt;
    return ContentRef{segments_[found->second.segment], found->second.content};
  }

  void insert(const ContentKey& key, ContentRef content) {
    const auto segment =
        static_cast<uint32_t>(std::ranges::find(segments_, content.segment) - segments_.begin());
    if (segment == segments_.size()) segments_.push_back(content.segment);
    places_[key] = {segment, content.number};
  }

 private:
  struct Place {
    uint32_t segment;
    uint32_t content;
  };
  struct KeyHash {
    size_t operator()(const ContentKey& key) const { return size_t{key[0]} << 32 | key[1]; }
  };

  std::vector<PartId> segments_;
  boost::unordered_flat_map<ContentKey, Place, KeyHash> places_;
};

Builder::Builder(const Folder& folder, Segments known, size_t workers, size_t memory, uint64_t expected_text)
    : folder_(folder),
      memory_(memory / workers),
      expected_text_(expected_text / workers),
      workers_(workers),
      known_(std::move(known)),
      added_(std::make_unique<Added>()) {}

Builder::~Builder() = default;

size_t Builder::workers_for(uint64_t bytes, size_t memory) {
  // Each makes a segment, and with less memory each makes more lexicons, all of which a query must ask.
  constexpr size_t kLeastText = 4 << 20;
  constexpr size_t kLeastMemory = 12 << 20;
  return std::clamp<size_t>(std::min<uint64_t>(bytes / kLeastText, memory / kLeastMemory), 1, core_count());
}

ContentRef Builder::add(size_t worker, const Input& input) {
  Worker& mine = workers_[worker];
  if (mine.writer &&
      (mine.writer->text_size() >= kSegmentText || mine.writer->content_count() >= kSegmentContents)) {
    finish(worker);
  }
  if (!input.more) return add_whole(mine, input);
  if (!is_ir(*input.language)) return add_in_chunks(mine, input);

  std::string text(input.text);
  while (text.size() <= kMaxIrSize) {
    const std::string_view lines = input.more();
    if (lines.empty()) return add_whole(mine, {input.path, input.language, text});
    text += lines;
  }
  return add_in_chunks(mine, {input.path, input.language, text, input.more});
}

ContentRef Builder::next_content(Worker& worker) {
  if (!worker.writer) {
    worker.writer =
        std::make_unique<SegmentWriter>(folder_.create(PartKind::Segment), memory_, expected_text_);
  }
  return {worker.writer->id(), worker.writer->content_count()};
}

ContentRef Builder::add_whole(Worker& worker, const Input& input) {
  const ContentKey key = content_key(input.path, *input.language, input.text);
  for (const auto& segment : known_) {
    if (const auto content = segment->find_content(key)) return {segment->id(), *content};
  }
  ContentRef content;
  {
    const std::scoped_lock lock(mutex_);
    if (const auto found = added_->find(key)) return *found;
    content = next_content(worker);
    added_->insert(key, content);
  }
  if (is_ir(*input.language) && input.text.size() <= kMaxIrSize) {
    if (!worker.extractor) worker.extractor = std::make_unique<ir::Extractor>();
    worker.writer->add_ir(input.path, *input.language, key, input.text,
                          worker.extractor->extract(input.text));
  } else {
    worker.writer->begin(input.path, *input.language, key);
    worker.writer->append(input.text);
    worker.writer->end();
  }
  return content;
}

// No file ever holds a content that was begun and not ended, so it needs no undoing.
ContentRef Builder::add_in_chunks(Worker& worker, const Input& input) {
  const ContentRef content = next_content(worker);
  worker.writer->begin(input.path, *input.language, std::nullopt);
  for (std::string_view lines = input.text; !lines.empty(); lines = input.more())
    worker.writer->append(lines);
  worker.writer->end();
  return content;
}

void Builder::finish(size_t worker) {
  const std::unique_ptr<SegmentWriter> writer = std::move(workers_[worker].writer);
  if (!writer) return;
  auto segment = std::make_shared<Segment>(writer->finish());
  segment->part()->release_memory();
  const std::scoped_lock lock(mutex_);
  finished_.push_back(std::move(segment));
}

}  // namespace lode::index
