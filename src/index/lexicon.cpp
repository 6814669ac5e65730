#include "index/lexicon.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "base/bitset.h"
#include "index/term_pool.h"
#include "index/terms.h"

namespace lode::index {
namespace {

// Scanning a leaf takes about as long as reading this many postings.
constexpr size_t kLeafWeight = 500;

size_t weight_of(const std::vector<Postings>& lists) {
  size_t weight = 0;
  for (const Postings& list : lists) weight += list.weight();
  return weight;
}

}  // namespace

Lexicon::Lexicon(const Part& part, uint32_t first_block, ByteReader& record)
    : part_(&part),
      first_block_(first_block),
      block_count_(record.fixed<uint32_t>()),
      postings_(record.fixed<Extent>()),
      leaves_(record.fixed<Extent>()),
      leaf_rows_(part, record),
      trigram_lists_(record.fixed<Extent>()),
      trigram_rows_(part, record),
      filters_(part, record) {}

std::string_view Lexicon::read_leaf(const LeafRow& row) const {
  return part_->read({leaves_.offset + row.offset, row.size});
}

int Lexicon::compare_first_term(const LeafRow& row, std::string_view folded) const {
  if (const uint64_t key = sort_key(folded); row.key != key) return row.key < key ? -1 : 1;
  ByteReader leaf(read_leaf(row));
  leaf.fixed<uint8_t>();
  return text::fold(leaf.bytes(leaf.fixed<uint8_t>())).compare(folded);
}

std::vector<Postings> Lexicon::lists_of(const Shape::Trigrams& trigrams) const {
  std::vector<Postings> lists;
  for (uint64_t firsts = trigrams[0]; firsts != 0; firsts &= firsts - 1) {
    for (uint64_t seconds = trigrams[1]; seconds != 0; seconds &= seconds - 1) {
      const uint32_t pair = next_trigram(std::countr_zero(firsts), std::countr_zero(seconds));
      const uint32_t lowest = next_trigram(pair, std::countr_zero(trigrams[2]));
      const uint32_t highest = next_trigram(pair, std::bit_width(trigrams[2]) - 1);
      size_t at = trigram_rows_.partition_point([&](const TrigramRow& row) { return row.trigram < lowest; });
      for (; at < trigram_rows_.size(); ++at) {
        const TrigramRow row = trigram_rows_[at];
        if (row.trigram > highest) break;
        if ((trigrams[2] >> row.trigram % 64 & 1) == 0) continue;
        lists.emplace_back(*part_, row.first, Extent{trigram_lists_.offset + row.offset, row.size},
                           leaf_rows_.size());
      }
    }
  }
  return lists;
}

std::vector<uint32_t> Lexicon::leaves(const Shape& shape) const {
  const size_t after = leaf_rows_.partition_point(
      [&](const LeafRow& row) { return compare_first_term(row, shape.lowest()) < 0; });
  const size_t begin = after - std::min<size_t>(after, 1);
  const size_t end = leaf_rows_.gallop(after, leaf_rows_.size(), [&](const LeafRow& row) {
    return compare_first_term(row, shape.highest()) <= 0;
  });
  Bitset found(end - begin, true);

  size_t count = found.size();
  if (count > 4 && trigram_rows_.size() > 0) {
    std::vector<std::vector<Postings>> filters;
    for (const Shape::Trigrams& trigrams : shape.trigrams()) {
      filters.push_back(lists_of(trigrams));
      if (std::ranges::none_of(filters.back(), [&](const Postings& list) { return list.first() < end; }))
        return {};
    }
    std::ranges::sort(filters, {}, weight_of);
    for (const std::vector<Postings>& lists : filters) {
      // One more filter seldom removes over a quarter of what is left.
      if (weight_of(lists) > count * kLeafWeight / 4) break;
      Bitset passed(found.size());
      for (const Postings& list : lists) {
        list.each_while([&](uint32_t leaf, bool) {
          if (leaf >= begin && leaf < end) passed.insert(leaf - begin);
          return leaf < end;
        });
      }
      count = (found &= passed).count();
    }
  }

  std::vector<uint32_t> leaves;
  for (const uint32_t offset : found) {
    const uint32_t leaf = begin + offset;
    if (leaf + 1 == end || shape.fits_between(leaf_rows_[leaf].key, leaf_rows_[leaf + 1].key))
      leaves.push_back(leaf);
  }
  return leaves;
}

void Lexicon::scan(const Shape& shape, std::span<const uint32_t> leaves, const Visit& visit) const {
  // The automaton's state is kept for each prefix, so only the bytes that a term does not share are stepped.
  std::array<char, 512> term{};
  std::array<uint64_t, 512> states{Shape::kStart};
  size_t stepped = 0;
  const auto accepts = [&](std::string_view whole) {
    uint64_t state = states[stepped];
    for (size_t i = stepped; i < whole.size(); states[++i] = state) {
      if (text::is_ascii(whole[i])) [[likely]] {
        state = shape.step(state, shape.fitting(whole[i]));
      } else if (!text::is_continuation(whole[i])) {
        state = shape.step(state, shape.fitting_wide(text::decode_wide(whole.substr(i)).code));
      }
    }
    stepped = whole.size();
    return shape.accepts(state);
  };
  for (const uint32_t number : leaves) {
    const LeafRow row = leaf_rows_[number];
    uint64_t postings = postings_.offset + row.postings;
    uint32_t first = 0;
    for (ByteReader leaf(read_leaf(row)); !leaf.done();) {
      size_t size = leaf.fixed<uint8_t>();
      const std::string_view rest = leaf.bytes(leaf.fixed<uint8_t>());
      stepped = std::min(stepped, size);
      // A copy of fixed size needs no loop.
      constexpr size_t kUsual = 32;
      if (rest.size() <= kUsual && leaf.rest().size() >= kUsual) [[likely]] {
        std::memcpy(&term[size], rest.data(), kUsual);
      } else {
        rest.copy(&term[size], rest.size());
      }
      size += rest.size();
      const uint64_t change = leaf.varint();
      const uint64_t more = (change & 1) != 0 ? leaf.varint() : 0;
      first += static_cast<uint32_t>(unzigzag(change >> 1));
      if (const std::string_view whole(term.data(), size);
          size > 0 && shape.may_end(whole) && accepts(whole)) {
        visit(whole, Postings(*part_, first, {postings, more}, block_count_));
      }
      postings += more;
    }
  }
}

}  // namespace lode::index
