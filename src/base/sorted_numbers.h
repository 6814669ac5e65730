#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace lode {

// Ascending numbers, with a table that spares searching all of them.
class SortedNumbers {
 public:
  SortedNumbers() = default;
  explicit SortedNumbers(std::vector<uint32_t> numbers) : numbers_(std::move(numbers)) {
    for (uint32_t i = 0; i < size(); ++i) starts_.resize(numbers_[i] / kSpan + 1, i);
    starts_.push_back(size());
  }

  uint32_t size() const { return numbers_.size(); }
  uint32_t operator[](uint32_t index) const { return numbers_[index]; }

  uint32_t count_below(uint32_t number) const {
    const size_t span = number / kSpan;
    if (span + 1 >= starts_.size()) return size();
    const auto first = numbers_.begin();
    return std::lower_bound(first + starts_[span], first + starts_[span + 1], number) - first;
  }

 private:
  static constexpr uint32_t kSpan = 32;

  std::vector<uint32_t> numbers_;
  std::vector<uint32_t> starts_;  // how many are below each multiple of kSpan
};

}  // namespace lode
