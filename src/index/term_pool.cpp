#include "index/term_pool.h"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <span>
#include <string>
#include <utility>

#include "base/bytes.h"

namespace lode::index {
namespace {

struct Item {
  uint64_t key;
  uint32_t offset;
  uint32_t term;
};

constexpr uint64_t kEachByte = 0x0101010101010101;

// sort_key() of an ASCII term from `depth` on.
uint64_t ascii_key(std::string_view term, size_t depth) {
  if (term.size() <= depth) return 0;
  const uint64_t bytes =
      load<uint64_t>(&term[depth]) & ~uint64_t{0} >> 8 * (8 - std::min<size_t>(8, term.size() - depth));
  const uint64_t capitals =
      (bytes + (0x80 - 'A') * kEachByte) & ~(bytes + (0x7F - 'Z') * kEachByte) & 0x80 * kEachByte;
  return __builtin_bswap64(bytes | capitals >> 2);
}

// Sorts eight bytes at a time, since generated names share long prefixes.
void sort_ascii(const TermPool& pool, std::span<Item> items, size_t depth) {
  constexpr size_t kLookAhead = 8;
  for (size_t i = 0; i < items.size(); ++i) {
    pool.prefetch(items[std::min(i + kLookAhead, items.size() - 1)].offset + depth);
    items[i].key = ascii_key(pool.at(items[i].offset), depth);
  }
  boost::sort::pdqsort_branchless(items.begin(), items.end(),
                                  [](const Item& a, const Item& b) { return a.key < b.key; });
  for (size_t begin = 0, end = 0; begin < items.size(); begin = end) {
    while (end < items.size() && items[end].key == items[begin].key) ++end;
    const std::span<Item> ties = items.subspan(begin, end - begin);
    if (ties.size() == 1) continue;
    if ((ties[0].key & 0xFF) != 0) {
      sort_ascii(pool, ties, depth + 8);
    } else {
      std::ranges::sort(ties, {}, [&](const Item& item) { return pool.at(item.offset); });
    }
  }
}

}  // namespace

uint64_t sort_key(std::string_view folded) {
  uint64_t bytes = 0;
  folded.copy(reinterpret_cast<char*>(&bytes), sizeof bytes);
  return __builtin_bswap64(bytes);
}

std::vector<uint32_t> TermPool::sorted() const {
  // Translations have millions of words beyond ASCII, so their folded texts share one string.
  struct Wide {
    uint32_t begin, end;
    uint32_t term;
  };
  std::string folded;
  const auto key_of = [&](const Wide& item) {
    return std::pair(std::string_view(folded).substr(item.begin, item.end - item.begin), (*this)[item.term]);
  };
  const Zeroed<Item> items(size());
  size_t ascii_count = 0;
  std::vector<Wide> wide;
  for (uint32_t term = 0; term < size(); ++term) {
    if (text::is_ascii((*this)[term])) {
      items[ascii_count++] = {0, offsets_[term], term};
    } else {
      const auto begin = static_cast<uint32_t>(folded.size());
      wide.push_back({begin, static_cast<uint32_t>((folded += text::fold((*this)[term])).size()), term});
    }
  }
  std::span<Item> ascii(items.data(), ascii_count);
  sort_ascii(*this, ascii, 0);
  std::ranges::sort(wide, {}, key_of);

  std::vector<uint32_t> order;
  order.reserve(size());
  for (const Wide& next : wide) {
    const auto end = std::ranges::partition_point(ascii, [&](const Item& item) {
      const std::string_view term = (*this)[item.term];
      return std::pair<std::string_view, std::string_view>(text::fold(term), term) < key_of(next);
    });
    for (const Item& item : std::span(ascii.begin(), end)) order.push_back(item.term);
    order.push_back(next.term);
    ascii = {end, ascii.end()};
  }
  for (const Item& item : ascii) order.push_back(item.term);
  return order;
}

}  // namespace lode::index
