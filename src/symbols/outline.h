#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "symbols/definition.h"
#include "text/lexer.h"

namespace lode::symbols {

// A C or C++ file without what ctags would spend time on to no purpose: comments, empty lines, and the
// insides of functions and initialisers that define nothing. Macros, which need no parser and are most of
// the tags in a kernel, are read here and left out too.
class Outline {
 public:
  // The text for ctags; empty if it would find nothing. `text` must outlive the call to complete().
  std::string_view read(const text::Language& language, std::string_view text);

  // Whether it uses a keyword of C++ as a name, as only C may: `struct class *new;`.
  bool is_c_only() const;

  // Turns the outline's definitions, in line order, into the file's. They are valid until the next read().
  void complete(std::vector<Definition>& definitions);

 private:
  void mask(const text::Language& language);
  size_t read_line(size_t at);
  size_t read_directive(size_t hash);
  void read_macro(size_t at, size_t end);
  size_t end_of_empty_block(size_t open);
  uint32_t line_at(size_t at);
  void start_line(size_t at);

  std::string_view text_;
  std::vector<text::Span> spans_;
  std::string code_;  // `text_` with comments and strings masked
  std::string out_;
  std::vector<uint32_t> lines_;  // of the file, for each of `out_`
  std::vector<Definition> macros_;
  std::vector<Definition> merged_;

  struct Progress {
    size_t counted = 0;  // `line` is that of this offset
    uint32_t line = 1;
    size_t statement = 0;     // where the current one starts in `out_`
    size_t keep_until = 0;    // no block that opens before this is emptied
    int64_t parentheses = 0;  // open in the statement; braces in them may be part of a signature
    uint32_t disabled = 0;    // conditionals open within `#if 0`, itself included
    bool has_code = false;
  };
  Progress progress_;
};

}  // namespace lode::symbols
