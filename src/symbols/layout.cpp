#include "symbols/layout.h"

#include <algorithm>

#include "text/lexer.h"
#include "text/words.h"

namespace lode::symbols {
namespace {

using namespace text::words;

// Lines are cut to this, as ctags' regexes are slow on long ones.
constexpr size_t kLongestLine = 1000;
// Longer ones are left out.
constexpr size_t kLongestSignature = 1000;
constexpr size_t kLongestScope = 1000;

// A line, with the more indented ones that follow it.
struct Block {
  size_t indent;
  Definition* definition;  // that the line makes, if any
  std::string_view scope;  // of what is inside
};

// Whether a line belongs to the one above at the same indentation: "}", ") {", "End Sub".
bool goes_on(std::string_view line) {
  return is_any_of(line[0], "{})]") || line.starts_with("end ") || line.starts_with("End ");
}

// Whether its indentation says nothing: a directive, or a block's label in MLIR.
bool stands_apart(std::string_view line) { return is_any_of(line[0], "#^"); }

bool is_value(std::string_view kind) { return contains("variable constant field enumerator", kind); }

bool holds_members(const Block& block) {
  if (block.definition == nullptr) return false;
  return !is_value(block.definition->kind) && !contains("function method", block.definition->kind);
}

}  // namespace

std::string_view Layout::read(const text::Language& language, std::string_view text) {
  code_.clear();
  made_.clear();
  text::Lexer lexer(language);
  std::vector<text::Span> spans;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, std::min(text.size() - 1, text.find('\n')) + 1);
    text.remove_prefix(line.size());
    const bool in_string = lexer.region() == text::Region::String;
    lexer.feed(line, spans);
    const size_t begin = code_.size();
    if (!in_string) {
      code_ += line;
      for (const text::Span& span : spans) {
        if (span.region != text::Region::Comment) continue;
        std::fill_n(code_.data() + begin + span.begin, span.end - span.begin, ' ');
      }
    }
    code_.resize(std::min(code_.size(), begin + kLongestLine));
    while (code_.size() > begin && is_space(code_.back())) code_.pop_back();
    code_ += '\n';
  }
  return code_;
}

void Layout::complete(std::vector<Definition>& definitions) {
  std::vector<Block> open;
  uint32_t last = 0;  // the latest line that is not empty
  const auto close = [&] {
    if (open.back().definition != nullptr) open.back().definition->last_line = last;
    open.pop_back();
  };

  auto next = definitions.begin();
  std::string_view rest = code_;
  for (uint32_t number = 1; !rest.empty(); ++number) {
    const size_t begin = code_.size() - rest.size();
    const std::string_view line = take(rest, '\n');
    const size_t indent = line.find_first_not_of(" \t");
    while (next != definitions.end() && next->line < number) ++next;
    Definition* definition = next != definitions.end() && next->line == number ? &*next : nullptr;
    if (indent == std::string_view::npos || stands_apart(line.substr(indent))) continue;

    const bool continues = goes_on(line.substr(indent));
    while (!open.empty() && open.back().indent >= indent + (continues ? 1 : 0)) close();
    last = number;
    if (continues) continue;

    Block block{indent, definition, open.empty() ? "" : open.back().scope};
    if (definition != nullptr && is_value(definition->kind) && !open.empty() && !holds_members(open.back())) {
      definition->name = {};
    } else if (definition != nullptr) {
      definition->scope = block.scope;
      if (!is_value(definition->kind)) {
        definition->signature = signature(definition->name, begin, begin + line.size());
      }
      if (block.scope.empty()) {
        block.scope = definition->name;
      } else if (block.scope.size() < kLongestScope) {
        block.scope = made_.emplace_back(block.scope).append(".").append(definition->name);
      }
    }
    open.push_back(block);
  }
  while (!open.empty()) close();
  std::erase_if(definitions, [](const Definition& definition) {
    return definition.name.empty() || definition.name == "_";
  });
}

// The parentheses that follow the name and any type parameters, on one line.
std::string_view Layout::signature(std::string_view name, size_t line_begin, size_t line_end) {
  const std::string_view line = std::string_view(code_).substr(line_begin, line_end - line_begin);
  size_t at = 0;
  for (;; ++at) {
    at = line.find(name, at);
    if (at == std::string_view::npos) return {};
    const size_t end = line.find_first_not_of(' ', at + name.size());
    if (end != std::string_view::npos && is_any_of(line[end], "(<[")) break;
  }
  at = line.find_first_of("({=", at + name.size());
  if (at == std::string_view::npos || line[at] != '(') return {};

  std::string text;
  int depth = 0;
  for (const char c : std::string_view(code_).substr(line_begin + at, kLongestSignature)) {
    if (is_space(c) && (text.ends_with(' ') || text.ends_with('('))) continue;
    if (c == ')' && text.ends_with(' ')) text.pop_back();
    text += is_space(c) ? ' ' : c;
    depth += static_cast<int>(c == '(') - static_cast<int>(c == ')');
    if (depth == 0) return made_.emplace_back(std::move(text));
  }
  return {};
}

}  // namespace lode::symbols
