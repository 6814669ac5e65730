#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lode::text {

// A row of the table of languages. Indexes store these, together with language_table_digest().
using LanguageId = uint8_t;

struct Language {
  LanguageId id;
  std::string_view name;   // as `type:` and `-t` know it: "cxx"
  std::string_view title;  // for people: "C++"

  // Whether `word` is reserved, and so never a reference.
  bool is_keyword(std::string_view word) const;

  // Whether to colour `word` as a keyword. Also true of some references, such as C++'s `nullptr`.
  bool looks_like_keyword(std::string_view word) const;

  // Whether `refs:` takes every word, wherever it stands, rather than just the identifiers in code.
  bool every_word_is_reference() const;

  // Each lower-case value of `type:` that selects this language. The first is OpenGrok's.
  std::span<const std::string_view> types() const;

  // The ctags parser that reads it. Empty if ctags is to choose by the file's name; "-" if none may.
  std::string_view ctags_parser() const;
};

// Indexed by LanguageId.
std::span<const Language> languages();

// By any of its own names. Null if there is none.
const Language* find_language(std::string_view name);

// By the name in `path`, else by how the text starts. Unrecognised text is "plain".
const Language& detect_language(std::string_view path, std::string_view start);

// The user's own rules for recognising text, which come before the table's.
class LanguageMap {
 public:
  // `files` is an ending (".inc", "*.h.in") or a whole name ("BUILD"), in any case. Later rules win.
  // Throws Error if there is no such language.
  void add(std::string_view files, std::string_view language);

  // As detect_language().
  const Language& detect(std::string_view path, std::string_view start) const;

  // Changes whenever the rules or the table do.
  uint64_t digest() const;

 private:
  struct Rule {
    std::string files;  // in lower case
    const Language* language;
  };
  std::vector<Rule> rules_;
};

// The language of a file that is not text: "elf", "zip", …, else "file".
const Language& detect_binary(std::string_view path, std::string_view start);

// Changes whenever the table does, so that an index made with another table is rebuilt.
uint64_t language_table_digest();

}  // namespace lode::text
