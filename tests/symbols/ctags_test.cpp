#include "symbols/ctags.h"

#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>
#include <optional>

#include "describe.h"
#include "support/scratch.h"

namespace lode::symbols {
namespace {

namespace fs = std::filesystem;
using lode::testing::Scratch;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::StrEq;
using ::testing::ThrowsMessage;

// Sets a variable of the environment for a while.
class Setting {
 public:
  Setting(const char* name, const std::string& value) : name_(name) {
    if (const char* old = std::getenv(name)) old_ = old;
    setenv(name, value.c_str(), 1);
  }
  ~Setting() { old_ ? setenv(name_, old_->c_str(), 1) : unsetenv(name_); }

 private:
  const char* name_;
  std::optional<std::string> old_;
};

TEST(Ctags, GivesKindScopeSignatureAndLastLine) {
  EXPECT_THAT(describe("a.c", R"(#define pick(p, ...) \
  WHEN(p)
struct point { int x; };
int declared(int);
extern int elsewhere;
static int add(int a, char *b)
{
  int local;
label:
  return a;
})"),
              ElementsAre("macro pick(p,...) 1-2", "struct point 3", "member point/x 3",
                          "function add(int a,char * b) 6-11"));
}

TEST(Ctags, ReadsAHeaderAsBothCAndCxx) {
  EXPECT_THAT(describe("a.h", "struct c { int class; int new; };\n"),
              ElementsAre("struct c 1", "member c/class 1", "member c/new 1"));
  EXPECT_THAT(describe("a.h", "namespace n {\nclass A { void f() {} };\n}\n"),
              ElementsAre("namespace n 1-3", "class n/A 2", "function n::A/f() 2"));
}

TEST(Ctags, LeavesOutMadeUpNamesAndLocals) {
  EXPECT_THAT(describe("a.cc", "namespace {\nstruct S {\nenum { kOne };\n};\n}\n"),
              ElementsAre("struct S 2-4", "enumerator S/kOne 3"));
  EXPECT_THAT(describe("a.json", R"({"list": [1, 2]})"), ElementsAre("array list 1"));
  EXPECT_THAT(describe("a.ts", "function f(p) {\n  const inner = 1;\n}\n"),
              Not(Contains(HasSubstr("inner"))));
  EXPECT_THAT(describe("a.kt", "fun f() {\n  val inner = 1\n}\n"), Not(Contains(HasSubstr("inner"))));
}

TEST(Ctags, UndoesEscapes) {
  EXPECT_THAT(describe("a.md", "# !a\\b\tc\n"), ElementsAre("chapter !a\\b\tc 1"));
}

TEST(Ctags, ReadsWhatOnlyCtagsKnows) {
  Ctags ctags({.program = find_ctags()});
  const text::Language& plain = *text::find_language("plain");
  for (const char* path : {"a/x.vim", "configure.in", "x.vhd.in"})
    EXPECT_TRUE(ctags.wants(path, plain)) << path;
  for (const char* path : {"README", "x.txt", "x.vim/y"}) EXPECT_FALSE(ctags.wants(path, plain)) << path;
  EXPECT_FALSE(ctags.wants("x.ll", *text::find_language("llvm")));
  for (const char* path : {"x.vim", "--help.vim", "a\nb .vim"}) {
    EXPECT_THAT(describe(ctags, path, "command Greet echo\n"), ElementsAre("command Greet 1")) << path;
  }
}

TEST(Ctags, HasEveryParserThatTheTableNames) {
  const Ctags ctags({.program = find_ctags()});
  for (const text::Language& language : text::languages()) {
    if (language.ctags_parser().size() > 1) {
      EXPECT_TRUE(ctags.wants("x", language)) << language.name;
    }
  }
}

TEST(Ctags, ReadsFilesAsPeopleSaveThem) {
  for (const char* path : {"a.c", "a.java"}) {
    const auto clean = describe(path, "enum E {\n  A\n};\n");
    ASSERT_EQ(clean.size(), 2U);
    EXPECT_EQ(describe(path,
                       "\xEF\xBB\xBF"
                       "enum E {\r\n  A\r\n};"),
              clean);
  }
  EXPECT_THAT(describe("script", "#!/usr/bin/python3\ndef f(): pass"), ElementsAre("function f() 2"));
  EXPECT_THAT(describe("a.c", ""), IsEmpty());
}

TEST(Ctags, ReadsNoOptionFilesAndLeavesNothingBehind) {
  const Scratch scratch;
  for (const char* file : {".ctags.d/a.ctags", "ctags/a.ctags"}) scratch.write(file, "--kinds-C=-v\n");
  scratch.write("tmp/lode-ctags-stale/f.c", "");
  const Setting home("HOME", scratch.root());
  const Setting config("XDG_CONFIG_HOME", scratch.root());
  const Setting temporary("TMPDIR", scratch.path("tmp"));
  {
    Ctags ctags({.program = find_ctags()});
    EXPECT_THAT(describe(ctags, scratch.path("a.c"), "int v;\n"), ElementsAre("variable v 1"));
  }
  EXPECT_TRUE(fs::is_empty(scratch.path("tmp")));
}

TEST(Ctags, AHangOrCrashCostsOneFile) {
  // The real ctags, behind a gate that misbehaves on some names.
  const Scratch scratch;
  scratch.write("ctags",
                "#!/bin/sh\nwhile read -r line; do\n"
                "  case $line in *hang*) sleep 60;; *crash*) kill -TERM 0;; *quit*) exit;; esac\n"
                "  echo \"$line\"\ndone | " +
                    find_ctags() + " \"$@\"\n");
  fs::permissions(scratch.path("ctags"), fs::perms::owner_all);
  Ctags ctags({.program = scratch.path("ctags"), .patience = std::chrono::milliseconds(1500)});
  for (const auto& trouble : {std::pair{"hang.vim", "ctags timed out"},
                              {"crash.vim", "ctags crashed: Terminated"},
                              {"quit.vim", "ctags ended with status 0"}}) {
    EXPECT_THAT([&] { describe(ctags, trouble.first, "x\n"); },
                ThrowsMessage<CtagsFailure>(StrEq(trouble.second)));
    EXPECT_THAT(describe(ctags, "a.c", "int v;\n"), ElementsAre("variable v 1"));
  }
}

TEST(Ctags, SaysWhatToInstall) {
  const Setting path("PATH", "/nonexistent");
  for (const char* named : {"", "/bin/true"}) {
    const Setting program("LODE_CTAGS", named);
    EXPECT_THAT(find_ctags, ThrowsMessage<Error>(HasSubstr("install the package universal-ctags")));
  }
}

}  // namespace
}  // namespace lode::symbols
