#include "ir/lexer.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "ir/opcode.h"
#include "ir/types.h"
#include "text/cutting.h"

namespace lode::ir {
namespace {

constexpr uint32_t kMaxIntegerWidth = 1 << 24;

constexpr auto kNameBytes = [] {
  std::array<bool, 256> table{};
  for (int c = 0; c < 128; ++c) {
    table[c] =
        is_digit(c) || ((c | 32) >= 'a' && (c | 32) <= 'z') || c == '-' || c == '$' || c == '.' || c == '_';
  }
  return table;
}();

bool is_name_byte(char c) { return kNameBytes[static_cast<uint8_t>(c)]; }

// The tokens that are one byte, whatever follows.
constexpr auto kPunctuation = [] {
  std::array<Tok, 256> table{};
  const auto set = [&](std::string_view bytes, Tok first) {
    for (size_t i = 0; i < bytes.size(); ++i)
      table[bytes[i]] = static_cast<Tok>(static_cast<size_t>(first) + i);
  };
  set(",=*", Tok::kComma);
  set("|\\", Tok::kBar);
  set("([{<)]}>", Tok::kOpenParen);
  return table;
}();

struct Keyword {
  std::string_view text;
  Tok kind = Tok::kWord;
  uint32_t code = 0;
};

class KeywordTable {
 public:
  constexpr KeywordTable() {
    for (uint32_t i = 1; i < std::size(kTypeNames); ++i) add({kTypeNames[i], Tok::kType, i});
    for (uint32_t i = 1; i < std::size(kOpcodeNames); ++i) add({kOpcodeNames[i], Tok::kOpcode, i});
    for (const std::string_view flag : kFlagNames) add({flag, Tok::kFlag, flags_of(flag)});
    add({"fast", Tok::kFlag, flags_of("fast")});
    add({"true", Tok::kTrue});
    add({"false", Tok::kFalse});
    add({"null", Tok::kZero});
    add({"none", Tok::kZero});
    add({"zeroinitializer", Tok::kZero});
    add({"undef", Tok::kUndef});
    add({"poison", Tok::kPoison});
    add({"splat", Tok::kSplat});
    add({"ptrauth", Tok::kPtrAuth});
    add({"blockaddress", Tok::kBlockAddress});
    add({"dso_local_equivalent", Tok::kWrapper});
    add({"no_cfi", Tok::kWrapper});
    add({"asm", Tok::kAsm});
    add({"define", Tok::kDefine});
    add({"declare", Tok::kDeclare});
    add({"target", Tok::kTarget});
    add({"to", Tok::kTo});
    add({"addrspace", Tok::kAddrSpace});
    add({"uselistorder", Tok::kUseListOrder});
    add({"uselistorder_bb", Tok::kUseListOrder});
    add({"begin", Tok::kBegin});
    add({"end", Tok::kEndWord});
    add({"...", Tok::kEllipsis});
  }

  // A kWord if it is no keyword.
  const Keyword& find(std::string_view word) const {
    size_t at = slot_of(word);
    while (slots_[at] != 0 && keywords_[slots_[at]].text != word) at = (at + 1) % slots_.size();
    return keywords_[slots_[at]];
  }

 private:
  static constexpr size_t slot_of(std::string_view word) {
    const auto byte = [&](size_t i) -> uint32_t { return static_cast<uint8_t>(word[i]); };
    const uint32_t sample =
        byte(0) | byte(word.size() / 2) << 8 | byte(word.size() - 1) << 16 | word.size() << 24;
    return sample * 0x9E3779B1 >> 21;
  }

  constexpr void add(Keyword keyword) {
    size_t at = slot_of(keyword.text);
    while (slots_[at] != 0) at = (at + 1) % slots_.size();
    slots_[at] = ++count_;
    keywords_[count_] = keyword;
  }

