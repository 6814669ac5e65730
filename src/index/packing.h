// Packed bytes are varint size | varint packed size | an LZ4 block.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/bytes.h"

namespace lode::index {

// What LZ4 can take at once, and so the longest line.
inline constexpr size_t kMaxPackedSize = 0x7E000000;

void put_packed(std::string& out, std::string_view bytes);

class Packed {
 public:
  // Takes them from `record`.
  explicit Packed(ByteReader& record);

  size_t size() const { return size_; }

  // Writes size() bytes. Throws CorruptData.
  void unpack(char* out) const;

 private:
  size_t size_;
  std::string_view bytes_;
};

}  // namespace lode::index
