#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <vector>

namespace lode {

// A set of the numbers below size(). Sets that are combined have the same size.
class Bitset {
 public:
  class Iterator {
   public:
    Iterator(const uint64_t* word, const uint64_t* end) : next_(word), end_(end) { settle(); }

    uint32_t operator*() const { return base_ + std::countr_zero(bits_); }
    bool operator==(std::default_sentinel_t) const { return bits_ == 0; }
    Iterator& operator++() {
      bits_ &= bits_ - 1;
      settle();
      return *this;
    }

   private:
    void settle() {
      for (; bits_ == 0 && next_ != end_; base_ += 64) bits_ = *next_++;
    }

    const uint64_t* next_;
    const uint64_t* end_;
    uint64_t bits_ = 0;
    uint32_t base_ = -64;
  };

  Bitset() = default;
  explicit Bitset(size_t size, bool full = false) : size_(size), words_((size + 63) / 64) {
    if (full) insert(0, size);
  }

  size_t size() const { return size_; }
  bool contains(size_t number) const {
    return number < size_ && (words_[number / 64] >> number % 64 & 1) != 0;
  }
  void insert(size_t number) { words_[number / 64] |= uint64_t{1} << number % 64; }
  void erase(size_t number) { words_[number / 64] &= ~(uint64_t{1} << number % 64); }
  void insert(size_t begin, size_t end);

  // The first member in [from, end), or `end`.
  size_t next(size_t from, size_t end) const;
  bool any(size_t begin, size_t end) const { return next(begin, end) < end; }
  bool any() const { return any(0, size_); }
  size_t count(size_t begin, size_t end) const;
  size_t count() const { return count(0, size_); }

  Bitset& operator&=(const Bitset& other);
  Bitset& operator|=(const Bitset& other);
  Bitset& operator-=(const Bitset& other);
  friend Bitset operator&(Bitset left, const Bitset& right) { return std::move(left &= right); }
  friend Bitset operator-(Bitset left, const Bitset& right) { return std::move(left -= right); }
  bool operator==(const Bitset&) const = default;

  Iterator begin() const { return {words_.data(), words_.data() + words_.size()}; }
  std::default_sentinel_t end() const { return {}; }
  std::vector<uint32_t> members() const;

 private:
  size_t size_ = 0;
  std::vector<uint64_t> words_;
};

}  // namespace lode
