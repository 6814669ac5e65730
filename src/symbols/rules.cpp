#include "symbols/rules.h"

#include <fmt/core.h>

#include <algorithm>

namespace lode::symbols {
namespace {

// A line defines a name if it holds indentation, any of the language's modifiers, `before`, the name, and
// `after`. The first rule that fits decides. All are POSIX extended regexes; see Regex. ctags can refer
// only to the first nine groups, so at most eight may precede the name.
struct Rule {
  std::string_view kind;
  std::string_view before;
  std::string_view after;
  std::string_view name = "[A-Za-z_\x80-\xFF][A-Za-z0-9_$\x80-\xFF]*";
};

struct Parser {
  std::string_view name;
  std::string_view modifiers;
  std::vector<Rule> rules;
  std::string_view flags;
};

// Layout tells values and functions from the kinds that hold members by these names.
std::vector<Parser> parsers() {
  constexpr std::string_view kTablegenName = "[0-9]*[A-Za-z_][A-Za-z0-9_]*";
  constexpr std::string_view kMlirName = "[A-Za-z_][A-Za-z0-9_$.]*";
  constexpr std::string_view kHclName = "[A-Za-z_][A-Za-z0-9_-]*";
  return {
      {"LodeTableGen",
       "let [^{]* in",
       {{"class", "class ", "", kTablegenName},
        {"multiclass", "multiclass ", "", kTablegenName},
        {"record", "defm? ", "", kTablegenName},
        {"variable", "(defvar|defset [^=]*) ", " ?="},
        {"typedef", "deftype "},
        {"field", "(field )?(bit|int|string|code|dag|bits<[^>]*>|list<.*>|[A-Z][A-Za-z0-9_]*) ", " ?(=|;)"}}},
      {"LodeMLIR",
       "",
       {{"function", R"(([a-z_.]+\.)?func ([a-z_]+ )*@"?)", "", kMlirName},
        {"module", R"(([a-z_.]+\.)?module ([a-z_]+ )*@"?)", "", kMlirName},
        {"global", R"([a-z_.]+\.global ([^@]* )?@"?)", "", kMlirName},
        {"alias", "[#!]", " ?=", kMlirName}}},
      {"LodeSwift",
       R"(@[A-Za-z_.]+(\([^)]*\))?|(public|private|fileprivate|internal|package|open|nonisolated|unowned))"
       R"((\([a-z]+\))?|static|class|final|override|required|convenience|mutating|nonmutating|lazy|weak|)"
       "dynamic|indirect|optional|prefix|postfix|infix|distributed|consuming|borrowing",
       {{"function", "func `?"},
        {"variable", "var `?"},
        {"constant", "let `?"},
        {"method", "", "[?!]? ?[(<{]", "init|deinit|subscript"},
        {"class", "(class|actor) "},
        {"struct", "struct "},
        {"enum", "enum "},
        {"protocol", "protocol "},
        {"extension", R"(extension ([A-Za-z0-9_]+\.)*)"},
        {"typealias", "(typealias|associatedtype) "},
        {"macro", "macro "},
        {"enumerator", "case `?"}}},
      {"LodeScala",
       R"(@[A-Za-z_.]+(\([^)]*\))?|(private|protected)(\[[^]]*\])?|abstract|final|sealed|implicit|lazy|)"
       "override|case|inline|transparent|opaque|open|infix",
       {{"method", "def `?"},
        {"constant", "val `?"},
        {"variable", "var `?"},
        {"class", "class "},
        {"object", "(package )?object "},
        {"trait", "trait "},
        {"enum", "enum "},
        {"type", "type "},
        {"given", "given ", R"((\[.*\])?(\(.*\))? ?:)"},
        {"enumerator", "case ", R"(( extends .*|(\(.*:.*\))?|,[^=]*)$)"},
        {"package", R"(package ([A-Za-z0-9_]+\.)*)"}}},
      // ctags has a parser for Kotlin, but it reads little more than 100 KB a second.
      {"LodeKotlin",
       R"(@[A-Za-z_.:]+(\([^)]*\))?|public|private|protected|internal|open|abstract|final|sealed|data|enum|)"
       "annotation|inner|value|companion|override|lateinit|const|suspend|inline|infix|operator|tailrec|"
       "external|expect|actual",
       {{"interface", "(fun )?interface "},
        {"method", R"(fun (<[^=]*> ?)?([^=(]*\.|\(.*\)\.)?)", R"( ?\()"},
        {"method", "fun `", "`", "[^`]+"},
        {"constant", R"(val (<[^=]*> ?)?([^=:( ]*\.)?`?)"},
        {"variable", R"(var (<[^=]*> ?)?([^=:( ]*\.)?`?)"},
        {"class", "class "},
        {"object", "object "},
        {"object", "", R"( object ?[{:])", "companion"},
        {"typealias", "typealias "},
        {"package", R"(package ([A-Za-z0-9_]+\.)*)"},
        {"enumerator", "", R"((\(.*\))?[,;]$)", "[A-Z][A-Z0-9_]*"}}},
      {"LodeZig",
       R"(pub|export|extern( "[^"]*")?|inline|noinline|threadlocal|comptime)",
       {{"function", "fn "},
        {"struct", "const ", " ?= ?((extern|packed) )?(struct|opaque) ?[({]"},
        {"union", "const ", " ?= ?((extern|packed) )?union ?[({]"},
        {"enum", "const ", " ?= ?(enum|error) ?[({]"},
        {"constant", "const "},
        {"variable", "var "},
        {"field", "", ": .*,$"},
        {"enumerator", "", "( = .*)?,$"}}},
      {"LodeDart",
       "@[A-Za-z_.]+|abstract|base|interface|sealed|static|external|late|covariant|final|const|mixin",
       {{"class", "class "},
        {"mixin", "mixin "},
        {"enum", "enum "},
        {"extension", "extension (type )?"},
        {"typedef", "typedef ", "(<.*>)? ?="},
        {"function", R"((void|int|double|bool|num|dynamic|_?[A-Z][A-Za-z0-9_]*(<.*>)?)\?? (set )?)",
         R"((<[^(]*>)?\()"},
        {"function", "([^ =(]+ )?get "},
        {"variable", R"((var|final|const|int|double|bool|num|dynamic|_?[A-Z][A-Za-z0-9_]*(<.*>)?)\?? )",
         " ?[=;]"}}},
      {"LodeGroovy",
       R"(@[A-Za-z_.]+(\([^)]*\))?|public|private|protected|static|final|abstract|synchronized)",
       {{"class", "class "},
        {"interface", "(@?interface|trait) "},
        {"enum", "enum "},
        {"method", R"((def|void|int|long|double|boolean|[A-Z][A-Za-z0-9_]*(<.*>)?)(\[\])? )", R"( ?\()"},
        {"variable", R"((def|int|long|double|boolean|[A-Z][A-Za-z0-9_]*(<.*>)?)(\[\])? )", "( ?[=;]|$)"}}},
      {"LodeBasic",
       "public|private|protected|friend|global|shared|static|partial|overloads|overrides|overridable|"
       "mustoverride|mustinherit|notinheritable|notoverridable|readonly|writeonly|shadows|default|async|"
       "iterator|declare|ptrsafe|delegate|withevents",
       {{"function", "(sub|function|property( (get|let|set))?|event) "},
        {"class", "(class|interface) "},
        {"struct", "(structure|type) "},
        {"enum", "enum "},
        {"module", "(module|namespace) "},
        {"constant", "const "},
        {"variable", "(dim|public|private|protected|friend|global|shared|readonly|withevents) ",
         R"((\(.*\))? as )"}},
       "{icase}"},
      {"LodeHCL",
       "",
       {{"resource", R"((resource|data) "?[^ "]+"? "?)", R"("? ?\{)", kHclName},
        {"input", R"(variable "?)", R"("? ?\{)", kHclName},
        {"output", R"(output "?)", R"("? ?\{)", kHclName},
        {"block", R"([a-z_]+ ")", R"(" ?\{)", kHclName},
        {"block", "", R"( ?\{)", "locals"},
        {"field", "", " ?=", kHclName}}},
  };
}

// A pattern as ctags takes it.
struct Regex {
  // Outside brackets, " " is one blank or more, and " ?" any number.
  explicit Regex(std::string_view pattern) {
    bool in_class = false;
    for (size_t i = 0; i < pattern.size(); ++i) {
      const char c = pattern[i];
      const bool escaped = text.ends_with('\\');
      if (!escaped && (c == '[' || c == ']')) in_class = c == '[';
      if (!escaped && !in_class && c == '(') ++groups;
      if (c != ' ' || in_class) {
        text += c;
      } else if (pattern.substr(i).starts_with(" ?")) {
        text += "[ \t]*";
        ++i;
      } else {
        text += "[ \t]+";
      }
    }
  }

  std::string text;
  size_t groups = 0;
};

}  // namespace

void append_rules(std::vector<std::string>& arguments) {
  for (const Parser& parser : parsers()) {
    arguments.push_back(fmt::format("--langdef={}", parser.name));
    const std::string start = parser.modifiers.empty() ? "^ ?" : fmt::format("^ ?(({}) )*", parser.modifiers);
    std::vector<std::string_view> kinds;
    for (const Rule& rule : parser.rules) {
      const auto letter = static_cast<char>('a' + (std::ranges::find(kinds, rule.kind) - kinds.begin()));
      if (letter == static_cast<char>('a' + kinds.size())) {
        kinds.push_back(rule.kind);
        arguments.push_back(fmt::format("--kinddef-{0}={1},{2},{2}", parser.name, letter, rule.kind));
      }
      const Regex before(start + std::string(rule.before));
      arguments.push_back(fmt::format(R"(--regex-{}=/{}({}){}/\{}/{}/{{exclusive}}{})", parser.name,
                                      before.text, rule.name, Regex(rule.after).text, before.groups + 1,
                                      letter, parser.flags));
    }
  }
}

}  // namespace lode::symbols
