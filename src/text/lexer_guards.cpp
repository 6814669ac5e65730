// Guards on where a form stands, and those of compiled languages.

#include "text/lexer_guards.h"

#include "text/words.h"

namespace lode::text::guards {

using namespace words;

namespace {

// The offset after the character or escape at `at`.
size_t skip_character(const Opening& o, size_t at) {
  if (o.byte(at) == '\\') ++at;
  if (is_line_end(o.byte(at))) return at;
  for (++at; is_continuation(o.byte(at));) ++at;
  return at;
}

// Takes in the #s before the quote, which must also follow the closing `quotes`.
size_t take_hashes(Opening& o, std::string_view quotes) {
  const size_t quote = o.begin;
  while (o.begin > o.floor && o.before() == '#') --o.begin;
  if (o.begin < quote || o.before() == 'r') o.close = std::string(quotes).append(quote - o.begin, '#');
  return quote - o.begin;
}

}  // namespace

bool first_on_line(Opening& o) { return o.before_blanks() == '\n'; }
bool after_blank(Opening& o) { return is_space(o.before()); }
bool stands_alone(Opening& o) { return after_blank(o) && is_space(o.next()); }
bool not_after_word(Opening& o) { return !is_name_part(o.before()); }
bool after_equals(Opening& o) { return o.before_blanks() == '='; }
bool ends_line(Opening& o) { return is_line_end(o.next()); }
bool before_letter(Opening& o) { return is_letter(o.next()); }
bool before_three_quotes(Opening& o) { return o.rest().starts_with(R"(""")"); }

bool starts_after(Opening& o) {
  o.begin = o.end;
  return true;
}

bool consume_nothing(Opening& o) {
  o.end = o.begin;
  return true;
}

bool one_more(Opening& o) {
  o.end = std::min(o.text.size(), o.end + (o.rest().starts_with("\r\n") ? 2 : 1));
  return true;
}

bool one_character(Opening& o) {
  o.end = skip_character(o, o.end);
  return true;
}

// 'x', '\n' or '\u{1F600}'; not a lifetime, a type variable or a prime.
bool character(Opening& o) {
  size_t at = skip_character(o, o.end);
  if (o.next() == '\\') {
    while (at < o.end + 12 && (is_name_part(o.byte(at)) || is_any_of(o.byte(at), "{}"))) ++at;
  }
  o.end = at + 1;
  return o.byte(at) == '\'';
}

// The prime in x' is part of the name.
bool unprimed_character(Opening& o) { return not_after_word(o) && o.before() != '\'' && character(o); }

// Also 'abcd'; not the separator in 1'000, nor the apostrophe in "#error don't".
bool c_character(Opening& o) {
  if (const std::string_view name = name_before(o.text, o.begin); !name.empty()) {
    const size_t start = o.begin - name.size();
    return !is_digit(name[0]) && (start == 0 || o.text[start - 1] != '\'') && character(o);
  }
  for (size_t at = o.end; at < o.end + 18 && !is_line_end(o.byte(at)); at = skip_character(o, at)) {
    if (o.byte(at) == '\'') {
      o.end = at + 1;
      return true;
    }
  }
  return false;
}

bool include_target(Opening& o) {
  const size_t end = o.skip_blanks_back(o.begin);
  if (end == 0 || !is_any_of(o.text[end - 1], "et")) return false;
  const std::string_view name = name_before(o.text, end);
  if (name != "include" && name != "import" && name != "include_next") return false;
  const size_t hash = o.skip_blanks_back(end - name.size());
  return hash > 0 && o.text[hash - 1] == '#';
}

// R"tag( … )tag"
bool cxx_raw(Opening& o) {
  const size_t size = o.rest().substr(0, 17).find_first_of("( )\\\t\r\n");
  if (size == std::string_view::npos || o.rest()[size] != '(') return false;
  o.close = ')' + std::string(o.rest().substr(0, size)) + '"';
  o.end += size + 1;
  return true;
}

// r#" … "#
bool rust_raw(Opening& o) {
  take_hashes(o, "\"");
  const std::string_view prefix = name_before(o.text, o.begin, o.floor);
  o.begin -= prefix.size();
  return contains("r br cr", prefix);
}

// #" … "# and #""" … """#
bool swift_raw(Opening& o) {
  const bool triple = o.rest().starts_with(R"("")") && is_line_end(o.byte(o.end + 2));
  return take_hashes(o, triple ? R"(""")" : "\"") > 0;
}

// @" and @$"
bool verbatim(Opening& o) {
  if (o.next() == '$') ++o.end;
  return o.byte(o.end++) == '"';
}

// Three or more quotes, closed by as many. The limit keeps the search for them linear.
bool quote_run(Opening& o) {
  if (o.before() == '$' && o.begin > o.floor) --o.begin;
  for (o.close = R"(""")"; o.next() == '"' && o.close.size() < 32; ++o.end) o.close += '"';
  return true;
}

// {tag| … |tag}
bool ocaml_quoted(Opening& o) {
  const std::string_view tag = o.take_name();
  o.close = '|' + std::string(tag) + '}';
  return o.byte(o.end++) == '|';
}

// "# text" is a comment; "#define", "# define" and the immediate "#4" are not.
bool assembly_hash(Opening& o) {
  constexpr std::string_view kDirectives =
      "define elif else endif error if ifdef ifndef include undef warning";
  if (!after_blank(o) || (!is_space(o.next()) && o.next() != '#')) return false;
  if (!first_on_line(o)) return o.next() != '#' && o.before_blanks() != ',';
  o.skip_blanks();
  return !contains(kDirectives, o.take_name());
}

// "-->" is an operator.
bool haskell_dashes(Opening& o) {
  constexpr std::string_view kSymbols = "!#$%&*+./<=>?@\\^|~:";
  if (o.before() == '-' || is_any_of(o.before(), kSymbols)) return false;
  while (o.next() == '-') ++o.end;
  return !is_any_of(o.next(), kSymbols);
}

bool basic_remark(Opening& o) {
  return contains("REM Rem rem", o.rest().substr(0, 3)) && is_space(o.byte(o.end + 3)) && first_on_line(o);
}

bool fortran_column(Opening& o) { return o.before() == '\n' && is_any_of(o.next(), "Cc*"); }

// An asterisk in the seventh column.
bool cobol_column(Opening& o) {
  if (o.begin < 6 || (o.begin > 6 && o.text[o.begin - 7] != '\n')) return false;
  return !is_any_of('\n', o.text.substr(o.begin - 6, 6));
}

// url(http://…) holds no comment.
bool css_url(Opening& o) { return name_before(o.text, o.begin) == "url" && !is_any_of(o.next(), "\"'"); }

}  // namespace lode::text::guards
