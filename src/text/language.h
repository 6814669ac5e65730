#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace lode::text {

// A row of the table of languages. Indexes store these, together with language_table_digest().
using LanguageId = uint8_t;

struct Language {
  LanguageId id;
  std::string_view name;   // as `type:` and `-t` know it: "cxx"
  std::string_view title;  // for people: "C++"

  // Whether `word` is reserved, and so never a reference.
  bool is_keyword(std::string_view word) const;

  // Whether `refs:` takes every word, wherever it stands, rather than just the identifiers in code.
  bool every_word_is_reference() const;

  // Each lower-case value of `type:` that selects this language.
  std::span<const std::string_view> types() const;
};

// Indexed by LanguageId.
std::span<const Language> languages();

// By any of its own names. Null if there is none.
const Language* find_language(std::string_view name);

// By the name in `path`, else by how the text starts. Unrecognised text is "plain".
const Language& detect_language(std::string_view path, std::string_view start);

// The language of a file that is not text: "elf", "zip", …, else "file".
const Language& detect_binary(std::string_view path, std::string_view start);

// Changes whenever the table does, so that an index made with another table is rebuilt.
uint64_t language_table_digest();

}  // namespace lode::text
