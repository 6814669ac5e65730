// A segment holds contents: the distinct texts of files, each cut into blocks at line ends. Its root is
//
//   u64 bytes of text | table of BlockRow | table of u32 first blocks, with the end | table of ContentRow
//   table of KeyRow, sorted | the definitions of its LLVM IR | its lexicons, in the order of their blocks
//
// A block is stored as varint offset in the file | its packed text | for each comment or string, the varint
// gap before it and varint size << 1 | whether it is a string.
//
// What ctags finds comes later, in a part of its own with the same id. That part's root is the definitions,
// then a varint content and a reason for each that ctags failed on.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "index/part.h"
#include "text/language.h"

namespace lode::index {

// Blocks are about this size. Smaller ones are searched faster and pack worse.
inline constexpr size_t kBlockSize = 6 << 10;

// Keeps a block's number, with a mark, clear of a name's hash.
inline constexpr uint32_t kMaxBlocks = 1 << 27;

struct BlockRow {
  static constexpr uint8_t kAscii = 1;
  static constexpr uint8_t kFull = 2;  // it has at least kFullBlockTokens
  static constexpr size_t kFullBlockTokens = 64;

  uint64_t offset;
  uint32_t size;  // as stored
  uint32_t first_line;
  uint32_t content;
  text::LanguageId language;
  uint8_t flags;
  // token_mark() of its first and last tokens, which tell whether a phrase can cross to its neighbours.
  uint8_t first_token;
  uint8_t last_token;
};

// A hash of the folded token. Just for no token, kNoToken.
inline constexpr uint8_t kNoToken = 0;
uint8_t token_mark(std::string_view token);

inline bool is_ir(const text::Language& language) { return language.name == "llvm"; }

struct ContentRow {
  uint64_t size;
  Extent name;   // of the file that it was read from, by which ctags may choose a parser
  Extent facts;  // of LLVM IR
  uint32_t lines;
  uint32_t code_lines;
  uint64_t language;
};

// Equal for two files just if all that is stored of them would be.
using ContentKey = std::array<uint32_t, 3>;
ContentKey content_key(std::string_view path, const text::Language& language, std::string_view text);

struct KeyRow {
  ContentKey key;
  uint32_t content;
};

}  // namespace lode::index
