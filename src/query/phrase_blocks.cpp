#include "query/phrase_blocks.h"

#include <algorithm>

#include "query/narrow.h"
#include "query/phrase.h"
#include "query/word_lookup.h"
#include "text/tokenizer.h"

namespace lode::query {
namespace {

using index::BlockRow;
using index::kNoToken;

// Tells the edges between blocks that a phrase may cross.
class Seams {
 public:
  Seams(std::span<const WordTest> words, uint32_t slop) : reach_(words.size() + slop) {
    for (const WordTest& word : words)
      marks_.push_back(word.is_exact() && slop == 0 ? index::token_mark(word.word().text) : kNoToken);
  }

  // Joins each of `anchors`, which hold one of the words, to the blocks around it that a match may reach.
  void join_around(const index::Segment& segment, const Bitset& anchors, Bitset& joins) const {
    for (const uint32_t anchor : anchors) {
      const BlockRow row = segment.block(anchor);
      BlockRow near = row;
      for (uint32_t block = anchor + 1; block < segment.block_count(); ++block) {
        const BlockRow after = segment.block(block);
        if (!allow(std::exchange(near, after), after)) break;
        joins.insert(block - 1);
        if (is_too_wide(after) || anchors.contains(block)) break;
      }
      near = row;
      for (uint32_t block = anchor; block > 0 && !anchors.contains(block - 1); --block) {
        const BlockRow before = segment.block(block - 1);
        if (!allow(before, std::exchange(near, before))) break;
        joins.insert(block - 1);
        if (is_too_wide(before)) break;
      }
    }
  }

 private:
  // Whether two neighbours in the phrase can be the last token of one block and the first of the next.
  bool allow(const BlockRow& before, const BlockRow& after) const {
    // A block with no token, and a word with no one spelling or place, rule out nothing.
    const auto fits = [](uint8_t a, uint8_t b) { return a == b || a == kNoToken || b == kNoToken; };
    const auto cross = [&](uint8_t left, uint8_t right) {
      return fits(left, before.last_token) && fits(right, after.first_token);
    };
    return before.content == after.content && std::ranges::adjacent_find(marks_, cross) != marks_.end();
  }

  // For a match to go right through it.
  bool is_too_wide(const BlockRow& block) const {
    return reach_ <= BlockRow::kFullBlockTokens && (block.flags & BlockRow::kFull) != 0;
  }

  size_t reach_;
  std::vector<uint8_t> marks_;
};

std::vector<index::Neighbours> neighbours_in(std::span<const WordTest> words) {
  std::vector<index::Neighbours> pairs;
  std::string_view last;
  for (const WordTest& word : words) {
    const std::string_view token = word.is_exact() ? std::string_view(word.word().text) : "";
    if (token.size() == 1 && text::is_punctuation_token(token[0])) continue;
    if (const auto pair = index::neighbours_of(std::exchange(last, token), token)) pairs.push_back(*pair);
  }
  return pairs;
}

void keep_with_neighbours(const index::Segment& segment, std::span<const index::Neighbours> pairs,
                          Bitset& blocks) {
  if (pairs.empty()) return;
  auto lexicon = segment.lexicons().begin();
  for (const uint32_t block : Bitset(blocks)) {
    while (block >= lexicon->first_block() + lexicon->block_count()) ++lexicon;
    const index::NeighbourFilter filter = lexicon->neighbours(block);
    if (!std::ranges::all_of(pairs, [&](index::Neighbours pair) { return filter.may_hold(pair); }))
      blocks.erase(block);
  }
}

}  // namespace

size_t rarest_word(const index::Snapshot& snapshot, std::span<const WordTest> words) {
  constexpr size_t kShortest = 3;  // less is found inside too many other words
  constexpr size_t kMostWeighed = 16;
  std::optional<std::pair<size_t, size_t>> rarest;  // its postings, and its place
  const bool can_weigh =
      words.size() > 1 && words.size() <= kMostWeighed && std::ranges::all_of(words, &WordTest::is_exact);
  for (size_t i = 0; can_weigh && i < words.size(); ++i) {
    if (words[i].anchor().size() < kShortest || !text::is_letter(words[i].word().text[0])) continue;
    const index::Shape shape(words[i].cover()[0]);
    size_t weight = 0;
    for (const auto& segment : snapshot.segments()) {
      for (const index::Lexicon& lexicon : segment->lexicons())
        lexicon.scan(shape,
                     [&](std::string_view, const index::Postings& postings) { weight += postings.weight(); });
    }
    if (!rarest || weight < rarest->first) rarest = {weight, i};
  }
  return rarest ? rarest->second : longest_word(words);
}

void find_phrase_blocks(const Context& context, std::span<const WordTest> words, uint32_t slop, size_t rarest,
                        BlockSet& candidates, BlockSet& joins) {
  const index::Snapshot& snapshot = context.snapshot;
  std::vector<Requirement> each;
  each.reserve(words.size());
  for (const WordTest& word : words) each.push_back(WordLookup(word).requirement());
  BlockSet anchors = narrow(snapshot, each[rarest], Reach::Block, context.scope);
  const Requirement all = Requirement::all(std::move(each));
  // Seams rule out nearly every crossing of an exact phrase. For any other, whole contents must be ruled out.
  if (slop > 0 || !std::ranges::all_of(words, &WordTest::is_exact))
    anchors &= narrow(snapshot, all, Reach::Content, context.scope);
  candidates = anchors;
  if (slop == 0) candidates &= narrow(snapshot, all, Reach::Block, context.scope);

  const Seams seams(words, slop);
  const std::vector<index::Neighbours> pairs = neighbours_in(slop == 0 ? words : words.first(0));
  for (size_t number = 0; number < snapshot.segments().size(); ++number) {
    const index::Segment& segment = *snapshot.segments()[number];
    Bitset& blocks = candidates.edit(number);
    Bitset& joined = joins.edit(number);
    keep_with_neighbours(segment, pairs, blocks);
    seams.join_around(segment, anchors[number], joined);
    for (const uint32_t block : joined) blocks.insert(block, block + 2);
  }
}

}  // namespace lode::query
