#include "symbols/outline.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "describe.h"

namespace lode::symbols {
namespace {

using ::testing::ElementsAre;

std::string outline_of(std::string_view text) {
  Outline outline;
  return std::string(outline.read(*text::find_language("cxx"), text));
}

TEST(Outline, DropsWhatDefinesNothing) {
  EXPECT_EQ(
      outline_of("#include <a.h>\n\n/* note */ int  f()\n{\n  if (a) { b(\"}\"); }\n}\nint t[] = {1, 2};\n"),
      "int f()\n{\n}\nint t[] = {\n};\n");
  EXPECT_EQ(outline_of("#ifndef A\n#define A 1\n#endif\n"), "");
}

TEST(Outline, KeepsTypesWhereverTheyStand) {
  for (const char* text :
       {"struct s __aligned(8) { int a; };\n", "namespace n VISIBLE(yes) { int a; }\n",
        "void f() { enum { A } e; }\n", "void f() { typedef int t; }\n", "void f(T t = {1});\n"}) {
    EXPECT_EQ(outline_of(text), text);
  }
}

// ctags follows one branch of a conditional inside a statement, and misses these.
TEST(Outline, FindsMacrosInEveryBranchThatMayBeCompiled) {
  EXPECT_THAT(describe("a.c", "int t[] = {\n#if A\n#define X 1\n#else\n#define Y 2\n#endif\n};\n"),
              ElementsAre("variable t 1-7", "macro X 3", "macro Y 5"));
}

TEST(Outline, TakesNoTableForAnEnum) {
  EXPECT_THAT(describe("a.c", "static enum e table[] = {\n  USED,\n};\n"), ElementsAre("variable table 1-3"));
}

// Programs made of random parts, in which @ stands for a new name.
class Generator {
 public:
  explicit Generator(unsigned seed) : random_(seed) {}

  std::string program() {
    static const std::vector<std::string_view> kParts = {
        "#define @ 1\n",
        "  # define @(a, b...) \\\n  do { a; \\\n} while (0)\n",
        "#define @ /* two\nlines */ '}'\n",
        "#pragma weak @\n",
        "#include <@.h>\n\n",
        "// int @;\n",
        "/* struct @ {\n*/",
        "#if 0\n#define @\n#ifdef A\n#else\n#define @\n#endif\nint @;\n#else\n#define @\nint @;\n#endif\n",
        "#ifdef A\nint @(void) { % }\n#else\n#define @()\n#endif\n",
        "static struct s *@(int a /* first */,\n\tchar *b)\n{\n%%%}\n",
        "enum e @(void) {%} int @;\n",
        "struct @ { int @; /* a\nb */ char @[4];\n#define @ 2\n} @;\n",
        "typedef struct {\n  void (*@)(int);\n} @;\n",
        "enum @ { @ = 1,\n\n@ };\n",
        "const struct s @[] = {\n  {\"{\", 1},\n  {.a = {2}},\n};\n",
        "int @[4] __aligned(4) = {0};\n",
        "const char *@ = \"a\\\n#define b\";\n",
    };
    std::string text;
    for (int i = 0; i < 12; ++i) expand(kParts[random_() % kParts.size()], text);
    return text;
  }

 private:
  // % stands for a statement.
  void expand(std::string_view part, std::string& text) {
    static const std::vector<std::string_view> kStatements = {
        "int @ = '{';\n",
        "if (a) {\n%} else {%}\n",
        "struct s @ = {0};\n",
        "struct @ { int @; } @;\n",
        "\n#define @ }\n",
        "typedef int @;\n",
        "return; // }\n",
        "f(\"\\\"}\");\n",
        "\n#if A\nif (a) {\n#else\nif (b) {\n#endif\n}\n",
    };
    for (const char c : part) {
      if (c == '%') {
        expand(kStatements[random_() % kStatements.size()], text);
      } else {
        text += c == '@' ? 'n' + std::to_string(++names_) : std::string(1, c);
      }
    }
  }

  std::mt19937 random_;
  int names_ = 0;
};

TEST(Outline, GivesWhatCtagsFindsInTheWholeText) {
  Ctags whole({.program = find_ctags(), .outline = false});
  for (unsigned seed = 0; seed < 300; ++seed) {
    const std::string text = Generator(seed).program();
    const char* path = std::array{"a.c", "a.h", "a.cpp"}[seed % 3];
    auto expected = describe(whole, path, text);
    auto found = describe(path, text);
    std::ranges::sort(expected);
    std::ranges::sort(found);
    ASSERT_EQ(found, expected) << path << '\n' << text;
  }
}

}  // namespace
}  // namespace lode::symbols
