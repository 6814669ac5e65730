// The forms that languages are made of: kinds of comment and string, and what may stand inside them.
// A form opens with fixed bytes, if its guard agrees, and until it ends only its inner forms can open.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "text/lexer.h"
#include "text/words.h"

namespace lode::text {

// clang-format off
enum class FormId : uint8_t {
  None, Root,
  // Comments to the end of the line.
  Slashes, SplicedSlashes, WordSlashes, Hash, SplicedHash, WordHash, YamlHash, LineHash, TclHash, AsmHash,
  AsmAt, AsmSemicolon, Dashes, HaskellDashes, Semicolon, LineSemicolon, Percent, Bang, Apostrophe, Rem,
  FortranColumn, CobolColumn, CobolInline, TroffComment,
  // Comments with an end.
  SlashStar, NestedSlashStar, SlashPlus, ParenStar, OcamlComment, BraceComment, BraceDash, HashBar,
  HashEquals, AngleHash, XmlComment, LuaComment, CmakeComment, Pod, RubyBlock,
  // Strings.
  Double, Single, LongDouble, LongSingle, BareDouble, BareSingle, LongBareDouble, LongBareSingle, Backticks,
  TripleDouble, TripleSingle, BareTriple, CString, CChar, Char, UnprimedChar, Include, CxxRaw, RustRaw,
  RustString, SwiftRaw, SwiftString, SwiftTriple, Verbatim, CsharpRaw, CsharpFormat, PythonDouble,
  PythonSingle, PythonTripleDouble, PythonTripleSingle, FormatDouble, FormatSingle, FormatTripleDouble,
  FormatTripleSingle, DollarDouble, DollarSingle, DollarTriple, ScalaFormat, ScalaTriple, Template, Regex,
  LuaString, CmakeBracket, CmakeString, OcamlQuoted, ZigLines, TablegenCode, EiffelVerbatim, EiffelString,
  EiffelChar, ShellDouble, ShellAnsi, MakeDouble, MakeSingle, WordDouble, WordSingle, YamlDouble, YamlSingle,
  SigilDouble, PerlSingle, RubyDouble, RubyBackticks, RubyRegex, RubyArgumentRegex, RubyPercent,
  RubyArgumentPercent, PerlRegex, PerlQuote, PerlSecondPart, PerlDelimited, PowershellDouble, PowershellHere,
  HclString, TclString, CssUrl, LispChar, ElispChar, ErlangChar, RubyChar,
  // Here-documents.
  ShellHere, ScriptHere, PerlHere, PhpHere, HclHere, QuotedHere,
  // Parts of strings.
  Escape, FormatEscape, BacktickEscape, PercentEscape, TwoQuotes, TwoApostrophes, ExtraQuote, TwoBraces,
  TwoDollars, DollarName, DollarBrace, DollarParen, HashBrace, EscapeParen, BacktickCommand, Field,
  FieldFormat, MakeVariable,
  // Code that changes what may open.
  Braces, Parens, Brackets, CodeEscape, CodeBacktick, QuotedName, QuotedColumn, Arithmetic, ShellParameter,
  HereString, PunctuationVariable, PunctuationGlob, DefinedOr, OperatorSymbol,
  Attribute, DataSection, Page, PhpCode, PhpSlashes, PhpEnd, XmlTag,
  XmlDouble, XmlSingle, Cdata, Fence, JsxElement, JsxChild, JsxText, JsxEndTag, TypeArguments,
  Count,
};
// clang-format on

// In order of precedence; the unused places are None.
using FormList = std::array<FormId, 16>;

enum class Ends : uint8_t {
  AtOnce,     // the opening is all of it
  WithLine,   // at `close`, or at the end of the line if that comes first
  AtClose,    // at `close`, however far off
  AtOwnLine,  // its body starts on the next line, and runs to a line that holds `close`
};

enum FormFlag : uint8_t {
  kHostsCode = 1,    // the language's own forms can open inside it
  kReplaces = 2,     // it ends the form in which it opens
  kNeedsPrefix = 4,  // one of `prefixes` must precede it
  kNeedsValue = 8,   // it opens only where an operand is due, as a regex does and a division does not
  kAnyClose = 16,    // the guard may choose any byte to close it
};

// For a form that ends AtOwnLine.
enum BlockFlag : uint8_t {
  kIndented = 1,    // blanks may precede `close`
  kMayGoOn = 2,     // code may follow it
  kStartsHere = 4,  // the body does not wait for the next line
};

// A form about to open. A guard may move its bounds and choose how it closes.
struct Opening {
  char byte(size_t offset) const { return offset < text.size() ? text[offset] : '\n'; }
  char before() const { return begin > 0 ? text[begin - 1] : '\n'; }
  char next() const { return byte(end); }
  std::string_view rest() const { return text.substr(end); }

  size_t skip_blanks_back(size_t offset) const {
    while (offset > 0 && words::is_blank(text[offset - 1])) --offset;
    return offset;
  }
  char before_blanks() const {
    const size_t offset = skip_blanks_back(begin);
    return offset > 0 ? text[offset - 1] : '\n';
  }
  void skip_blanks() {
    while (words::is_blank(next())) ++end;
  }
  std::string_view take_name() {
    const size_t start = end;
    while (words::is_name_part(next())) ++end;
    return text.substr(start, end - start);
  }

  std::string_view text;  // whole lines, of which a guard may read only its own
  size_t begin;
  size_t end;
  size_t floor;  // `begin` may move back this far
  FormId form;
  FormId then = FormId::None;  // takes over when the form closes
  uint8_t block = 0;           // BlockFlags
  char bracket = 0;
  std::string close;
};

using Guard = bool (*)(Opening&);

struct Form {
  FormId id;
  Region region;
  Ends ends;
  std::string_view open;
  std::string_view close;  // if the guard chooses it: how it starts, as far as that is known
  std::array<FormId, 7> inner{};
  Guard guard = nullptr;
  uint8_t flags = 0;
  std::string_view prefixes;  // words that belong to it when they touch `open`
  std::string_view hints;     // if set, the starts to look for in place of `open`
};

std::span<const Form> forms();

// A form, prepared for one language.
struct Mode {
  PairSet stops;  // where something may open or close
  const Form* form = nullptr;
  std::vector<const Form*> inner;
};

}  // namespace lode::text
