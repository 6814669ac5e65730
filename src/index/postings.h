// A posting is a number and a mark: number << 1 | mark. A list holds ascending numbers. Its first posting is
// kept by whoever names the list; each of the rest is a varint, with the gap in place of the number.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/zeroed.h"
#include "index/part.h"

namespace lode::index {

class Postings {
 public:
  // Every number is below `limit`.
  Postings(const Part& part, uint32_t first, Extent rest, uint32_t limit)
      : part_(&part), rest_(rest), first_(first), limit_(limit) {}

  // About how many there are; never too few.
  size_t weight() const { return 1 + rest_.size; }

  uint32_t first() const { return first_ >> 1; }

  // Calls `visit(number, mark)` until it returns false.
  template <typename Visit>
  void each_while(const Visit& visit) const {
    ByteReader rest(rest_.size == 0 ? std::string_view() : part_->read(rest_));
    uint64_t number = 0;
    for (uint64_t posting = first_;; posting = rest.varint()) {
      number += posting >> 1;
      if (number >= limit_) [[unlikely]]
        part_->fail("a posting is out of range");
      if (!visit(static_cast<uint32_t>(number), (posting & 1) != 0) || rest.done()) return;
    }
  }

  template <typename Visit>
  void each(const Visit& visit) const {
    each_while([&](uint32_t number, bool mark) {
      visit(number, mark);
      return true;
    });
  }

 private:
  const Part* part_;
  Extent rest_;
  uint32_t first_;
  uint32_t limit_;
};

// Postings in the order in which they are found: for each number in turn, its keys, as key << 1 | mark.
struct PostingLog {
  Zeroed<uint32_t> entries;
  uint32_t size = 1;           // entry 0 is unused, so that 0 can mean "never posted"
  std::vector<uint32_t> ends;  // of each number's entries

  void make_room(size_t more) {
    if (size + more >= entries.size()) entries.grow(2 * (size + more));
  }
  void end_number() { ends.push_back(size); }
};

// Posts to a log's current number, for which there is room. As a local variable it stays in registers.
class Poster {
 public:
  explicit Poster(PostingLog& log)
      : log_(log),
        entries_(log.entries.data()),
        size_(log.size),
        start_(log.ends.empty() ? 1 : log.ends.back()) {}
  Poster(const Poster&) = delete;
  ~Poster() { log_.size = size_; }

  // Posts `key` once, marked if any call is. `last` is the key's own memory, which starts as 0. Free of
  // branches: half of all calls are repeats, in no pattern.
  void post(uint32_t key, bool mark, uint32_t& last) {
    const uint32_t fresh = last < start_ ? 1 : 0;
    const uint32_t at = last + ((size_ - last) & -fresh);
    last = at;
    entries_[at] |= key << 1 | (mark ? 1 : 0);
    size_ += fresh;
  }

 private:
  PostingLog& log_;
  uint32_t* entries_;
  uint32_t size_;
  uint32_t start_;
};

// A log turned into one list for each key.
class InvertedLog {
 public:
  // The lists' bytes are laid out in `order`, which names each key that the log holds.
  InvertedLog(const PostingLog& log, size_t key_count, std::span<const uint32_t> order);

  std::string_view bytes() const { return {bytes_.data(), bytes_.size()}; }
  uint32_t first(uint32_t key) const { return lists_[key].first; }
  uint32_t end(uint32_t key) const { return lists_[key].end; }  // of its bytes
  void prefetch(uint32_t key) const { __builtin_prefetch(&lists_[key]); }

 private:
  struct List {
    uint32_t first;
    uint32_t next_number;  // one past the last seen; 0 before the first
    uint32_t end;
  };

  template <typename Visit>
  void each_gap(const PostingLog& log, const Visit& visit);

  Zeroed<List> lists_;
  Zeroed<char> bytes_;
};

}  // namespace lode::index
