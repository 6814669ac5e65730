#include "index/merge.h"

#include <gmock/gmock.h>

#include <algorithm>

namespace lode::index {
namespace {

constexpr uint64_t kMiB = 1 << 20;

TEST(MergePolicy, LeavesAFreshIndexAlone) {
  const std::vector<SegmentSize> segments(16, {600 * kMiB, 600 * kMiB});
  EXPECT_THAT(choose_merge(segments, MergeEffort::Thorough), ::testing::IsEmpty());
}

TEST(MergePolicy, DropsDeadTextSoonerWhenNobodyWaits) {
  const std::vector<SegmentSize> segments{{600 * kMiB, 600 * kMiB}, {600 * kMiB, 300 * kMiB}};
  EXPECT_THAT(choose_merge(segments, MergeEffort::Brief), ::testing::IsEmpty());
  EXPECT_THAT(choose_merge(segments, MergeEffort::Thorough), ::testing::ElementsAre(1));
}

TEST(MergePolicy, KeepsSegmentsFewAndRewritesLittle) {
  constexpr uint64_t kUpdate = 100 << 10;
  constexpr int kUpdates = 5000;
  std::vector<SegmentSize> segments;
  uint64_t rewritten = 0;
  size_t most = 0;
  for (int update = 0; update < kUpdates; ++update) {
    segments.push_back({kUpdate, kUpdate});
    for (std::vector<size_t> chosen; !(chosen = choose_merge(segments, MergeEffort::Thorough)).empty();) {
      uint64_t size = 0;
      for (const size_t i : chosen) size += std::exchange(segments[i].live, 0);
      std::erase_if(segments, [](const SegmentSize& segment) { return segment.live == 0; });
      segments.push_back({size, size});
      rewritten += size;
    }
    most = std::max(most, segments.size());
  }
  EXPECT_LE(most, 12U);
  EXPECT_LE(rewritten, 25 * kUpdate * kUpdates);
}

}  // namespace
}  // namespace lode::index
