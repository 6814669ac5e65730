// The table of languages. Lists are words with spaces between them.
#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <span>
#include <string_view>

#include "text/language.h"
#include "text/lexer_forms.h"

namespace lode::text {

enum LanguageFlag : uint8_t {
  kEveryWord = 1,  // see Language::every_word_is_reference
  kAnyCase = 2,    // of keywords, which the table gives in lower case
  kBinary = 4,
};

struct LanguageRow {
  std::string_view names;  // the first is the usual one
  std::string_view title;
  std::string_view also;  // other values of `type:` that select it, OpenGrok's first
  // In lower case, and in order of precedence: "stem.", ".extension", "name", and "stem*".
  std::string_view files;
  std::string_view interpreters;  // after #!, without a version
  std::string_view magic;         // ways the file may start, with | between them
  std::string_view ctags;         // see Language::ctags_parser
  FormList forms{};
  FormId start = FormId::Root;
  uint8_t flags = 0;
  std::string_view keywords;  // those after a "|" are only coloured
  std::string_view ripgrep;   // its types for such files: "name: glob glob; name alias: glob"
};

// Indexed by LanguageId.
std::span<const LanguageRow> language_rows();

// The T that is made from a language's row, on first use.
template <typename T>
const T& prepared(LanguageId id) {
  static std::array<std::atomic<const T*>, 256> made;
  const T* value = made[id].load(std::memory_order_acquire);
  if (value != nullptr) return *value;
  auto fresh = std::make_unique<T>(language_rows()[id]);
  return made[id].compare_exchange_strong(value, fresh.get()) ? *fresh.release() : *value;
}

}  // namespace lode::text
