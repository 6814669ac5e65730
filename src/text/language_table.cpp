// Adding a language is adding a row here, and a sample to tests/text/samples.h.

#include "text/language_table.h"

#include "text/language_keywords.h"

namespace lode::text {

std::span<const LanguageRow> language_rows() {
  using enum FormId;
  using namespace keywords;

  // clang-format off
  static constexpr LanguageRow kRows[] = {
      {.names = "plain text", .title = "Plain text", .flags = kEveryWord,
       .ripgrep = "txt: *.txt; config: *.cfg *.conf *.config *.ini; csv: *.csv; diff: *.diff *.patch; "
                  "license: *[.-]LICEN[CS]E* AGPL-*[0-9]* APACHE-*[0-9]* BSD-*[0-9]* CC-BY-* COPYING "
                  "COPYING[.-]* COPYRIGHT COPYRIGHT[.-]* EULA EULA[.-]* GFDL-*[0-9]* GNU-*[0-9]* "
                  "GPL-*[0-9]* LGPL-*[0-9]* LICEN[CS]E LICEN[CS]E[.-]* MIT-*[0-9]* MPL-*[0-9]* NOTICE "
                  "NOTICE[.-]* OFL-*[0-9]* PATENTS PATENTS[.-]* UNLICEN[CS]E UNLICEN[CS]E[.-]* agpl[.-]* "
                  "gpl[.-]* lgpl[.-]* licen[cs]e licen[cs]e.*; lock: *.lock package-lock.json; log: *.log; "
                  "readme: *README README*; rst: *.rst; asciidoc: *.adoc *.asc *.asciidoc; org: *.org "
                  "*.org_archive; po: *.po; tex: *.bib *.cls *.dtx *.ins *.ltx *.sty *.tex; vim vimscript: "
                  "*.vim; m4: *.ac *.m4; systemd: *.automount *.conf *.device *.link *.mount *.path *.scope"
                  " *.service *.slice *.socket *.swap *.target *.timer; jinja: *.j2 *.jinja *.jinja2; "
                  "jupyter: *.ipynb *.jpynb; nix: *.nix; elm: *.elm; fsharp: *.fs *.fsi *.fsx; fish: "
                  "*.fish; matlab: *.m; nim: *.nim *.nimble *.nimf *.nims; vhdl: *.vhd *.vhdl; thrift: "
                  "*.thrift; coffeescript: *.coffee; crystal: *.cr Projectfile; erb: *.erb; gn: *.gn *.gni;"
                  " svg: *.svg"
                  "; avro: *.avdl *.avpr *.avsc; bitbake: *.bb *.bbappend *.bbclass *.conf *.inc; cabal: "
                  "*.cabal; coq: *.v; cshtml: *.cshtml; flatbuffers: *.fbs; haml: *.haml; hbs: *.hbs; "
                  "minified: *.min.css *.min.html *.min.js; pod: *.pod; puppet: *.erb *.pp *.rb; qmake: "
                  "*.prf *.pri *.pro; qml: *.qml; swig: *.def *.i; twig: *.twig; vala: *.vala; webidl: "
                  "*.idl *.webidl *.widl"},

      // The C family.
      {.names = "c", .title = "C", .files = ".c .i .xs .x", .ctags = "C",
       .forms = {SplicedSlashes, SlashStar, CString, CChar, Include}, .keywords = kC,
       .ripgrep = "c: *.[chH] *.[chH].in *.cats"},
      {.names = "h", .title = "C or C++ header", .also = "c cxx cpp c++", .files = ".h", .ctags = "C++",
       .forms = {SplicedSlashes, SlashStar, CxxRaw, CString, CChar, Include}, .keywords = kH,
       .ripgrep = "h: *.h *.hpp"},
      {.names = "cxx cpp c++", .title = "C++", .files = ".cpp .hpp .cc .c++ .hh .cxx .hxx .txx .tcc",
       .ctags = "C++", .forms = {SplicedSlashes, SlashStar, CxxRaw, CString, CChar, Include},
       .keywords = kCxx,
       .ripgrep = "cpp: *.[ChH] *.[ChH].in *.[ch]pp *.[ch]pp.in *.[ch]xx *.[ch]xx.in *.cc *.cc.in *.hh "
                  "*.hh.in *.inl"},
      {.names = "cuda", .title = "CUDA", .also = "cxx cpp c++", .files = ".cu .cuh", .ctags = "CUDA",
       .forms = {SplicedSlashes, SlashStar, CxxRaw, CString, CChar, Include}, .keywords = kCxx},
      {.names = "inl", .title = "C++ inline or module file", .also = "plain cxx cpp c++",
       .files = ".inl .ipp .tpp .h++ .cppm .ixx", .ctags = "C++",
       .forms = {SplicedSlashes, SlashStar, CxxRaw, CString, CChar, Include}, .keywords = kCxx},
      {.names = "yacc", .title = "Yacc", .also = "c", .files = ".y .yacc", .ctags = "YACC",
       .forms = {SplicedSlashes, SlashStar, CString, CChar, Include}, .keywords = kYacc,
       .ripgrep = "yacc: *.y"},
      {.names = "lex", .title = "Lex", .also = "c", .files = ".l .lex", .ctags = "C",
       .forms = {CodeEscape, SlashStar, CString, CChar, Include}, .keywords = kYacc},
      {.names = "d", .title = "D", .also = "c", .files = ".d", .ctags = "D",
       .forms = {Slashes, SlashStar, SlashPlus, Double, Char, Backticks, Include}, .keywords = kC,
       .ripgrep = "d: *.d"},
      // ctags tells these from MATLAB's by their text.
      {.names = "objc objective-c objcpp", .title = "Objective-C", .also = "plain", .files = ".m .mm",
       .forms = {SplicedSlashes, SlashStar, CxxRaw, CString, CChar, Include},
       .keywords = kObjc, .ripgrep = "objc: *.h *.m; objcpp: *.h *.mm"},
      {.names = "csharp cs c#", .title = "C#", .files = ".cs", .ctags = "C#",
       .forms = {Slashes, SlashStar, Verbatim, CsharpRaw, CsharpFormat, Double, Char}, .keywords = kCsharp,
       .ripgrep = "cs csharp: *.cs"},
      {.names = "asm assembly", .title = "Assembly", .files = ".asm .s", .ctags = "Asm",
       .forms = {Slashes, SlashStar, AsmHash, AsmAt, AsmSemicolon, Double, Char, Include}, .keywords = kAsm,
       .ripgrep = "asm: *.S *.asm *.s"},
      {.names = "golang go", .title = "Go", .files = ".go", .ctags = "Go",
       .forms = {Slashes, SlashStar, Double, Char, Backticks}, .keywords = kGolang, .ripgrep = "go: *.go"},
      {.names = "rust rs", .title = "Rust", .files = ".rs", .ctags = "Rust",
       .forms = {Slashes, NestedSlashStar, RustRaw, RustString, Char}, .keywords = kRust,
       .ripgrep = "rust: *.rs"},
      {.names = "swift", .title = "Swift", .files = ".swift", .interpreters = "swift", .ctags = "LodeSwift",
       .forms = {Slashes, NestedSlashStar, SwiftRaw, SwiftTriple, SwiftString}, .keywords = kSwift,
       .ripgrep = "swift: *.swift"},
      {.names = "zig", .title = "Zig", .also = "plain", .files = ".zig .zon", .ctags = "LodeZig",
       .forms = {Slashes, Double, Char, ZigLines}, .keywords = kZig, .ripgrep = "zig: *.zig"},
      {.names = "dart", .title = "Dart", .also = "plain", .files = ".dart", .ctags = "LodeDart",
       .forms = {Slashes, NestedSlashStar, DollarTriple, TripleSingle, DollarDouble, DollarSingle},
       .keywords = kDart, .ripgrep = "dart: *.dart"},

      // The JVM.
      {.names = "java", .title = "Java", .files = ".java .aidl .jav", .ctags = "Java",
       .forms = {Slashes, SlashStar, TripleDouble, Double, Char}, .keywords = kJava,
       .ripgrep = "java: *.java *.jsp *.jspx *.properties; aidl: *.aidl"},
      {.names = "kotlin kt", .title = "Kotlin", .files = ".kt .kts", .ctags = "LodeKotlin",
       .forms = {Slashes, NestedSlashStar, DollarTriple, DollarDouble, Char, QuotedName},
       .keywords = kKotlin, .ripgrep = "kotlin: *.kt *.kts"},
      {.names = "scala", .title = "Scala", .files = ".scala .sbt", .interpreters = "scala",
       .ctags = "LodeScala",
       .forms = {Slashes, NestedSlashStar, ScalaTriple, ScalaFormat, Double, Char, QuotedName},
       .keywords = kScala, .ripgrep = "scala: *.sbt *.scala"},
      {.names = "groovy gradle", .title = "Groovy", .also = "plain", .files = ".groovy .gradle jenkinsfile",
       .interpreters = "groovy", .ctags = "LodeGroovy",
       .forms = {Slashes, SlashStar, TripleDouble, TripleSingle, DollarDouble, Single, Regex},
       .keywords = kGroovy, .ripgrep = "groovy: *.gradle *.groovy; gradle: *.gradle"},
      {.names = "clojure clj", .title = "Clojure", .files = ".clj .cljs .cljx .cljc .edn",
       .ctags = "Clojure", .forms = {CodeEscape, Semicolon, LongDouble}, .keywords = kClojure,
       .ripgrep = "clojure: *.clj *.cljc *.cljs *.cljx"},

      // Scripts.
      {.names = "python py", .title = "Python", .files = ".py .pyi .pyw", .interpreters = "python pypy",
       .ctags = "Python",
       .forms = {Hash, FormatTripleDouble, FormatTripleSingle, FormatDouble, FormatSingle,
                 PythonTripleDouble, PythonTripleSingle, PythonDouble, PythonSingle}, .keywords = kPython,
       .ripgrep = "py: *.py; cython: *.pxd *.pxi *.pyx"},
      {.names = "starlark bazel", .title = "Starlark", .also = "plain", .files = ".bzl .bazel .star",
       .ctags = "Python",
       .forms = {Hash, FormatTripleDouble, FormatTripleSingle, FormatDouble, FormatSingle,
                 PythonTripleDouble, PythonTripleSingle, PythonDouble, PythonSingle}, .keywords = kStarlark,
       .ripgrep = "bazel: *.BUILD *.bazel *.bazelrc *.bzl BUILD WORKSPACE"},
      {.names = "perl", .title = "Perl", .files = ".pl .plx .perl .pm .ph", .interpreters = "perl",
       .ctags = "Perl",
       .forms = {PunctuationVariable, Hash, Pod, DataSection, PerlHere, SigilDouble, PerlSingle,
                 RubyBackticks, PerlRegex, DefinedOr, PunctuationGlob, PerlQuote}, .keywords = kPerl,
       .ripgrep = "perl: *.PL *.perl *.pl *.plh *.plx *.pm *.t"},
      {.names = "ruby rb", .title = "Ruby", .files = ".rb .ruby .rake .gemspec rakefile gemfile",
       .interpreters = "ruby", .ctags = "Ruby",
       .forms = {PunctuationVariable, Hash, RubyBlock, DataSection, ScriptHere, RubyDouble, LongSingle,
                 RubyBackticks, RubyRegex, RubyArgumentRegex, RubyPercent, RubyArgumentPercent, RubyChar,
                 OperatorSymbol},
       .keywords = kRuby, .ripgrep = "ruby: *.gemspec *.rb *.rbw .irbrc Gemfile Rakefile config.ru"},
      {.names = "php", .title = "PHP", .files = ".php .php3 .php4 .phps .phtml", .interpreters = "php",
       .magic = "<?php", .ctags = "PHP",
       .forms = {PhpSlashes, SlashStar, Attribute, Hash, PhpHere, SigilDouble, LongSingle}, .start = Page,
       .flags = kAnyCase, .keywords = kPhp, .ripgrep = "php: *.php *.php3 *.php4 *.php5 *.phtml"},
      {.names = "javascript js", .title = "JavaScript", .files = ".js", .interpreters = "node nodejs",
       .ctags = "JavaScript", .forms = {Slashes, SlashStar, Double, Single, Template, Regex, JsxElement},
       .keywords = kJavascript, .ripgrep = "js: *.js *.jsx *.vue"},
      {.names = "jsx", .title = "JSX or JavaScript module", .also = "plain javascript js",
       .files = ".jsx .mjs .cjs", .ctags = "JavaScript",
       .forms = {Slashes, SlashStar, Double, Single, Template, Regex, JsxElement}, .keywords = kJavascript},
      {.names = "typescript ts", .title = "TypeScript", .files = ".ts .mts .cts",
       .interpreters = "deno ts-node", .ctags = "TypeScript",
       .forms = {Slashes, SlashStar, Double, Single, Template, Regex}, .keywords = kTypescript,
       .ripgrep = "ts: *.ts *.tsx"},
      {.names = "tsx", .title = "TSX", .also = "plain typescript ts", .files = ".tsx", .ctags = "TypeScript",
       .forms = {Slashes, SlashStar, Double, Single, Template, Regex, JsxElement}, .keywords = kTypescript},
      {.names = "lua", .title = "Lua", .files = ".lua", .interpreters = "lua luajit", .ctags = "Lua",
       .forms = {LuaComment, Dashes, LuaString, Double, Single}, .keywords = kLua, .ripgrep = "lua: *.lua"},
      {.names = "tcl", .title = "Tcl", .files = ".tcl .tm .tk .wish .exp .tclx .itcl .itk",
       .interpreters = "tclsh wish expect", .ctags = "Tcl", .forms = {CodeEscape, TclHash, TclString},
       .keywords = kTcl, .ripgrep = "tcl: *.tcl"},
      {.names = "powershell", .title = "PowerShell", .files = ".ps1 .psm1", .interpreters = "pwsh",
       .ctags = "PowerShell",
       .forms = {CodeBacktick, AngleHash, WordHash, PowershellHere, PowershellDouble, LongBareSingle},
       .flags = kAnyCase, .keywords = kPowershell, .ripgrep = "ps: *.cdxml *.ps1 *.ps1xml *.psd1 *.psm1"},
      {.names = "r", .title = "R", .files = ".r .rdata .rda .rds", .interpreters = "rscript", .ctags = "R",
       .forms = {Hash, LongDouble, LongSingle, QuotedName}, .keywords = kR,
       .ripgrep = "r: *.R *.Rmd *.Rnw *.r"},
      {.names = "julia jl", .title = "Julia", .also = "plain", .files = ".jl", .interpreters = "julia",
       .ctags = "Julia", .forms = {HashEquals, Hash, TripleDouble, SigilDouble, UnprimedChar},
       .keywords = kJulia, .ripgrep = "julia jl: *.jl"},
      {.names = "elixir", .title = "Elixir", .also = "plain", .files = ".ex .exs", .interpreters = "elixir",
       .ctags = "Elixir", .forms = {Hash, TripleDouble, TripleSingle, RubyDouble, Single, ElispChar},
       .keywords = kElixir, .ripgrep = "elixir: *.eex *.ex *.exs"},
      {.names = "sh shell bash", .title = "Shell",
       .files = ".sh .ksh .kshlib .csh .bash .zsh .bashrc .zshrc .profile",
       .interpreters = "sh bash dash ksh zsh csh", .ctags = "Sh",
       .forms = {CodeEscape, WordHash, HereString, ShellHere, Arithmetic, ShellAnsi, ShellParameter,
                 ShellDouble, LongBareSingle}, .keywords = kSh,
       .ripgrep = "sh: *.bash *.bashrc *.csh *.cshrc *.ksh *.kshrc *.sh *.tcsh *.zsh .bash_login "
                  ".bash_logout .bash_profile .bashrc .cshrc .kshrc .login .logout .profile .tcshrc .zlogin"
                  " .zlogout .zprofile .zshenv .zshrc bash_login bash_logout bash_profile bashrc profile "
                  "zlogin zlogout zprofile zshenv zshrc; zsh: *.zsh .zlogin .zlogout .zprofile .zshenv "
                  ".zshrc zlogin zlogout zprofile zshenv zshrc"},
      {.names = "awk", .title = "Awk", .also = "sh", .files = ".awk", .interpreters = "awk gawk mawk nawk",
       .ctags = "Awk", .forms = {Hash, Double, Regex}, .keywords = kAwk, .ripgrep = "awk: *.awk"},
      {.names = "make makefile", .title = "Make", .also = "sh",
       .files = "makefile. .mk .gmk .mak makefile gnumakefile kbuild", .interpreters = "make",
       .ctags = "Make", .forms = {CodeEscape, SplicedHash, MakeDouble, MakeSingle}, .keywords = kMake,
       .ripgrep = "make: *.mak *.mk [Gg][Nn][Uu]makefile [Gg][Nn][Uu]makefile.am [Gg][Nn][Uu]makefile.in "
                  "[Mm]akefile [Mm]akefile.am [Mm]akefile.in; mk: mkfile; amake: *.bp *.mk"},
      {.names = "conf", .title = "Configuration", .also = "sh", .files = ".conf .spec .p5 .com .flg .xcl",
       .forms = {WordHash, MakeDouble, MakeSingle}, .keywords = kSh, .ripgrep = "spec: *.spec"},

      // Other languages.
      {.names = "ada", .title = "Ada", .files = ".ada .adb .ads", .ctags = "Ada",
       .forms = {Dashes, BareDouble, UnprimedChar}, .flags = kAnyCase, .keywords = kAda},
      {.names = "cobol", .title = "COBOL", .files = ".cob .cbl .cpy", .ctags = "Cobol",
       .forms = {CobolColumn, CobolInline, BareDouble, BareSingle}, .flags = kAnyCase, .keywords = kCobol},
      {.names = "eiffel", .title = "Eiffel", .files = ".e", .ctags = "Eiffel",
       .forms = {Dashes, EiffelVerbatim, EiffelString, EiffelChar}, .flags = kAnyCase, .keywords = kEiffel},
      {.names = "erlang erl", .title = "Erlang", .files = ".erl .hrl .escript", .interpreters = "escript",
       .ctags = "Erlang", .forms = {ErlangChar, Percent, LongDouble, Single}, .keywords = kErlang,
       .ripgrep = "erlang: *.erl *.hrl"},
      {.names = "fortran", .title = "Fortran", .files = ".f90 .f95 .f03 .f08 .f15", .ctags = "Fortran",
       .forms = {Bang, BareDouble, BareSingle}, .flags = kAnyCase, .keywords = kFortran,
       .ripgrep = "fortran: *.F *.F77 *.F90 *.F95 *.f *.f77 *.f90 *.f95 *.pfo"},
      {.names = "fortran77", .title = "Fortran, fixed form", .also = "fortran", .files = ".f .f77",
       .ctags = "Fortran", .forms = {FortranColumn, Bang, BareDouble, BareSingle}, .flags = kAnyCase,
       .keywords = kFortran},
      {.names = "haskell hs", .title = "Haskell", .files = ".hs .hsc", .interpreters = "runghc runhaskell",
       .ctags = "Haskell", .forms = {BraceDash, HaskellDashes, Double, UnprimedChar}, .keywords = kHaskell,
       .ripgrep = "haskell: *.c2hs *.cpphs *.hs *.hsc *.lhs; hs: *.hs *.lhs"},
      {.names = "lisp", .title = "Lisp", .files = ".lisp .lsp", .interpreters = "sbcl", .ctags = "Lisp",
       .forms = {LispChar, CodeEscape, HashBar, Semicolon, LongDouble}, .flags = kAnyCase, .keywords = kLisp,
       .ripgrep = "lisp: *.el *.jl *.lisp *.lsp *.sc *.scm"},
      {.names = "elisp", .title = "Emacs Lisp", .also = "lisp", .files = ".el", .ctags = "EmacsLisp",
       .forms = {ElispChar, CodeEscape, Semicolon, LongDouble}, .keywords = kLisp, .ripgrep = "elisp: *.el"},
      {.names = "scheme", .title = "Scheme", .also = "lisp", .files = ".scm", .interpreters = "guile",
       .ctags = "Scheme", .forms = {LispChar, HashBar, Semicolon, LongDouble}, .keywords = kLisp,
       .ripgrep = "racket: *.rkt"},
      {.names = "ocaml ml", .title = "OCaml", .files = ".ml .mli", .interpreters = "ocaml", .ctags = "OCaml",
       .forms = {OcamlComment, OcamlQuoted, LongDouble, UnprimedChar}, .keywords = kOcaml,
       .ripgrep = "ocaml: *.ml *.mli *.mll *.mly; ml: *.ml"},
      {.names = "pascal", .title = "Pascal", .files = ".pas", .ctags = "Pascal",
       .forms = {Slashes, BraceComment, ParenStar, BareSingle}, .flags = kAnyCase, .keywords = kPascal,
       .ripgrep = "pascal: *.dpr *.inc *.lpr *.pas *.pp"},
      {.names = "vb", .title = "Visual Basic", .files = ".vb .cls .ctl .bas .frm .vbs", .ctags = "LodeBasic",
       .forms = {Apostrophe, Rem, BareDouble}, .flags = kAnyCase, .keywords = kVb, .ripgrep = "vb: *.vb"},
      {.names = "verilog systemverilog sv", .title = "Verilog", .files = ".sv .svh .v .vh",
       .ctags = "SystemVerilog", .forms = {Slashes, SlashStar, Double}, .keywords = kVerilog,
       .ripgrep = "verilog: *.sv *.svh *.v *.vh; sv: *.h *.sv *.svh *.v *.vg"},
      {.names = "sql", .title = "SQL", .files = ".sql", .ctags = "SQL",
       .forms = {Dashes, SlashStar, LongBareSingle, QuotedColumn}, .flags = kAnyCase, .keywords = kSql,
       .ripgrep = "sql: *.psql *.sql"},
      {.names = "plsql", .title = "PL/SQL", .files = ".pls .pks .pld .plb .pkb .pck", .ctags = "SQL",
       .forms = {Dashes, SlashStar, LongBareSingle, QuotedColumn}, .flags = kAnyCase, .keywords = kPlsql},

      // Compilers, builds and interfaces.
      {.names = "llvm ll", .title = "LLVM IR", .also = "plain", .files = ".ll", .ctags = "-",
       .forms = {Semicolon, BareDouble}, .flags = kEveryWord, .keywords = kLlvm},
      {.names = "tablegen td", .title = "TableGen", .also = "plain", .files = ".td", .ctags = "LodeTableGen",
       .forms = {Slashes, NestedSlashStar, Double, TablegenCode}, .keywords = kTablegen},
      {.names = "mlir", .title = "MLIR", .also = "plain", .files = ".mlir", .ctags = "LodeMLIR",
       .forms = {Slashes, Double}, .keywords = kMlir},
      {.names = "cmake", .title = "CMake", .also = "plain", .files = ".cmake cmakelists.txt",
       .ctags = "CMake", .forms = {CodeEscape, CmakeComment, Hash, CmakeBracket, CmakeString},
       .flags = kAnyCase, .keywords = kCmake, .ripgrep = "cmake: *.cmake CMakeLists.txt"},
      {.names = "meson", .title = "Meson", .also = "plain",
       .files = "meson.build meson_options.txt meson.options", .forms = {Hash, BareTriple, Single},
       .keywords = kMeson, .ripgrep = "meson: meson.build meson_options.txt"},
      {.names = "kconfig", .title = "Kconfig", .also = "plain", .files = "kconfig*", .ctags = "Kconfig",
       .forms = {WordHash, WordDouble}, .flags = kEveryWord, .keywords = kKconfig},
      {.names = "dts devicetree", .title = "Device tree", .also = "plain", .files = ".dts .dtsi .dtso",
       .ctags = "DTS", .forms = {Slashes, SlashStar, Double, Include}, .flags = kEveryWord},
      {.names = "docker dockerfile", .title = "Dockerfile", .also = "plain",
       .files = "dockerfile* containerfile .dockerfile", .forms = {LineHash, MakeDouble, MakeSingle},
       .flags = kEveryWord, .keywords = kDocker, .ripgrep = "docker: *Dockerfile*"},
      {.names = "protobuf proto", .title = "Protocol Buffers", .also = "plain", .files = ".proto",
       .ctags = "Protobuf", .forms = {Slashes, SlashStar, Double, Single}, .keywords = kProtobuf,
       .ripgrep = "protobuf: *.proto"},

      // Data and documents.
      {.names = "json", .title = "JSON", .files = ".json", .ctags = "JSON",
       .forms = {Slashes, SlashStar, Double}, .flags = kEveryWord, .keywords = kJson,
       .ripgrep = "json: *.json composer.lock; jsonl: *.jsonl"},
      {.names = "yaml yml", .title = "YAML", .files = ".yaml .yml", .ctags = "Yaml",
       .forms = {YamlHash, YamlDouble, YamlSingle}, .keywords = kJson, .ripgrep = "yaml: *.yaml *.yml"},
      {.names = "toml", .title = "TOML", .also = "plain", .files = ".toml",
       .forms = {Hash, TripleDouble, BareTriple, Double, BareSingle}, .flags = kEveryWord, .keywords = kToml,
       .ripgrep = "toml: *.toml Cargo.lock"},
      {.names = "ini", .title = "INI", .also = "plain", .files = ".ini .cfg", .ctags = "Iniconf",
       .forms = {LineHash, LineSemicolon, WordDouble}, .flags = kEveryWord},
      {.names = "hcl", .title = "HCL", .files = ".hcl", .ctags = "LodeHCL",
       .forms = {Hash, Slashes, SlashStar, HclHere, HclString}, .keywords = kHcl},
      {.names = "terraform tf", .title = "Terraform", .files = ".tf .tfvars", .ctags = "LodeHCL",
       .forms = {Hash, Slashes, SlashStar, HclHere, HclString}, .keywords = kTerraform,
       .ripgrep = "tf: *.tf"},
      {.names = "css scss less", .title = "CSS", .also = "plain", .files = ".css .scss .less",
       .forms = {SlashStar, WordSlashes, CssUrl, Double, Single}, .flags = kEveryWord,
       .ripgrep = "css: *.css *.scss; less: *.less; sass: *.sass *.scss"},
      {.names = "markdown md", .title = "Markdown", .also = "plain", .files = ".md .markdown",
       .ctags = "Markdown", .forms = {Fence, QuotedName, XmlComment}, .flags = kEveryWord,
       .ripgrep = "markdown md: *.markdown *.md *.mdown *.mkdn"},
      {.names = "xml", .title = "XML", .files = ".xml .aspx .ascx .asax .master .xaml", .magic = "<?xml",
       .forms = {XmlComment, Cdata, XmlTag}, .flags = kEveryWord,
       .ripgrep = "xml: *.dtd *.rng *.sch *.xhtml *.xjb *.xml *.xml.dist *.xsd *.xsl *.xslt; msbuild: "
                  "*.csproj *.fsproj *.proj *.props *.targets *.vcxproj"},
      {.names = "html", .title = "HTML", .also = "xml", .files = ".html .htm",
       .magic = "<!DOCTYPE|<!doctype|<html|<HTML", .ctags = "HTML", .forms = {XmlComment, XmlTag},
       .flags = kEveryWord, .ripgrep = "html: *.ejs *.htm *.html"},
      {.names = "mandoc", .title = "Manual page", .magic = ".Dd", .forms = {TroffComment},
       .flags = kEveryWord},
      {.names = "troff man", .title = "Troff", .magic = "'\\\"|.\\\"|.so |.TH ", .forms = {TroffComment},
       .flags = kEveryWord, .ripgrep = "man: *.[0-9][cEFMmpSx] *.[0-9lnpx]"},
      {.names = "uuencode", .title = "Uuencoded data", .files = ".uu .uue .base64",
       .magic = "begin 6|begin 7|begin-base64 ", .ctags = "-", .flags = kEveryWord},

      // Files that are not text.
      {.names = "file", .title = "Binary file", .flags = kBinary,
       .ripgrep = "pdf: *.pdf; xz: *.txz *.xz; zstd: *.zst *.zstd; brotli: *.br; lz4: *.lz4; lzma: *.lzma"},
      {.names = "elf", .title = "ELF", .magic = "\177ELF", .flags = kBinary},
      {.names = "javaclass", .title = "Java class", .files = ".class", .magic = "\xCA\xFE\xBA\xBE",
       .flags = kBinary},
      {.names = "jar", .title = "Java archive", .files = ".jar .war .ear", .flags = kBinary},
      {.names = "zip", .title = "Zip archive", .files = ".zip", .magic = "PK\3\4", .flags = kBinary},
      {.names = "tar", .title = "Tar archive", .files = ".tar", .flags = kBinary},
      {.names = "gzip", .title = "Gzip", .files = ".gz", .magic = "\x1F\x8B", .flags = kBinary,
       .ripgrep = "gzip: *.gz *.tgz"},
      {.names = "bzip2", .title = "Bzip2", .files = ".bz .bz2", .magic = "BZh", .flags = kBinary,
       .ripgrep = "bzip2: *.bz2 *.tbz2"},
  };
  // clang-format on
  static_assert(std::size(kRows) <= 256);
  return kRows;
}

}  // namespace lode::text
