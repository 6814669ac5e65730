// What fixed bytes cannot say about where a form opens and how it closes. See Opening.
#pragma once

#include "text/lexer_forms.h"

namespace lode::text::guards {

bool first_on_line(Opening& o);
bool after_blank(Opening& o);
bool stands_alone(Opening& o);
bool not_after_word(Opening& o);
bool after_equals(Opening& o);
bool ends_line(Opening& o);
bool before_letter(Opening& o);
bool before_three_quotes(Opening& o);
bool starts_after(Opening& o);
bool consume_nothing(Opening& o);
bool one_more(Opening& o);
bool one_character(Opening& o);
bool character(Opening& o);
bool unprimed_character(Opening& o);
bool c_character(Opening& o);
bool include_target(Opening& o);
bool cxx_raw(Opening& o);
bool rust_raw(Opening& o);
bool swift_raw(Opening& o);
bool verbatim(Opening& o);
bool quote_run(Opening& o);
bool ocaml_quoted(Opening& o);
bool assembly_hash(Opening& o);
bool haskell_dashes(Opening& o);
bool basic_remark(Opening& o);
bool fortran_column(Opening& o);
bool cobol_column(Opening& o);
bool css_url(Opening& o);

bool starts_shell_word(Opening& o);
bool starts_command(Opening& o);
bool starts_yaml_scalar(Opening& o);
bool starts_argument(Opening& o);
bool arithmetic(Opening& o);
bool variable(Opening& o);
bool punctuation_variable(Opening& o);
bool operator_symbol(Opening& o);
bool quoted_punctuation(Opening& o);
bool format_escape(Opening& o);
bool field_format(Opening& o);
bool regex_literal(Opening& o);
bool jsx_element(Opening& o);
bool long_bracket(Opening& o);
bool cmake_bracket(Opening& o);
bool delimiter(Opening& o);
bool perl_quote(Opening& o);
bool perl_apostrophe(Opening& o);
bool ruby_percent(Opening& o);
bool ruby_argument_percent(Opening& o);
bool pod(Opening& o);
bool ruby_block(Opening& o);
bool powershell_here(Opening& o);
bool data_section(Opening& o);
bool shell_here(Opening& o);
bool script_here(Opening& o);
bool perl_here(Opening& o);
bool php_here(Opening& o);

}  // namespace lode::text::guards
