// A lexicon says which of a run of blocks hold each term. Its description is
//
//   u32 block count | postings | leaves | table of LeafRow | trigram lists | table of TrigramRow
//   table of NeighbourFilter, by block
//
// with an Extent for each but the first. Terms are sorted by their folded text, and stored in leaves of
// kLeafSize. In a leaf, a term is
//
//   u8 bytes shared with the one before | u8 bytes that follow | those bytes
//   varint zigzag(its first posting less the one before's) << 1 | whether it has more
//   if so, varint bytes of the rest, which come next in the postings
//
// Each trigram lists the leaves whose words hold it.
#pragma once

#include <cstdint>

namespace lode::index {

inline constexpr size_t kLeafSize = 64;

struct LeafRow {
  uint64_t key;  // sort_key() of its first term
  uint32_t offset;
  uint32_t size;
  uint64_t postings;  // the offset of its terms' postings
};

struct TrigramRow {
  uint32_t trigram;
  uint32_t first;
  uint32_t offset;
  uint32_t size;
};

}  // namespace lode::index
