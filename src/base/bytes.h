// Numbers and strings as bytes. Fixed-width numbers are little-endian; a varint is LEB128; a string is
// its length as a varint, then its bytes.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>

#include "base/error.h"

namespace lode {

static_assert(std::endian::native == std::endian::little);

template <typename T>
T load(const char* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

template <typename T>
std::string_view bytes_of(std::span<const T> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

template <typename T>
void put_fixed(std::string& out, const T& value) {
  out += bytes_of(std::span(&value, 1));
}

inline void put_varint(std::string& out, uint64_t value) {
  for (; value >= 0x80; value >>= 7) out += static_cast<char>(value | 0x80);
  out += static_cast<char>(value);
}

// Interleaves negative and positive numbers, so that small ones of either sign make short varints.
constexpr uint64_t zigzag(int64_t value) { return static_cast<uint64_t>(value) << 1 ^ (value >> 63); }
constexpr int64_t unzigzag(uint64_t value) { return static_cast<int64_t>(value >> 1 ^ -(value & 1)); }

inline void put_string(std::string& out, std::string_view text) {
  put_varint(out, text.size());
  out += text;
}

// Reads what the functions above wrote. Throws CorruptData rather than read past the end.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  bool done() const { return rest_.empty(); }
  std::string_view rest() const { return rest_; }

  std::string_view bytes(size_t size) {
    if (size > rest_.size()) [[unlikely]]
      fail();
    const std::string_view taken(rest_.data(), size);
    rest_.remove_prefix(size);
    return taken;
  }

  template <typename T>
  T fixed() {
    return load<T>(bytes(sizeof(T)).data());
  }

  uint64_t varint() {
    uint64_t value = fixed<uint8_t>();
    if (value < 0x80) [[likely]]
      return value;
    value &= 0x7F;
    for (int shift = 7; shift < 64; shift += 7) {
      const uint64_t byte = fixed<uint8_t>();
      value |= (byte & 0x7F) << shift;
      if (byte < 0x80) return value;
    }
    fail();
  }

  std::string_view string() { return bytes(varint()); }

 private:
  [[noreturn]] static void fail() { throw CorruptData("a record runs past its end"); }

  std::string_view rest_;
};

}  // namespace lode
