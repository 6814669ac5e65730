#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "index/lexicon_format.h"
#include "index/neighbours.h"
#include "index/part.h"
#include "index/postings.h"
#include "index/shape.h"

namespace lode::index {

// Finds terms by their shape, with the blocks that hold them. Postings count from first_block().
class Lexicon {
 public:
  // The term is valid during the call.
  using Visit = std::function<void(std::string_view term, const Postings& postings)>;

  // Takes its description from `record`.
  Lexicon(const Part& part, uint32_t first_block, ByteReader& record);

  uint32_t first_block() const { return first_block_; }
  uint32_t block_count() const { return block_count_; }
  NeighbourFilter neighbours(uint32_t block) const { return filters_[block - first_block_]; }

  // The leaves that may hold a term of this shape. Scanning costs in proportion to their number.
  std::vector<uint32_t> leaves(const Shape& shape) const;

  // The bytes of postings that a leaf's terms have. None has a weight() of more than one above this.
  uint64_t leaf_weight(uint32_t leaf) const {
    const uint64_t end = leaf + 1 < leaf_rows_.size() ? leaf_rows_[leaf + 1].postings : postings_.size;
    return end - leaf_rows_[leaf].postings;
  }

  // Visits each term of this shape in `leaves`, in order.
  void scan(const Shape& shape, std::span<const uint32_t> leaves, const Visit& visit) const;
  void scan(const Shape& shape, const Visit& visit) const { scan(shape, leaves(shape), visit); }

 private:
  std::string_view read_leaf(const LeafRow& row) const;
  int compare_first_term(const LeafRow& row, std::string_view folded) const;
  std::vector<Postings> lists_of(const Shape::Trigrams& trigrams) const;

  const Part* part_;
  uint32_t first_block_;
  uint32_t block_count_;
  Extent postings_;
  Extent leaves_;
  Table<LeafRow> leaf_rows_;
  Extent trigram_lists_;
  Table<TrigramRow> trigram_rows_;
  Table<NeighbourFilter> filters_;
};

}  // namespace lode::index
