#include "pages/locals.h"

#include <gtest/gtest.h>

namespace lode::pages {
namespace {

// What `x`, at its last place in the line, is taken for.
uint32_t meet_x(Locals& locals, std::string_view line, uint32_t number) {
  return locals.meet(line.substr(line.rfind('x'), 1), line, number);
}

bool declares_x(std::string_view language, std::string_view line) {
  Locals locals(*text::find_language(language));
  return meet_x(locals, line, 1) == 1;
}

}  // namespace

TEST(Locals, AreToldByTheirDeclarations) {
  for (const char* line : {"int x;", "\tstruct dev *x = 0;", "f(char **x, int y)", "f(const A& x)",
                           "u8 x[4];", "for (auto &x : all)", "map<int, set<A*>> x;"})
    EXPECT_TRUE(declares_x("cxx", line)) << line;
  EXPECT_TRUE(declares_x("rust", "let mut x: u8 = 1;"));
  EXPECT_TRUE(declares_x("javascript", "const x = 1;"));
}

TEST(Locals, AreNotToldByExpressions) {
  for (const char* line : {"return x;", "return *x;", "y = a * x;", "y = a*x;", "f(a & x)", "f(a && x)",
                           "else x = 1;", "if (a < b || c > x)", "y = a >> x;", "case x:", "sizeof(struct x)",
                           "goto x;", "int x(void);", "f(a, &x)", "x = 1;", "y = (int) x;", "> x;"})
    EXPECT_FALSE(declares_x("cxx", line)) << line;
  EXPECT_FALSE(declares_x("sh", "echo x;"));
}

TEST(Locals, LeadToTheLastDeclarationAndHideNoMember) {
  Locals locals(*text::find_language("c"));
  meet_x(locals, "int x;", 1);
  meet_x(locals, "long x;", 2);
  EXPECT_EQ(meet_x(locals, "f(x);", 3), 2);
  EXPECT_EQ(meet_x(locals, "a->x = 1;", 4), 0);
  locals.clear();
  EXPECT_EQ(meet_x(locals, "f(x);", 5), 0);
}

}  // namespace lode::pages
