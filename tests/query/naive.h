// The slow, obvious searcher: it reads every token of every file, and knows nothing of blocks or terms.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "query/query.h"
#include "symbols/definition.h"
#include "text/language.h"

namespace lode::query {

class NaiveFile {
 public:
  NaiveFile(std::string path, std::string text);

  const std::string& path() const { return path_; }
  const std::string& text() const { return text_; }
  const text::Language& language() const { return *language_; }

  bool matches(const Node& node) const;
  // Those that hold a positive term.
  std::set<uint32_t> lines(const Node& node, bool is_positive = true) const;

  std::vector<symbols::Definition> definitions;

 private:
  struct Token {
    std::string text;
    std::string folded;
    size_t offset;
    uint32_t line;
  };

  void tokenize();
  std::set<uint32_t> term_lines(const Node& term) const;
  std::set<uint32_t> phrase_lines(const Node& term) const;
  std::set<uint32_t> regex_lines(const Node& term) const;
  bool is_placed(const Node& term, const Token& token) const;

  std::string path_, text_;
  const text::Language* language_;
  std::vector<text::Region> regions_;  // by byte
  std::vector<uint32_t> lines_;        // likewise
  std::vector<Token> tokens_;
};

}  // namespace lode::query
