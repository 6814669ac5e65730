#include "index/postings.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace lode::index {

// Calls `visit(list, posting)` for each posting but the first of its list, with the gap as its number.
template <typename Visit>
void InvertedLog::each_gap(const PostingLog& log, const Visit& visit) {
  constexpr uint32_t kLookAhead = 24;
  for (uint32_t number = 0, at = 1; number < log.ends.size(); ++number) {
    for (const uint32_t end = log.ends[number]; at < end; ++at) {
      __builtin_prefetch(&lists_[log.entries[std::min(at + kLookAhead, log.size - 1)] >> 1]);
      const uint32_t mark = log.entries[at] & 1;
      List& list = lists_[log.entries[at] >> 1];
      const uint32_t previous = std::exchange(list.next_number, number + 1);
      if (previous == 0) {
        list.first = number << 1 | mark;
      } else {
        visit(list, (number + 1 - previous) << 1 | mark);
      }
    }
  }
}

InvertedLog::InvertedLog(const PostingLog& log, size_t key_count, std::span<const uint32_t> order)
    : lists_(key_count) {
  each_gap(log, [](List& list, uint32_t posting) { list.end += (std::bit_width(posting) + 6) / 7; });
  uint32_t total = 0;
  for (const uint32_t key : order) {
    lists_[key].next_number = 0;
    total += std::exchange(lists_[key].end, total);
  }
  bytes_ = Zeroed<char>(total);
  each_gap(log, [bytes = bytes_.data()](List& list, uint32_t posting) {
    uint32_t end = list.end;
    for (; posting >= 0x80; posting >>= 7) bytes[end++] = static_cast<char>(posting | 0x80);
    bytes[end] = static_cast<char>(posting);
    list.end = end + 1;
  });
}

}  // namespace lode::index
