#include <fmt/core.h>

#include "cli/help.h"

namespace lode::cli {
namespace {

constexpr std::string_view kManualOpening = R"(.SH NAME
lode \- search and cross-reference source code
.SH SYNOPSIS
.B lode
.I COMMAND
.RI [ ARGUMENTS ]
.SH DESCRIPTION
.B lode
finds words, definitions, references and regexes in a tree of source code, and serves the tree to a browser.
It takes OpenGrok's queries and ripgrep's flags, and reads LLVM IR as a compiler does.
.PP
The root is the nearest folder, from the current one up, that is indexed or is a git work tree.
The first search in a work tree indexes it; elsewhere, the files are read directly.
A search sees every change that was finished before it started.
The tree is never written to.
.SH COMMANDS
)";

constexpr std::string_view kManualClosing = R"(.SH QUERIES
A file matches if it holds every term, and the lines shown are those that hold one.
A word is whole, and ignores case.
.TP
.B \(dqa b\(dq
A phrase, whatever its spacing.
.TP
.BR "a OR b" ", " \-a ", " (a)
Either; not; a group.
.TP
.BR foo* ", " foo\(ti ", " /[mb]an/
A word by wildcard, within two edits, or by regex.
.TP
.BR defs:name ", " refs:name
Where a name is defined; where code uses it.
.TP
.BR path:*.c ", " type:rust
Files by their path or language.
.TP
.BR "text:\(dq1 << 31\(dq" ", " re:/regex/ ", " ir:\(dqpattern\(dq
Exact bytes; a regex; a shape in LLVM IR.
.TP
.BR hist:word ", " project:name ", " branch:name
Files by their commit messages, project or branch.
.TP
.BR case:yes ", " in:comment ", " kind:function
Heed case; only in comments (or code, or string); only such definitions.
.SH EXIT STATUS
0 if something matched, 1 if nothing did, and 2 after an error.
.SH ENVIRONMENT
.TP
.B LODE_INDEX
The folder to keep indexes in.
.TP
.B LODE_CTAGS
The Universal Ctags program, which finds definitions.
.TP
.B NO_COLOR
Turns colour off.
.SH FILES
.TP
.I ~/.cache/lode
The indexes, one for each root. Moves with
.BR XDG_CACHE_HOME .
.TP
.I ~/.config/lode/config.toml
The settings, which are optional. Moves with
.BR XDG_CONFIG_HOME .
.SH EXAMPLES
.TP
.B lode search defs:task_struct
Where a name is defined.
.TP
.B lode search \(aqrefs:kmalloc \(dqout of memory\(dq \-path:test\(aq
Uses of a name, in files that also hold a phrase and are not tests.
.TP
.B lode grep \-n \(aqkmalloc\e(.*GFP_ATOMIC\(aq drivers
A regex, in one folder.
.SH SEE ALSO
.BR rg (1),
.BR ctags (1)
.PP
The whole manual, with the query language, is installed in
.IR share/doc/lode .
)";

std::string to_roff(std::string_view text) {
  std::string roff = text.starts_with('.') ? "\\&" : "";
  for (const char c : text) {
    switch (c) {
      case '\\':
        roff += "\\e";
        break;
      case '-':
        roff += "\\-";
        break;
      case '\'':
        roff += "\\(aq";
        break;
      case '"':
        roff += "\\(dq";
        break;
      case '`':
        roff += "\\(ga";
        break;
      default:
        roff += c;
    }
  }
  return roff;
}

void print_manual_section(const Help& help) {
  fmt::print(".SS \"{}\"\n{}\n", to_roff(help.usage), to_roff(help.summary));
  for (const Help::Option& option : help.options) {
    std::string names;
    for (const std::string& spelling : option.spellings())
      names += fmt::format("{}\\fB{}\\fR", names.empty() ? "" : ", ", to_roff(spelling));
    if (!option.placeholder.empty()) names += fmt::format(" \\fI{}\\fR", to_roff(option.placeholder));
    fmt::print(".TP\n{}\n{}\n", names, to_roff(option.summary));
  }
}

// A section for the command that `words` name, or for each command under it.
void print_manual_sections(const std::vector<std::string>& words) {
  const Help help = help_of(words);
  if (help.commands.empty()) print_manual_section(help);
  for (const Help::Command& command : help.commands) {
    if (command.name.starts_with('-')) {
      fmt::print(".SS \"lode {}\"\n{}\n", to_roff(command.name), to_roff(command.summary));
    } else {
      std::vector<std::string> inner = words;
      inner.emplace_back(command.name);
      print_manual_sections(inner);
    }
  }
}

}  // namespace

void print_manual() {
  fmt::print(".TH LODE 1 \"\" \"lode {}\"\n{}", LODE_VERSION, kManualOpening);
  print_manual_sections({});
  fmt::print("{}", kManualClosing);
}

}  // namespace lode::cli
