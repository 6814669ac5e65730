// Ways to finish a word. Each is held by some file of the view's selection.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "browse/view.h"
#include "query/query.h"

namespace lode::browse {

// The words of a field that start with `prefix` in any case, the commonest first. For `path` they are names
// of files and folders, and for `type` languages.
std::vector<std::string> complete(const View& whole, query::Field field, std::string_view prefix,
                                  size_t most = 10);

// The same, for some of its files.
std::vector<std::string> complete_within(const View& view, const index::FileSet& files, query::Field field,
                                         std::string_view prefix, size_t most);

// The word being typed in a box: it is text.substr(begin, end - begin), and `prefix` is up to the caret.
struct WordAtCaret {
  query::Field field;
  size_t begin, end;
  std::string_view prefix;
};
WordAtCaret word_at(std::string_view text, size_t caret, query::Field box = query::Field::Full);

}  // namespace lode::browse
