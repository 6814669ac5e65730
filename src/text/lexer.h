#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "text/language.h"
#include "text/pair_set.h"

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

struct Mode;
struct Opening;
enum class FormId : uint8_t;

// Tells code from comments and strings, in one file. Time is linear in the text, whatever it holds.
class Lexer {
 public:
  explicit Lexer(const Language& language, PairFinder find = fastest_pair_finder());

  // Takes the file's next whole lines, and replaces `spans` with theirs: in order, disjoint, not empty,
  // and cut off at both ends of `lines`. Where the file is cut does not change any byte's region.
  void feed(std::string_view lines, std::vector<Span>& spans);

  // The region in which the next line starts.
  Region region() const;

 private:
  // A form that has opened and not yet closed.
  struct Frame {
    const Mode* mode = nullptr;
    Region region = Region::Code;
    bool one_line = false;
    uint8_t block = 0;   // BlockFlags
    char bracket = 0;    // pairs up with `close` inside the form
    uint32_t depth = 0;  // of such pairs
    std::string close;   // if the opening chose it
  };

  size_t step(size_t at);
  size_t enter(const Opening& opening);
  size_t end_line(size_t at);
  size_t end_block(size_t at);
  Frame frame_for(FormId id, const Opening& opening) const;
  void push(Frame frame);
  bool follows_operand(size_t at) const;
  void pop(size_t at);
  void paint(size_t at, Region region);
  void end_run(size_t at);

  const Mode* modes_;  // by FormId
  PairFinder find_;
  Frame top_;
  std::vector<Frame> outer_;
  std::vector<Frame> here_documents_;  // announced on this line
  bool tracks_operands_;
  bool after_operand_ = false;  // at `run_`

  // For the lines in hand.
  std::string_view text_;
  std::vector<Span>* spans_ = nullptr;
  size_t run_ = 0;  // where the bytes of `painting_` began
  Region painting_ = Region::Code;
};

}  // namespace lode::text
