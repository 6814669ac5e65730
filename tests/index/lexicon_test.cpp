// Holds the vector tokenizer, the dictionary and its trigrams against plain loops.

#include "index/lexicon.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>
#include <set>

#include "index/folder.h"
#include "index/lexicon_builder.h"
#include "index/terms.h"

namespace lode::index {
namespace {

using Posted = std::map<std::string, std::map<uint32_t, bool>>;  // term, block, mark

void post_plainly(std::string_view text, std::span<const text::Span> spans, uint32_t block, Posted& posted) {
  const auto is_word = [&](size_t at) {
    return text::classify(text::decode(text.substr(at)).code) == text::CharacterClass::Word;
  };
  for (size_t at = 0, end = 0; at < text.size(); at = end) {
    end = at + text::decode(text.substr(at)).size;
    while (is_word(at) && end < text.size() && is_word(end)) end += text::decode(text.substr(end)).size;
    const bool in_code = std::ranges::none_of(
        spans, [&](const text::Span& span) { return span.begin <= at && at < span.end; });
    if (end - at > kMaxTermSize) {
      posted[overlong_term(text.substr(at, end - at))][block] |= false;
    } else if (is_word(at) || end - at > 1) {
      posted[std::string(text.substr(at, end - at))][block] |= in_code;
    } else if (is_punctuation(text[at])) {
      posted[{text[at], follower_of(end < text.size() ? text[end] : '\0')}][block] |= false;
    }
  }
}

bool has_plainly(std::string_view term, const Fragment& fragment) {
  std::u32string codes;
  for (; !term.empty(); term.remove_prefix(text::decode(term).size)) {
    codes += fragment.ignore_case ? text::fold(text::decode(term).code) : text::decode(term).code;
  }
  const auto fits = [](const Choice& choice, char32_t code) {
    return code < 128 ? choice.ascii[code] : std::ranges::count(choice.wide, code) > 0;
  };
  for (size_t at = 0, size = fragment.choices.size(); at + size <= codes.size(); ++at) {
    if ((fragment.starts && at > 0) || (fragment.ends && at + size < codes.size())) continue;
    if (std::ranges::equal(fragment.choices, codes.substr(at, size), fits)) return true;
  }
  return false;
}

class LexiconTest : public ::testing::Test {
 protected:
  LexiconTest() {
    LexiconBuilder builder(0);
    for (uint32_t block = 0; block < 12; ++block) {
      std::string text;
      for (const size_t size = block == 5 ? 40000 : random_() % 5000; text.size() < size;) {
        text += random_() % 500 == 0 ? std::string(300, 'w') : random_() % 9 == 0 ? "a_common_prefix_" : "";
        text += word(random_() % 7) + kGaps[random_() % std::size(kGaps)];
      }
      std::vector<text::Span> spans;
      for (uint32_t at = random_() % 300; at + 400 < text.size(); at = spans.back().end + random_() % 900) {
        spans.push_back({at, at + 1 + static_cast<uint32_t>(random_() % 300), text::Region::Comment});
      }
      EXPECT_EQ(builder.add_text(text, spans).line_feeds,
                static_cast<size_t>(std::ranges::count(text, '\n')));
      builder.end_block();
      post_plainly(text, spans, block, expected_);
    }
    PartWriter out = Folder().create(PartKind::Segment);
    std::string record;
    std::move(builder).write(out, record);
    part_ = out.finish(record);
  }

  std::string word(size_t size) {
    constexpr const char* kLetters[] = {"a", "b", "A", "B", "k", "_", "0", "7", "é", "É", "\u212A"};
    std::string text;
    while (size-- > 0) text += kLetters[random_() % std::size(kLetters)];
    return text;
  }

  Posted scan(const Fragment& fragment) const {
    ByteReader record = part_->root();
    Posted found;
    Lexicon(*part_, 0, record).scan(Shape(fragment), [&](std::string_view term, const Postings& postings) {
      postings.each([&](uint32_t block, bool mark) { found[std::string(term)][block] = mark; });
    });
    return found;
  }

  static constexpr const char* kGaps[] = {" ", " ", "\n", "(", "->", "本", "\xC3 ", "\x80"};
  std::mt19937 random_{1};
  Posted expected_;
  std::shared_ptr<const Part> part_;
};

TEST_F(LexiconTest, PostsEveryTermToItsBlocks) {
  ASSERT_GT(expected_.size(), 32 * kLeafSize);
  EXPECT_TRUE(scan({}) == expected_);
}

TEST_F(LexiconTest, FindsTermsByShape) {
  size_t found = 0;
  for (int i = 0; i < 100; ++i) {
    Fragment fragment =
        Fragment::of((i % 10 == 0 ? "a_common_prefix_" : "") + word(1 + random_() % 4), i % 3 == 0);
    fragment.starts = random_() % 2 == 0;
    fragment.ends = random_() % 2 == 0;
    if (i % 4 == 0) fragment.choices[random_() % fragment.choices.size()].ascii |= Choice::digits().ascii;
    std::set<std::string> expected;
    for (const auto& [term, blocks] : expected_) {
      if (has_plainly(term, fragment)) expected.insert(term);
    }
    std::set<std::string> actual;
    for (const auto& [term, blocks] : scan(fragment)) actual.insert(term);
    ASSERT_EQ(actual, expected) << i;
    found += actual.size();
  }
  EXPECT_GT(found, 1000U);
}

}  // namespace
}  // namespace lode::index
