#include "index/merge.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "base/parallel.h"
#include "index/builder.h"
#include "index/passage.h"
#include "index/tagging.h"
#include "index/update.h"

namespace lode::index {
namespace {

constexpr uint64_t kSmallSegment = 128 << 20;
// So that a segment which is full of tiny files is not small: merging those would never end.
constexpr uint64_t kContentWeight = 2 << 10;
static_assert(Builder::kSegmentContents * kContentWeight >= 2 * kSmallSegment);
constexpr size_t kMostSmallSegments = 6;
constexpr size_t kMemory = 256 << 20;
constexpr uint32_t kBlocksAtOnce = 4096;

struct Move {
  size_t segment;
  uint32_t content;
  ContentRef to;
};

ContentRef copy_content(Builder& builder, size_t worker, const Segment& from, uint32_t content,
                        Passage& passage) {
  BlockRange rest = from.blocks_of(content);
  const auto next = [&] {
    const uint32_t end = std::min(rest.end, rest.begin + kBlocksAtOnce);
    passage.load(from, {std::exchange(rest.begin, end), end});
    return passage.text();
  };
  Input input{from.name_of(content), &from.language_of(content), next()};
  if (rest.begin < rest.end) input.more = next;
  return builder.add(worker, input);
}

Segments copy_text(const Folder& folder, const Snapshot& before, std::span<Move> moves, Progress& progress) {
  uint64_t total = 0;
  for (const Move& move : moves) total += before.segments()[move.segment]->content(move.content).size;
  progress.start(Progress::Step::Merging, total);
  // More workers would make more small segments.
  const size_t workers =
      std::clamp<size_t>(total / kSmallSegment / 2, 1, Builder::workers_for(total, kMemory));
  Builder builder(folder, {}, workers, kMemory, total);
  run_workers(workers, [&](size_t worker) {
    Passage passage;
    uint64_t unreleased = 0;
    for (size_t i = moves.size() * worker / workers; i < moves.size() * (worker + 1) / workers; ++i) {
      const Segment& from = *before.segments()[moves[i].segment];
      moves[i].to = copy_content(builder, worker, from, moves[i].content, passage);
      const uint64_t size = from.content(moves[i].content).size;
      progress.advance(size);
      from.part()->limit_memory(unreleased += size);
    }
    builder.finish(worker);
  });
  return builder.segments();
}

std::shared_ptr<const Segment> copy_tags(const Folder& folder, const Snapshot& before,
                                         std::span<const Move> moves,
                                         const std::shared_ptr<const Segment>& to) {
  TagWriter writer(folder, to);
  Bitset done(to->content_count());
  Passage old_text;
  Passage new_text;
  uint64_t unreleased = 0;
  for (const Move& move : moves) {
    if (move.to.segment != to->id() || done.contains(move.to.number)) continue;
    done.insert(move.to.number);
    const Segment& from = *before.segments()[move.segment];
    const ContentRow row = from.content(move.content);
    if (const auto failure = from.tag_failures().find(move.content); failure != from.tag_failures().end()) {
      writer.add_failure(move.to.number, failure->second);
    } else if (row.size <= kMaxTaggedSize && !is_ir(from.language_of(move.content))) {
      old_text.load(from, from.blocks_of(move.content));
      new_text.load(*to, to->blocks_of(move.to.number));
      writer.add(new_text, old_text.definitions());
    }
    unreleased += row.size;
    if (from.part()->limit_memory(unreleased)) to->part()->release_memory();
  }
  return writer.finish();
}

Snapshot rewrite(const Folder& folder, const Snapshot& before, std::span<const size_t> segments,
                 Progress& progress) {
  std::vector<Move> moves;
  std::map<FileId, size_t> holders;  // to their moves
  for (const size_t segment : segments) {
    const std::vector<uint32_t> contents = live_contents(before, segment).members();
    before.each_holder(segment, contents, [&](size_t i, FileId file) { holders[file] = moves.size() + i; });
    for (const uint32_t content : contents) moves.push_back({segment, content});
  }
  Changes changes{.segments = copy_text(folder, before, moves, progress), .only_moves = true};
  if (before.segments()[segments[0]]->tags()) {
    for (auto& segment : changes.segments) segment = copy_tags(folder, before, moves, segment);
  }
  for (const auto& [id, move] : holders) {
    File file = before.file(id);
    file.content = moves[move].to;
    changes.erased.push_back(id);
    changes.put.push_back({std::string(file.path), std::string(file.note), file, before.stamp(id)});
  }
  before.check_intact();
  return apply(folder, before, changes);
}

}  // namespace

std::vector<size_t> choose_merge(std::span<const SegmentSize> segments, MergeEffort effort) {
  std::vector<size_t> small(segments.size());
  std::iota(small.begin(), small.end(), 0);
  std::erase_if(small, [&](size_t i) { return segments[i].live >= kSmallSegment; });
  std::ranges::sort(small, {}, [&](size_t i) { return segments[i].live; });

  // The smallest, as long as each is not much larger than those before it together.
  std::vector<size_t> chosen;
  uint64_t sum = 0;
  if (small.size() > kMostSmallSegments) {
    constexpr uint64_t kTrifle = 256 << 10;
    const uint64_t most = effort == MergeEffort::Brief ? 16 << 20 : 2 * kSmallSegment;
    for (const size_t i : small) {
      const uint64_t live = segments[i].live;
      if (sum + live > most || (chosen.size() >= 2 && live > std::max(sum, kTrifle))) break;
      chosen.push_back(i);
      sum += live;
    }
    if (chosen.size() < 2) chosen.clear();
  }

  // And the one with most to drop, once much of all that is stored is dead.
  uint64_t live = 0;
  uint64_t dead = 0;
  for (const SegmentSize& segment : segments) live += segment.live, dead += segment.stored - segment.live;
  if (dead > (effort == MergeEffort::Brief ? live : live / 8)) {
    const auto share = [](const SegmentSize& segment) {
      return (segment.stored - segment.live) / (segment.live + 1.0);
    };
    const size_t worst = std::ranges::max_element(segments, {}, share) - segments.begin();
    if (std::ranges::count(chosen, worst) == 0) chosen.push_back(worst);
  }
  return chosen;
}

std::optional<Snapshot> merge(const Folder& folder, const Snapshot& before, MergeEffort effort,
                              bool may_write_tags, Progress& progress) {
  // A segment has tags for all of its contents or for none, so the two sorts are not mixed.
  for (const bool tagged : {false, true}) {
    if (tagged && !may_write_tags) break;
    std::vector<size_t> numbers;
    std::vector<SegmentSize> sizes;
    for (size_t i = 0; i < before.segments().size(); ++i) {
      const Segment& segment = *before.segments()[i];
      if ((segment.tags() != nullptr) != tagged) continue;
      numbers.push_back(i);
      const uint64_t stored = segment.text_size() + segment.content_count() * kContentWeight;
      sizes.push_back({stored, stored});
      for (const uint32_t dead : Bitset(segment.content_count(), true) - live_contents(before, i)) {
        sizes.back().live -= segment.content(dead).size + kContentWeight;
      }
    }
    std::vector<size_t> chosen = choose_merge(sizes, effort);
    for (size_t& i : chosen) i = numbers[i];
    if (!chosen.empty()) return rewrite(folder, before, chosen, progress);
  }
  return std::nullopt;
}

}  // namespace lode::index
