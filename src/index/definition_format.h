// The definitions in a segment's blocks. Their description is
//
//   table of Extent, each block's records | table of u32 bucket starts | table of u32 names | odd names
//
// A block's records are packed together. Each is a byte of the flags below, then
//
//   varint lines on from the record before, or from the block's first line; back from that, if carried
//   the name: a string if odd; else the varint column of the word on that line
//   the kind and the scope, as strings, if they are not those of the record before
//   the signature, as a string, and the varint lines in the body after its first, if it has them
//
// A name entry is fingerprint << (block bits + 1) | block << 1 | is_main(). The top bits of name_hash()
// choose its bucket, and the next are its fingerprint. Odd names, which no word in the text spells, are also
// listed, as strings, so that wildcards can find them.
#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

#include "symbols/definition.h"

namespace lode::index {

struct DefinitionFlag {
  static constexpr uint8_t kCarried = 1;  // a function that began in an earlier block and is still open
  static constexpr uint8_t kOddName = 2;
  static constexpr uint8_t kNewKind = 4;
  static constexpr uint8_t kNewScope = 8;
  static constexpr uint8_t kSignature = 16;
  static constexpr uint8_t kBody = 32;
};

// Where a name's entries are, in a table of `bucket_count` buckets over `block_count` blocks.
struct NameLayout {
  // Only this much of a hash is used, which leaves the rest for a block while names are being sorted.
  static constexpr int kHashBits = 36;

  NameLayout(size_t bucket_count, size_t block_count)
      : bucket_bits(std::countr_zero(bucket_count)),
        place_bits(static_cast<int>(std::bit_width(block_count)) + 1) {}

  uint32_t bucket(uint64_t hash) const { return hash >> 32 >> (32 - bucket_bits); }
  uint32_t fingerprint(uint64_t hash) const { return (hash << bucket_bits) >> 32 >> place_bits; }

  int bucket_bits;
  int place_bits;
};

// Of the folded name, in its top kHashBits.
uint64_t name_hash(std::string_view name);

// Whether it is what one who looks for the name wants, rather than a declaration or a field.
bool is_main(const symbols::Definition& definition);

// Whether it is a function whose body is known.
bool is_function_body(const symbols::Definition& definition);

}  // namespace lode::index
