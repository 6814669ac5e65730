#include "query/phrase_blocks.h"

#include <algorithm>

#include "query/narrow.h"
#include "query/word_lookup.h"

namespace lode::query {
namespace {

using index::BlockRange;
using index::BlockRow;
using index::kNoToken;

// Whether two neighbours in the phrase can be the last token of one block and the first of the next.
class Seams {
 public:
  explicit Seams(std::span<const WordTest> words) {
    for (const WordTest& word : words)
      marks_.push_back(word.is_exact() ? index::token_mark(word.word().text) : kNoToken);
  }

  bool allow(const BlockRow& before, const BlockRow& after) const {
    // A block with no token, and a word with no one spelling, rule out nothing.
    const auto fits = [](uint8_t a, uint8_t b) { return a == b || a == kNoToken || b == kNoToken; };
    const auto cross = [&](uint8_t left, uint8_t right) {
      return fits(left, before.last_token) && fits(right, after.first_token);
    };
    return std::ranges::adjacent_find(marks_, cross) != marks_.end();
  }

 private:
  std::vector<uint8_t> marks_;
};

void join_at_seams(const index::Segment& segment, BlockRange content, const Seams& seams, Bitset& joins) {
  BlockRow before = segment.block(content.begin);
  for (uint32_t block = content.begin + 1; block < content.end; ++block) {
    const BlockRow after = segment.block(block);
    if (seams.allow(std::exchange(before, after), after)) joins.insert(block - 1);
  }
}

// Joins each of `anchors` to the blocks that are within `reach` tokens of it.
void join_around(const index::Segment& segment, BlockRange content, const Bitset& anchors, size_t reach,
                 Bitset& joins) {
  const auto is_reached = [&](uint32_t block, bool was_near) {
    const bool is_wide =
        reach <= BlockRow::kFullBlockTokens && (segment.block(block).flags & BlockRow::kFull) != 0;
    return anchors.contains(block) || (was_near && !is_wide);
  };
  bool near = false;
  for (uint32_t block = content.begin; block + 1 < content.end; ++block) {
    near = is_reached(block, near);
    if (near) joins.insert(block);
  }
  near = false;
  for (uint32_t block = content.end - 1; block > content.begin; --block) {
    near = is_reached(block, near);
    if (near) joins.insert(block - 1);
  }
}

}  // namespace

void find_phrase_blocks(const Context& context, std::span<const WordTest> words, uint32_t slop,
                        BlockSet& candidates, BlockSet& joins) {
  const index::Snapshot& snapshot = context.snapshot;
  std::vector<Requirement> each;
  each.reserve(words.size());
  for (const WordTest& word : words) each.push_back(WordLookup(word).requirement());
  const Requirement rarest = *std::ranges::max_element(each, {}, &Requirement::strength);
  const Requirement all = Requirement::all(std::move(each));
  const BlockSet contents = narrow(snapshot, all, Reach::Content, context.scope);
  candidates = narrow(snapshot, slop == 0 ? all : rarest, Reach::Block, context.scope);

  const Seams seams(words);
  for (size_t number = 0; number < snapshot.segments().size(); ++number) {
    const index::Segment& segment = *snapshot.segments()[number];
    Bitset& blocks = candidates.edit(number) &= contents[number];
    Bitset& joined = joins.edit(number);
    each_content(segment, contents[number], [&](uint32_t, BlockRange content) {
      if (words.size() == 1) return;
      if (slop == 0) {
        join_at_seams(segment, content, seams, joined);
      } else {
        join_around(segment, content, blocks, words.size() + slop, joined);
      }
    });
    for (const uint32_t block : joined) blocks.insert(block, block + 2);
  }
}

}  // namespace lode::query
