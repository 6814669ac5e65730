// The vector pass over text that is being indexed.
#pragma once

#include <cstddef>
#include <cstdint>

namespace lode::index {

// A bit for each of 64 bytes.
struct ByteClasses {
  uint64_t word;         // ASCII letters, digits and `_`
  uint64_t punctuation;  // is_punctuation()
  uint64_t wide;         // beyond ASCII
};

// Classifies `count` groups of 64 bytes, and returns how many line feeds they hold.
size_t classify_bytes(const char* bytes, size_t count, ByteClasses* classes);

// Writes the offset of each set bit of `classes[i].*mask`, and returns how many. It may write 64 more.
size_t list_bits(const ByteClasses* classes, size_t count, uint64_t ByteClasses::* mask, uint32_t* offsets);

}  // namespace lode::index
