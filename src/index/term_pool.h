#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

#include "base/zeroed.h"
#include "index/terms.h"

namespace lode::index {

// The text of a growing lexicon's terms, numbered as they arrive. Each is a length byte and its bytes, and
// 32 bytes from anywhere in a term can be read.
class TermPool {
 public:
  size_t size() const { return offsets_.size(); }
  size_t bytes() const { return used_; }

  std::string_view at(uint32_t offset) const {
    return {&bytes_[offset + 1], static_cast<uint8_t>(bytes_[offset])};
  }
  uint32_t offset_of(uint32_t term) const { return offsets_[term]; }
  void prefetch(size_t offset) const { __builtin_prefetch(bytes_.data() + offset); }
  std::string_view operator[](uint32_t term) const { return at(offsets_[term]); }

  uint32_t add(std::string_view text) {
    if (used_ + 2 * kMaxTermSize > bytes_.size()) bytes_.grow(2 * used_ + 4096);
    offsets_.push_back(used_);
    bytes_[used_] = static_cast<char>(text.size());
    std::memcpy(&bytes_[used_ + 1], text.data(), text.size());
    used_ += 1 + text.size();
    return offsets_.size() - 1;
  }

  // The terms' numbers in the dictionary's order: by their folded text, then by their own.
  std::vector<uint32_t> sorted() const;

 private:
  Zeroed<char> bytes_;
  uint32_t used_ = 0;
  std::vector<uint32_t> offsets_;
};

// The first eight bytes of folded text, as a number that sorts as they do.
uint64_t sort_key(std::string_view folded);

}  // namespace lode::index
