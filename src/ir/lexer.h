#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include "text/words.h"

namespace lode::ir {

// clang-format off
enum class Tok : uint8_t {
  kEnd, kInvalid,
  kLocal, kGlobal, kMetadata, kAttributes, kComdat, kSummary,  // %x @x !x #0 $x ^0
  kRecord,                                                     // #dbg_value
  kLabel, kInteger, kFloat, kString, kBytes,                   // x: 1 1.0 "x" c"x"
  kComma, kEqual, kStar, kBang, kBar, kBackslash, kEllipsis,
  kOpenParen, kOpenSquare, kOpenBrace, kOpenAngle,
  kCloseParen, kCloseSquare, kCloseBrace, kCloseAngle,
  kWord,         // any word that is none of those below, such as an attribute
  kPlaceholder,  // a word with capitals, such as iXLen, which a test's RUN line replaces with a type
  kIntegerType,  // `code` is its width
  kType,         // `code` is its TypeKind
  kOpcode,       // `code` is its Opcode
  kFlag,         // `code` is its flags
  kTrue, kFalse, kZero, kUndef, kPoison, kSplat, kPtrAuth, kBlockAddress, kWrapper, kAsm,
  kDefine, kDeclare, kTarget, kTo, kAddrSpace, kUseListOrder, kBegin, kEndWord,
};
// clang-format on

constexpr bool is_opening(Tok kind) { return kind >= Tok::kOpenParen && kind <= Tok::kOpenAngle; }
constexpr bool is_closing(Tok kind) { return kind >= Tok::kCloseParen && kind <= Tok::kCloseAngle; }

struct Token {
  Tok kind = Tok::kEnd;
  bool starts_line = true;
  uint32_t code = 0;
  uint32_t line = 1;
  std::string_view text;  // as written, with a label's colon left out
};

// Cuts text into tokens, passing over white space and comments. Any bytes are allowed.
class Lexer {
 public:
  Lexer() = default;
  explicit Lexer(std::string_view text)
      : at_(text.data()),
        end_(text.data() + text.size()),
        one_line_(text.find('\n') == std::string_view::npos) {}

  void next(Token& token);

  // The first byte after the last token that is no blank; 0 at the end.
  char peek() const;
  // What remains of the last token's line, without the line break.
  std::string_view rest_of_line() const;
  // What remains of the text.
  std::string_view rest() const { return {at_, end_}; }
  // Passes over bytes that hold no line break.
  void skip(size_t bytes) { at_ += bytes; }
  // Makes every further token kEnd.
  void stop() { at_ = end_; }

 private:
  void skip_comments();
  bool skip_block_comment();
  bool skip_string();
  void skip_name();
  bool cut_at(const char* end);
  Tok word(const char* start, uint32_t& code);
  Tok number(const char* start);
  Tok name(Tok kind);

  const char* at_ = nullptr;
  const char* end_ = nullptr;
  uint32_t line_ = 1;
  bool one_line_ = true;  // as git counts lines; a lone carriage return then ends a comment
};

using text::is_digit;
using text::words::is_upper;
// -1 if it is no hexadecimal digit.
constexpr int hex_digit(char c) {
  return is_digit(c) ? c - '0' : (c | 32) >= 'a' && (c | 32) <= 'f' ? (c | 32) - 'a' + 10 : -1;
}

// A name or string without its quotes, if it has any.
inline std::string_view unquoted(std::string_view text) {
  return text.size() >= 2 && text.front() == '"' ? text.substr(1, text.size() - 2) : text;
}

// The bytes that a string's `\41` and `\\` stand for.
std::string unescaped(std::string_view text);

// Text from a file, on one line: each line break, with the white space around it, becomes a space.
std::string on_one_line(std::string_view text);

}  // namespace lode::ir
