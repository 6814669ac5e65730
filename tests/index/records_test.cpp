#include "index/records.h"

#include <gtest/gtest.h>

#include <random>

namespace lode::index {
namespace {

Record random_record(std::mt19937_64& random) {
  const auto number = [&] { return random() >> random() % 64; };
  const auto flag = [&] { return random() % 2 == 0; };
  return {
      .path = std::string(random() % 200, 'a') + std::to_string(number()),
      .note = flag() ? "" : std::string("a\0note", 6),
      .facts = {.content = {number(), static_cast<uint32_t>(number())},
                .kind = static_cast<FileKind>(random() % 9),
                .language = static_cast<text::LanguageId>(number()),
                .is_minor = flag(),
                .is_unsettled = flag()},
      .stamp = {random() % 40'000, static_cast<int64_t>(random()), static_cast<int64_t>(number()), number()},
      .is_unread = flag()};
}

}  // namespace

TEST(Records, HoldWhatAVectorWould) {
  std::mt19937_64 random(1);
  Records packed;
  std::vector<Record> plain;
  const auto edit = [](Record& record) {
    record.path.erase(0, 1);
    return ++record.facts.content.number % 3 != 0 && !record.path.empty();
  };
  for (int step = 0; step < 2000; ++step) {
    if (random() % 100 == 0) {
      packed.edit(edit);
      std::vector<Record> kept;
      for (Record& record : plain) {
        if (edit(record)) kept.push_back(record);
      }
      plain = kept;
    } else if (random() % 20 == 0) {
      Records other;
      other.push_back(plain.emplace_back(random_record(random)));
      packed.append(other);
    } else {
      packed.push_back(plain.emplace_back(random_record(random)));
    }

    ASSERT_EQ(packed.size(), plain.size());
    auto want = plain.begin();
    packed.each([&](const Record& got) {
      EXPECT_TRUE(got.file() == want->file() && got.stamp == want->stamp && got.is_unread == want->is_unread);
      ++want;
    });
  }
}

}  // namespace lode::index