  std::array<uint8_t, 2048> slots_{};
  std::array<Keyword, 160> keywords_{};
  uint8_t count_ = 0;
};

constexpr KeywordTable kKeywords;

const char* find_byte(const char* from, const char* end, char byte) {
  const void* found = from == end ? nullptr : std::memchr(from, byte, end - from);
  return found == nullptr ? end : static_cast<const char*>(found);
}

}  // namespace

inline void Lexer::skip_name() {
  const char* at = at_;
  while (at != end_ && is_name_byte(*at)) ++at;
  at_ = at;
}

// Stops at the line break after a run of comment lines.
void Lexer::skip_comments() {
  if (one_line_) {
    at_ = find_byte(at_, end_, '\r');
    return;
  }
  for (at_ = find_byte(at_, end_, '\n'); end_ - at_ > 1 && at_[1] == ';';
       at_ = find_byte(at_ + 1, end_, '\n')) {
    ++line_;
  }
}

bool Lexer::skip_block_comment() {
  if (at_ == end_ || *at_ != '*') return false;
  const size_t close = rest().find("*/", 1);
  const char* after = close == std::string_view::npos ? end_ : at_ + close + 2;
  line_ += std::count(at_, after, '\n');
  at_ = after;
  return true;
}

// From just inside the opening quote. A string may span lines, and has no escape for a quote but `\22`.
bool Lexer::skip_string() {
  const char* close = find_byte(at_, end_, '"');
  if (close == end_) return false;
  if (find_byte(at_, close, '\n') != close) line_ += std::count(at_, close, '\n');
  at_ = close + 1;
  return true;
}

// From just after a sigil.
inline Tok Lexer::name(Tok kind) {
  const char* start = at_;
  skip_name();
  if (at_ != start) return kind;
  if (at_ == end_ || *at_ != '"') return Tok::kInvalid;
  ++at_;
  return skip_string() ? kind : Tok::kInvalid;
}

// Ends a token within a run of name bytes, as in `<4x i32>` or `i8-1`. The rest is read again, so it must be
// short.
inline bool Lexer::cut_at(const char* end) {
  constexpr ptrdiff_t kLongestRest = 32;
  if (at_ - end > kLongestRest) return false;
  at_ = end;
  return true;
}

Tok Lexer::number(const char* start) {
  const char* digits = start + (*start == '-' || *start == '+' ? 1 : 0);
  const char* after = std::find_if_not(digits, at_, is_digit);
  if (after == digits) return Tok::kInvalid;
  if (after == at_) return Tok::kInteger;
  if (*after == 'x' && after[-1] == '0' && after + 1 != at_) return Tok::kFloat;
  if (*after != '.') return cut_at(after) ? Tok::kInteger : Tok::kInvalid;
  if ((at_[-1] | 32) == 'e' && at_ != end_ && *at_ == '+') at_ = std::find_if_not(at_ + 1, end_, is_digit);
  return Tok::kFloat;
}

inline Tok Lexer::word(const char* start, uint32_t& code) {
  const std::string_view text(start, at_);
  if (*start == 'i' && text.size() > 1 && is_digit(start[1])) {
    const char* at = start + 1;
    uint32_t width = 0;
    for (; at != at_ && is_digit(*at); ++at) width = std::min(width * 10 + (*at - '0'), kMaxIntegerWidth);
    code = width;
    return cut_at(at) ? Tok::kIntegerType : Tok::kInvalid;
  }
  if (is_digit(*start) || *start == '-') return number(start);
  const Keyword& keyword = kKeywords.find(text);
  code = keyword.code;
  if (keyword.kind != Tok::kWord) return keyword.kind;
  if (text.starts_with("u0x") || text.starts_with("s0x")) return Tok::kInteger;
  if (*start == '$') {
    at_ = start + 1;
    return name(Tok::kComdat);
  }
  if (is_upper(text[0]) || (text.size() > 1 && is_upper(text[1]))) return Tok::kPlaceholder;
  if (text != "c" || at_ == end_ || *at_ != '"') return Tok::kWord;
  ++at_;
  return skip_string() ? Tok::kBytes : Tok::kInvalid;
}

void Lexer::next(Token& token) {
  token.starts_line = false;
  for (;;) {
    const char* start = at_;
    while (start != end_ && *start == ' ') ++start;
    token.line = line_;
    if (start == end_) [[unlikely]] {
      at_ = start;
      token.kind = Tok::kEnd;
      token.starts_line = true;
      token.text = {start, start};
      return;
    }
    at_ = start + 1;
    const char first = *start;
    Tok kind = kPunctuation[static_cast<uint8_t>(first)];
    if (kind != Tok::kEnd) {
      token.kind = kind;
      token.text = {start, 1};
      return;
    }
    bool may_be_label = false;
    if (is_name_byte(first)) {
      skip_name();
      may_be_label = true;
      if (at_ == end_ || *at_ != ':') kind = word(start, token.code);
    } else if (first == '%') {
      kind = name(Tok::kLocal);
    } else {
      switch (first) {
        case '\n':
          ++line_;
          token.starts_line = true;
          continue;
        case '\t':
        case '\r':
        case '\0':
          continue;
        case ';':
          skip_comments();
          continue;
        case '/':
          if (skip_block_comment()) continue;
          kind = Tok::kInvalid;
          break;
        case '@':
          kind = name(Tok::kGlobal);
          break;
        case '^':
          kind = name(Tok::kSummary);
          break;
        case '#':
          kind = name(at_ != end_ && is_digit(*at_) ? Tok::kAttributes : Tok::kRecord);
          break;
        case '!':
          for (skip_name(); at_ != end_ && *at_ == '\\'; skip_name()) ++at_;
          kind = at_ == start + 1 ? Tok::kBang : Tok::kMetadata;
          break;
        case '"':
          may_be_label = skip_string();
          kind = may_be_label ? Tok::kString : Tok::kInvalid;
          break;
        case '+':
          skip_name();
          kind = number(start);
          break;
        default:
          kind = Tok::kInvalid;
      }
    }
    token.text = {start, at_};
    if (may_be_label && at_ != end_ && *at_ == ':') {
      ++at_;
      kind = Tok::kLabel;
    }
    token.kind = kind;
    return;
  }
}

char Lexer::peek() const {
  const char* at = std::find_if(at_, end_, [](char c) { return c != ' ' && c != '\t'; });
  return at == end_ ? '\0' : *at;
}

std::string_view Lexer::rest_of_line() const {
  std::string_view line(at_, find_byte(at_, end_, '\n'));
  return text::without_return(line);
}

std::string unescaped(std::string_view text) {
  std::string bytes;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\\' && i + 2 < text.size() && hex_digit(text[i + 1]) >= 0 &&
        hex_digit(text[i + 2]) >= 0) {
      bytes += static_cast<char>(hex_digit(text[i + 1]) * 16 + hex_digit(text[i + 2]));
      i += 2;
    } else {
      bytes += text[i];
      if (text.substr(i).starts_with("\\\\")) ++i;
    }
  }
  return bytes;
}

std::string on_one_line(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  std::string line;
  for (size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    line += text.substr(0, text.find_last_not_of(kSpace, end) + 1);
    line += ' ';
    text.remove_prefix(std::min(text.find_first_not_of(kSpace, end), text.size()));
  }
  return line += text;
}

}  // namespace lode::ir
