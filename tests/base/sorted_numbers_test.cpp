#include "base/sorted_numbers.h"

#include <gtest/gtest.h>

#include <random>

namespace lode {

TEST(SortedNumbers, CountAsASearchOfAllWould) {
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    std::vector<uint32_t> numbers(random() % 50);
    const uint32_t limit = 1 + random() % 500;
    for (uint32_t& number : numbers) number = random() % limit;
    std::ranges::sort(numbers);
    const SortedNumbers sorted(numbers);
    for (uint32_t number = 0; number < limit + 70; ++number)
      ASSERT_EQ(sorted.count_below(number), std::ranges::lower_bound(numbers, number) - numbers.begin());
  }
}

}  // namespace lode
