// The guards of scripting languages.

#include "text/lexer_guards.h"
#include "text/words.h"

namespace lode::text::guards {

using namespace words;

namespace {

// Reads the tag of a here-document: a name, or anything in quotes, which turn expansion off.
bool take_tag(Opening& o) {
  const char quote = o.next();
  if (!is_any_of(quote, "'\"`")) {
    o.close = o.take_name();
    return !o.close.empty() && !is_digit(o.close[0]);
  }
  const size_t size = o.rest().substr(0, 80).find_first_of(std::string{quote, '\n'}, 1);
  if (size == std::string_view::npos || o.rest()[size] != quote) return false;
  o.close = o.rest().substr(1, size - 1);
  o.end += size + 1;
  o.form = FormId::QuotedHere;
  return !o.close.empty();
}

// A block that starts on this line, and ends with the one that starts with `close`.
bool starts_block(Opening& o, std::string_view close) {
  o.close = close;
  o.block = kStartsHere | kMayGoOn;
  return true;
}

}  // namespace

bool starts_shell_word(Opening& o) { return is_space(o.before()) || o.before() == ';'; }
bool starts_command(Opening& o) { return is_any_of(o.before_blanks(), "\n;"); }

// Also after an &anchor or a !tag.
bool starts_yaml_scalar(Opening& o) {
  if (is_any_of(o.before_blanks(), "\n:-[{,?")) return true;
  const size_t end = o.skip_blanks_back(o.begin);
  const size_t start = end - name_before(o.text, end).size();
  return end < o.begin && start < end && start > 0 && is_any_of(o.text[start - 1], "&!");
}

// As in `split /,/`: a blank before it and none after. Or it starts a statement.
bool starts_argument(Opening& o) {
  if (is_space(o.next()) || o.next() == '=') return false;
  const std::string_view name = name_before(o.text, o.skip_blanks_back(o.begin));
  return first_on_line(o) || (is_blank(o.before()) && !name.empty() && name != "def");
}

// `((` before a command is two subshells.
bool arithmetic(Opening& o) { return o.before() != '('; }

// $name, ${name} or the start of ${name:-default}.
bool variable(Opening& o) {
  const bool braced = o.next() == '{';
  if (braced) o.end += is_any_of(o.byte(o.end + 1), "#!") ? 2 : 1;
  if (!is_name_start(o.next())) return false;
  o.take_name();
  if (braced && o.next() == '}') ++o.end;
  return true;
}

// $" and $# open nothing.
bool punctuation_variable(Opening& o) { return is_any_of(o.byte(o.end++), "\"'`#/$"); }

// :/ and :% name methods.
bool operator_symbol(Opening& o) { return not_after_word(o) && is_any_of(o.byte(o.end++), "/%`"); }

// ?" and ?\; are characters.
bool quoted_punctuation(Opening& o) {
  return not_after_word(o) && is_any_of(o.next(), "\\\"'`#;/") && one_character(o);
}

// A backslash does not hide a brace, but \N{DASH} is no field.
bool format_escape(Opening& o) {
  if (o.rest().starts_with("N{") && is_upper(o.byte(o.end + 2)))
    ++o.end;
  else if (o.next() == '{')
    return true;
  return one_more(o);
}

// The ":>8" or "!r" that ends a field's expression.
bool field_format(Opening& o) {
  const char mark = o.byte(o.end++);
  return mark == ':' || (mark == '!' && is_any_of(o.next(), "rsa") && is_any_of(o.byte(o.end + 1), ":}"));
}

// One that is not closed runs to the end of its line, so no byte is read twice.
bool regex_literal(Opening& o) {
  if (o.before() == '<' || o.next() == '>') {
    if (o.before() != '(' && o.before() != ' ') return false;  // markup that was not recognised
  }
  for (bool in_class = false; !is_line_end(o.next());) {
    const char c = o.text[o.end++];
    if (c == '\\' && !is_line_end(o.next())) ++o.end;
    if (c == '[' || c == ']') in_class = c == '[';
    if (c == '/' && !in_class) break;
  }
  o.take_name();
  return true;
}

// <div> or <>, but not the type parameters <T,>, <T extends U>, <T = U> and <T>(x: T).
bool jsx_element(Opening& o) {
  if (o.before() == '<') return false;
  if (o.next() == '>') return true;
  Opening ahead = o;
  const std::string_view name = ahead.take_name();
  if (name.empty() || is_digit(name[0]) || name == "const") return false;
  const bool parameter = is_upper(name[0]) && (name.size() == 1 || is_upper(name[1]));
  if (parameter && ahead.rest().starts_with(">(")) return false;
  ahead.skip_blanks();
  return !is_any_of(ahead.next(), ",=") && !ahead.rest().starts_with(": ") &&
         !ahead.rest().starts_with("extends ");
}

// [==[ … ]==]
bool long_bracket(Opening& o) {
  for (o.close = "]"; o.next() == '='; ++o.end) o.close += '=';
  o.close += ']';
  return o.byte(o.end++) == '[';
}

bool cmake_bracket(Opening& o) { return (after_blank(o) || o.before() == '(') && long_bracket(o); }

// Any punctuation, closed by itself or by its mirror image.
bool delimiter(Opening& o) {
  const char open = o.next();
  if (is_space(open) || is_name_part(open)) return false;
  const size_t kind = std::string_view("([{<").find(open);
  o.bracket = kind == std::string_view::npos ? '\0' : open;
  o.close = o.bracket != 0 ? ")]}>"[kind] : open;
  ++o.end;
  return true;
}

// q(…), m/…/, s{…}{…} and their like, but not $s, {y}, -s or s => 1.
bool perl_quote(Opening& o) {
  if (o.begin == o.floor && !is_space(o.before())) return false;  // a regex's flags
  if (is_name_part(o.before()) || is_any_of(o.before(), "$@%*#>-\\'")) return false;
  const bool doubled = o.begin >= 2 && o.text[o.begin - 2] == o.before();
  if (o.before() == (doubled ? ':' : '&')) return false;  // A::s and &s are names
  const std::string_view name = o.take_name();
  if (!contains("q qq qw qr qx m s y tr", name)) return false;
  if (name_before(o.text, o.skip_blanks_back(o.begin)) == "sub") return false;
  const bool spaced = is_blank(o.next());
  o.skip_blanks();
  if (o.rest().starts_with("=>") || is_any_of(o.next(), spaced ? "#=,;)}." : ")}") || !delimiter(o))
    return false;
  if (contains("s y tr", name)) o.then = o.bracket != 0 ? FormId::PerlSecondPart : o.form;
  return true;
}

// Not the old package separator, as in &main'run.
bool perl_apostrophe(Opening& o) {
  const std::string_view name = name_before(o.text, o.begin);
  return name.empty() || !is_letter(o.next()) || contains("eq ne print return and or if x", name);
}

// %w(…), %q{…}, %(…)
bool ruby_percent(Opening& o) {
  if (is_any_of(o.next(), "qQwWiIrsx")) ++o.end;
  return o.next() != '=' && delimiter(o);
}

bool ruby_argument_percent(Opening& o) { return starts_argument(o) && ruby_percent(o); }

bool pod(Opening& o) {
  return o.before() == '\n' && is_letter(o.next()) && o.take_name() != "cut" && starts_block(o, "=cut");
}

bool ruby_block(Opening& o) { return o.before() == '\n' && starts_block(o, "=end"); }

// @" and @' at the end of a line.
bool powershell_here(Opening& o) {
  const char quote = o.byte(o.end++);
  if (!is_any_of(quote, "\"'")) return false;
  o.skip_blanks();
  return is_line_end(o.next()) && starts_block(o, std::string{quote, '@'});
}

bool data_section(Opening& o) { return o.before() == '\n' && contains("END__ DATA__", o.take_name()); }

// <<EOF, <<-EOF, << 'EOF', <<\EOF, <<END-OF-TEXT, <<!
bool shell_here(Opening& o) {
  if (o.next() == '-') o.block = kIndented, ++o.end;
  o.skip_blanks();
  if (o.next() == '\\') o.form = FormId::QuotedHere, ++o.end;
  if (is_any_of(o.next(), "'\"")) return take_tag(o);
  while (!is_space(o.next()) && !is_any_of(o.next(), ";&|<>()`'\"")) o.close += o.text[o.end++];
  return !o.close.empty() && !is_digit(o.close[0]) && !is_any_of(o.close[0], "=$");
}

// <<EOF, <<~EOF, <<-'EOF', but not the shifts 1<<BITS and list <<item.
bool script_here(Opening& o) {
  const bool marked = is_any_of(o.next(), "-~");
  if (marked) o.block = kIndented, ++o.end;
  if (!marked && (is_digit(o.before()) || is_any_of(o.before(), ")]"))) return false;
  if (name_before(o.text, o.skip_blanks_back(o.begin)) == "class") return false;
  return take_tag(o) && (marked || o.form == FormId::QuotedHere || is_upper(o.close[0]) ||
                         o.close[0] == '_' || is_any_of(o.next(), ";,)"));
}

// Perl also allows << "EOF".
bool perl_here(Opening& o) {
  if (is_blank(o.next()) && is_any_of(o.byte(o.end + 1), "'\"")) ++o.end;
  return script_here(o);
}

bool php_here(Opening& o) {
  o.block = kIndented | kMayGoOn;
  o.skip_blanks();
  return take_tag(o);
}

}  // namespace lode::text::guards
