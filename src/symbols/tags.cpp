#include "symbols/tags.h"

#include <algorithm>

#include "text/leading_number.h"
#include "text/words.h"

namespace lode::symbols {
namespace {

using namespace text::words;

// Each view is of the one buffer, which is ours to write.
char* writable(std::string_view text) { return const_cast<char*>(text.data()); }

std::string_view unescape(std::string_view text) {
  size_t size = text.find('\\');
  if (size == std::string_view::npos) return text;
  for (size_t at = size; at < text.size();) {
    char c = text[at++];
    if (c == '\\' && at < text.size()) {
      c = text[at++];
      if (const size_t control = std::string_view("abtnvfr").find(c); control != std::string_view::npos) {
        c = static_cast<char>('\a' + control);
      } else if (c == 'x') {
        c = static_cast<char>(text::leading_number(text.substr(at, 2), 16));
        at += 2;
      }
    }
    writable(text)[size++] = c;
  }
  return text.substr(0, size);
}

// "__anon3f1c22a40103" or "anonymousObject3f1c22a40105": a word, the file name's hash, and a count.
bool is_made_up(std::string_view name) {
  if (name.starts_with("__")) name.remove_prefix(2);
  return name.size() >= 14 && (name.starts_with("anon") || name.starts_with("Anon")) &&
         name.find_first_not_of("0123456789abcdef", name.size() - 10) == std::string_view::npos;
}

// "Outer::__anon3f1c22a40103::Inner" gives "Outer::Inner".
std::string_view without_made_up(std::string_view scope) {
  if (scope.find("non") == std::string_view::npos) return scope;
  size_t size = 0;
  for (size_t at = 0; at < scope.size();) {
    const size_t begin = std::min(scope.size(), scope.find_first_not_of(".:", at));
    const size_t end = std::min(scope.size(), scope.find_first_of(".:", begin));
    if (!is_made_up(scope.substr(begin, end - begin))) {
      for (size_t i = size == 0 ? begin : at; i < end; ++i) writable(scope)[size++] = scope[i];
    }
    at = end;
  }
  return scope.substr(0, size);
}

// Some parsers have no kind of their own for these.
bool is_local(std::string_view kind, std::string_view scope_kind) {
  return (kind == "variable" || kind == "constant") &&
         contains("function generator method procedure subprogram", scope_kind);
}

}  // namespace

void read_tags(std::string& tags, std::vector<Definition>& definitions) {
  for (std::string_view rest = tags; !rest.empty();) {
    std::string_view fields = take(rest, '\n');
    Definition tag{.name = unescape(take(fields, '\t'))};
    take(fields, '\t');
    tag.line = text::leading_number(take(fields, '\t'));
    tag.kind = take(fields, '\t');
    std::string_view scope_kind;
    while (!fields.empty()) {
      std::string_view value = take(fields, '\t');
      const std::string_view key = take(value, ':');
      if (key == "end") {
        tag.last_line = text::leading_number(value);
      } else if (key == "signature") {
        tag.signature = unescape(value);
      } else if (key == "scope") {
        scope_kind = take(value, ':');
        tag.scope = without_made_up(unescape(value));
      }
    }
    if (tag.last_line < tag.line) tag.last_line = 0;
    // A name of digits is a place in a JSON array, or a label.
    const bool named = !std::ranges::all_of(tag.name, text::is_digit) && !is_made_up(tag.name);
    if (tag.line != 0 && named && !is_local(tag.kind, scope_kind)) definitions.push_back(tag);
  }
}

}  // namespace lode::symbols
