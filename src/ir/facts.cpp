#include "ir/facts.h"

#include <lz4.h>

#include <algorithm>

#include "base/hash.h"

namespace lode::ir {
namespace {

constexpr size_t kPadding = 7;
constexpr uint64_t kSmallLiterals = 1 << 9;
constexpr uint64_t kMaxLz4Ratio = 256;

void put_column(std::string& out, const std::vector<uint32_t>& rows) {
  uint32_t all = 0;
  for (const uint32_t row : rows) all |= row;
  const size_t bits = std::bit_width(all);
  put_varint(out, rows.size());
  out += static_cast<char>(bits);

  const size_t start = out.size();
  const size_t size = (rows.size() * bits + 7) / 8;
  out.resize(start + size + sizeof(uint64_t));
  char* at = out.data() + start;
  uint64_t held = 0;
  size_t held_bits = 0;
  for (const uint32_t row : rows) {
    held |= uint64_t{row} << held_bits;
    held_bits += bits;
    std::memcpy(at, &held, sizeof held);
    at += held_bits / 8;
    held >>= held_bits / 8 * 8;
    held_bits %= 8;
  }
  out.resize(start + size);
}

}  // namespace

uint32_t feature::of_prefix(std::string_view prefix) {
  constexpr uint32_t kFirst = 128 * 128;
  return kFirst + hash64(prefix) % (kCount - kFirst);
}

void FactsWriter::clear() {
  opcodes.clear();
  for (auto& rows : fields) rows.clear();
  type_hashes.clear();
  large_literals.clear();
  names.clear();
}

uint32_t FactsWriter::literal_row(uint64_t literal) {
  const uint64_t zigzag = literal << 1 ^ -(literal >> 63);
  if (zigzag < kSmallLiterals) return zigzag * 2;
  large_literals.push_back(literal);
  return large_literals.size() * 2 - 1;
}

void FactsWriter::write(std::string& out) const {
  put_string(out, opcodes);
  for (const auto& rows : fields) put_column(out, rows);
  put_varint(out, (type_hashes.size() + large_literals.size()) * sizeof(uint64_t));
  out += bytes_of(std::span(type_hashes));
  out += bytes_of(std::span(large_literals));

  if (names.size() > LZ4_MAX_INPUT_SIZE) throw Error("the file has too many names to read as IR");
  put_varint(out, names.size());
  const size_t start = out.size();
  const int bound = LZ4_compressBound(names.size());
  out.resize(start + bound);
  out.resize(start + LZ4_compress_default(names.data(), out.data() + start, names.size(), bound));
  out.append(kPadding, '\0');
}

void Facts::damaged() { throw CorruptData("the facts of an IR file are damaged"); }

void Facts::open(std::string_view bytes) {
  ByteReader reader(bytes);
  opcodes_ = reader.string();
  for (Column& column : columns_) {
    column.rows = reader.varint();
    column.bits = reader.fixed<uint8_t>();
    if (column.bits > 32) damaged();
    column.bytes = reader.bytes((uint64_t{column.rows} * column.bits + 7) / 8).data();
  }
  words_ = reader.string();
  names_size_ = reader.varint();
  packed_names_ = reader.rest();
  if (packed_names_.size() < kPadding) damaged();
  packed_names_.remove_suffix(kPadding);
  unpacked_ = false;
}

uint64_t Facts::word(uint64_t index) const {
  if (index >= words_.size() / sizeof(uint64_t)) damaged();
  return load<uint64_t>(words_.data() + index * sizeof(uint64_t));
}

uint64_t Facts::literal(uint32_t value) const {
  const uint64_t row = get(kLiteral, value - opcodes_.size());
  return row % 2 == 1 ? word(columns_[kTypeKind].rows + row / 2) : row >> 2 ^ -(row >> 1 & 1);
}

void Facts::unpack_names() {
  if (unpacked_) return;
  const size_t values = columns_[kShape].rows;
  if (names_size_ > std::min<uint64_t>(packed_names_.size() * kMaxLz4Ratio, LZ4_MAX_INPUT_SIZE) ||
      values + opcodes_.size() > names_size_) {
    damaged();
  }
  if (buffer_.size() < names_size_) buffer_.resize(names_size_);
  const int size = names_size_;
  if (LZ4_decompress_safe(packed_names_.data(), buffer_.data(), packed_names_.size(), size) != size)
    damaged();

  ByteReader reader({buffer_.data(), names_size_});
  names_.resize(values);
  for (std::string_view& text : names_) text = reader.string();
  lines_.resize(opcodes_.size());
  uint32_t last_line = 0;
  for (uint32_t& number : lines_) number = last_line += reader.varint();
  functions_.clear();
  for (uint64_t end = 0; !reader.done();) {
    end += static_cast<uint32_t>(reader.varint());
    functions_.push_back({end, reader.string()});
  }
  unpacked_ = true;
}

std::string_view Facts::name(uint32_t value) {
  unpack_names();
  if (value >= names_.size()) damaged();
  return names_[value];
}

uint32_t Facts::line(uint32_t instruction) {
  unpack_names();
  return lines_[instruction];
}

std::string_view Facts::function(uint32_t instruction) {
  unpack_names();
  const auto found = std::ranges::upper_bound(functions_, instruction, {}, &FunctionName::end);
  if (found == functions_.end()) damaged();
  return found->name;
}

}  // namespace lode::ir
