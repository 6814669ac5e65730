#include "symbols/outline.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <iterator>

#include "regex/scan.h"
#include "text/words.h"

namespace lode::symbols {
namespace {

using namespace text::words;

// Masks. A comment becomes blanks, apart from its line feeds, which do not end a directive.
constexpr char kInString = '\1';
constexpr char kFeedInComment = '\v';

bool is_identifier_part(char c) {
  static constexpr auto kTable = [] {
    std::array<bool, 256> table{};
    for (size_t i = 0; i < table.size(); ++i) table[i] = is_name_part(static_cast<char>(i)) || i == '$';
    return table;
  }();
  return kTable[static_cast<uint8_t>(c)];
}

// Takes the name at `at`, after any gaps and line splices.
std::string_view take_name(std::string_view code, size_t& at) {
  while (at < code.size() && (text::is_white_space(code[at]) || code[at] == '\\')) ++at;
  const size_t begin = at;
  while (at < code.size() && is_identifier_part(code[at])) ++at;
  return code.substr(begin, at - begin);
}

// The line feed that ends the directive at `at`, else the size of `code`.
size_t end_of_directive(std::string_view code, size_t at) {
  for (;; ++at) {
    at = code.find('\n', at);
    if (at == std::string_view::npos) return code.size();
    if (!code.substr(0, at).ends_with('\\') && !code.substr(0, at).ends_with("\\\r")) return at;
  }
}

// Whether a brace after `head` may open a type or namespace: `struct s`, but not `struct s* f()`.
bool may_open_type(std::string_view head) {
  bool found = false;
  int depth = 0;
  for (size_t at = 0; at < head.size();) {
    if (is_identifier_part(head[at])) {
      const std::string_view name = take_name(head, at);
      found |= depth <= 0 && (name == "struct" || name == "union" || name == "enum" || name == "class" ||
                              name == "namespace" || name == "typedef");
      continue;
    }
    const char c = head[at++];
    depth += static_cast<int>(c == '(') - static_cast<int>(c == ')');
    if (depth <= 0 && (c == '*' || c == '=')) found = false;
  }
  return found;
}

std::string_view trim_end(std::string_view code) {
  while (!code.empty() && text::is_white_space(code.back())) code.remove_suffix(1);
  return code;
}

bool opens_body_or_initialiser(std::string_view head) {
  head = trim_end(head);
  const bool likely = head.ends_with(')') || head.ends_with('=') || head.ends_with(") const");
  return likely && !may_open_type(head);
}

// string_view::find stops at each copy of the first byte.
size_t find(std::string_view text, std::string_view word, size_t at = 0) {
  const void* found = memmem(text.data() + at, text.size() - at, word.data(), word.size());
  return found == nullptr ? std::string_view::npos : static_cast<const char*>(found) - text.data();
}

bool holds(std::string_view text, std::string_view word) {
  return find(text, word) != std::string_view::npos;
}

}  // namespace

std::string_view Outline::read(const text::Language& language, std::string_view text) {
  text_ = text;
  progress_ = {};
  out_.clear();
  lines_.clear();
  macros_.clear();
  mask(language);
  for (size_t at = 0; at < code_.size();) {
    if (text::is_white_space(code_[at])) {
      ++at;
    } else {
      at = code_[at] == '#' ? read_directive(at) : read_line(at);
    }
  }
  out_ += '\n';
  return progress_.has_code ? std::string_view(out_) : "";
}

bool Outline::is_c_only() const {
  const std::string_view code = out_;
  if (holds(code, "::")) return false;
  for (const std::string_view word : {"class", "namespace", "new", "private", "template", "virtual"}) {
    for (size_t at = find(code, word); at != std::string_view::npos; at = find(code, word, at + 1)) {
      const size_t end = at + word.size();
      if (at < 2 || is_identifier_part(code[at - 1]) || is_identifier_part(code[end])) continue;
      const std::string_view previous = name_before(code, at - 1);
      if (previous == "struct") return true;
      const bool after_type = code[at - 1] == '*' || (!previous.empty() && previous != "operator");
      if (after_type && is_any_of(code[end], ";,)[")) return true;
    }
  }
  return false;
}

void Outline::complete(std::vector<Definition>& definitions) {
  const auto in_file = [&](uint32_t line) { return lines_[std::min<size_t>(line, lines_.size()) - 1]; };
  for (Definition& definition : definitions) {
    definition.line = in_file(definition.line);
    if (definition.last_line != 0) definition.last_line = in_file(definition.last_line);
  }
  merged_.clear();
  std::ranges::merge(definitions, macros_, std::back_inserter(merged_), {}, &Definition::line,
                     &Definition::line);
  definitions.swap(merged_);
}

void Outline::mask(const text::Language& language) {
  text::Lexer(language).feed(text_, spans_);
  code_ = text_;
  for (const text::Span& span : spans_) {
    const bool string = span.region == text::Region::String;
    const char* from = text_.data() + span.begin;
    std::transform(from, from + (span.end - span.begin), code_.data() + span.begin,
                   [=](char c) { return string ? kInString : (c == '\n' ? kFeedInComment : ' '); });
  }
}

// Copies code up to the end of its line, or to the end of a block that it empties.
size_t Outline::read_line(size_t at) {
  start_line(at);
  progress_.has_code = true;
  for (; at < code_.size() && code_[at] != '\n'; ++at) {
    const char c = code_[at];
    if (c == kFeedInComment || text_[at] == '\n') {
      start_line(at + 1);
    } else if (text::is_white_space(c)) {
      if (!out_.ends_with(' ')) out_ += ' ';
    } else if (c == '{' || c == '}' || c == ';') {
      const size_t close = c == '{' && progress_.parentheses <= 0 ? end_of_empty_block(at) : 0;
      if (c == ';') progress_.parentheses = 0;
      // Left with its braces, `enum e table[] = {}` would pass for an enum.
      const std::string_view head = std::string_view(out_).substr(progress_.statement);
      const bool is_value = close != 0 && trim_end(head).ends_with('=') && holds(head, "enum ");
      out_ += is_value ? '0' : c;
      progress_.statement = out_.size();
      if (close != 0) return is_value ? close + 1 : close;
    } else {
      progress_.parentheses += static_cast<int>(c == '(') - static_cast<int>(c == ')');
      out_ += text_[at];
    }
  }
  return at;
}

// The brace that closes the block at `open`, if nothing within matters to ctags; else 0.
size_t Outline::end_of_empty_block(size_t open) {
  if (open < progress_.keep_until) return 0;
  if (!opens_body_or_initialiser(std::string_view(out_).substr(progress_.statement))) return 0;
  static const text::PairSet stops = [] {
    text::PairSet set;
    for (const char* stop : {"{", "}", "#"}) set.add(stop);
    return set;
  }();
  static const text::PairFinder find_stop = text::fastest_pair_finder();

  const std::string_view code = code_;
  size_t at = open;
  for (size_t depth = 1; depth > 0;) {
    const size_t brace = at;
    at = find_stop(stops, code, at + 1);
    progress_.keep_until = at;
    if (at == code.size() || code[at] == '#') return 0;
    depth += code[at] == '{' ? 1 : -1;
    if (code[at] == '}') continue;
    const std::string_view since = code.substr(brace + 1, at - brace - 1);
    if (may_open_type(since.substr(since.rfind(';') + 1))) return 0;
  }
  const std::string_view block = code.substr(open, at - open);
  return holds(block, "typedef") || holds(block, "using ") ? 0 : at;
}

size_t Outline::read_directive(size_t hash) {
  const size_t end = end_of_directive(code_, hash);
  const std::string_view code = std::string_view(code_).substr(0, end);
  size_t at = hash + 1;
  const std::string_view name = take_name(code, at);
  if (name == "define") {
    if (progress_.disabled == 0) read_macro(at, end);
    return end;
  }

  // ctags chooses among the branches by their first character alone.
  std::string_view kept;
  if (name.starts_with("if")) {
    const size_t first = code.find_first_not_of(" \t", at);
    const bool zero = first != std::string_view::npos && code[first] == '0';
    if (zero || progress_.disabled > 0) ++progress_.disabled;
    kept = zero ? "#if 0" : "#if 1";
  } else if (name == "else" || name == "elif") {
    if (progress_.disabled == 1) progress_.disabled = 0;
    kept = name == "else" ? "#else" : "#elif 1";
  } else if (name == "endif") {
    if (progress_.disabled > 0) --progress_.disabled;
    kept = "#endif";
  } else if (name == "pragma" && take_name(code, at) == "weak" && progress_.disabled == 0) {
    read_macro(at, end);
  }
  if (!kept.empty()) {
    start_line(hash);
    out_ += kept;
  }
  return end;
}

void Outline::read_macro(size_t at, size_t end) {
  Definition macro{.name = take_name(std::string_view(code_).substr(0, end), at), .kind = "macro"};
  if (macro.name.empty() || text::is_digit(macro.name[0])) return;
  macro.line = line_at(at);
  macro.last_line = line_at(std::min(end, code_.size() - 1));
  if (at < end && code_[at] == '(') {
    // The parameters are closed up in place.
    size_t size = 0;
    for (size_t from = at; from < end && (size == 0 || code_[at + size - 1] != ')'); ++from) {
      if (!text::is_white_space(code_[from]) && code_[from] != '\\') code_[at + size++] = code_[from];
    }
    macro.signature = std::string_view(code_).substr(at, size);
  }
  macros_.push_back(macro);
}

// Offsets must not go back.
uint32_t Outline::line_at(size_t at) {
  progress_.line += regex::count_line_feeds(text_.substr(progress_.counted, at - progress_.counted));
  progress_.counted = at;
  return progress_.line;
}

void Outline::start_line(size_t at) {
  if (!lines_.empty()) out_ += '\n';
  lines_.push_back(line_at(at));
}

}  // namespace lode::symbols
