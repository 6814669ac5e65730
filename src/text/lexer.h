#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "text/language.h"

namespace lode::text {

enum class Region : uint8_t { Code, Comment, String };

// A comment or string with its delimiters, as byte offsets. Character and regex literals, here-documents
// and #include targets are strings; code within a string (`${x}`) lies between its spans.
struct Span {
  uint32_t begin;
  uint32_t end;
  Region region;

  bool operator==(const Span&) const = default;
};

// Tells code from comments and strings, in one file. Time is linear in the text, whatever it holds.
class Lexer {
 public:
  explicit Lexer(const Language& language);

  // Takes the file's next whole lines, and replaces `spans` with theirs: in order, disjoint, not empty,
  // and cut off at both ends of `lines`. Where the file is cut does not change any byte's region.
  void feed(std::string_view lines, std::vector<Span>& spans);

  // The region in which the next line starts.
  Region region() const;
};

}  // namespace lode::text
