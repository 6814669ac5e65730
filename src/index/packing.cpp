#include "index/packing.h"

#include <lz4.h>

#include <memory>

namespace lode::index {

void put_packed(std::string& out, std::string_view bytes) {
  static_assert(kMaxPackedSize == LZ4_MAX_INPUT_SIZE);
  if (bytes.size() > kMaxPackedSize) throw Error("it has a line of more than 2 GB");
  const int size = static_cast<int>(bytes.size());
  const int most = LZ4_compressBound(size);
  const auto buffer = std::make_unique_for_overwrite<char[]>(most);
  const int packed = LZ4_compress_default(bytes.data(), buffer.get(), size, most);
  put_varint(out, size);
  put_string(out, {buffer.get(), static_cast<size_t>(packed)});
}

Packed::Packed(ByteReader& record) : size_(record.varint()), bytes_(record.string()) {
  // LZ4 expands a byte to 255 at most.
  if (size_ > kMaxPackedSize || size_ / 255 > bytes_.size()) throw CorruptData("a block's size is wrong");
}

void Packed::unpack(char* out) const {
  const int size = static_cast<int>(size_);
  if (LZ4_decompress_safe(bytes_.data(), out, static_cast<int>(bytes_.size()), size) != size) {
    throw CorruptData("a block cannot be unpacked");
  }
}

}  // namespace lode::index
