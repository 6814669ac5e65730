#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "pages/html.h"
#include "regex/regex.h"
#include "text/language.h"
#include "text/lexer.h"

namespace lode::pages {

// Makes links of the names that a Painter meets.
class Linker {
 public:
  virtual ~Linker() = default;

  // `name` lies within the painter's text. `style` is a class, or empty.
  virtual void write_name(Html& out, std::string_view name, std::string_view style) = 0;
  // `target` is what stands between the quotes or brackets of an #include.
  virtual void write_include(Html& out, std::string_view target) = 0;
};

// Writes source text, coloured and escaped. Every page that shows source does so through this, and a
// browser shows exactly the bytes that it was given.
class Painter {
 public:
  // `spans` are the comments and strings of `text`. All must outlive it.
  Painter(std::string_view text, std::span<const text::Span> spans, const text::Language& language,
          Linker* linker = nullptr);

  // `piece` lies within one line of the text.
  void write(Html& out, std::string_view piece);
  // The same, with each of `marks`, which count from the start of `piece`, in one <b>.
  void write(Html& out, std::string_view piece, std::span<const regex::Range> marks);

 private:
  void write_code(Html& out, size_t begin, size_t end);
  void write_word(Html& out, size_t begin, size_t end);
  void write_string(Html& out, size_t begin, size_t end);
  void write_comment(Html& out, std::string_view comment) const;
  std::string_view style_of(size_t begin, size_t end) const;

  std::string_view text_;
  std::span<const text::Span> spans_;
  const text::Language& language_;
  Linker* linker_;
  bool is_prose_, is_ir_;
};

// Whether the language is for people to read, so that most of its words name nothing.
bool is_prose(const text::Language& language);
inline bool is_ir(const text::Language& language) { return language.name == "llvm"; }

// A line whose file is not at hand, so that a comment that opened before it passes for code.
class LoneLine {
 public:
  LoneLine(std::string_view line, const text::Language& language) : line_(line), language_(language) {
    text::Lexer(language).feed(line, spans_);
  }

  Painter painter() const { return {line_, spans_, language_}; }

 private:
  std::string_view line_;
  const text::Language& language_;
  std::vector<text::Span> spans_;
};

}  // namespace lode::pages
