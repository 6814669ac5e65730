#include "ir/recurrence.h"

#include "ir/parser.h"
#include "support.h"

namespace lode::ir {
namespace {

// The role of %x, which `body` takes to %n on each trip. %v changes on each trip, and %i counts them.
std::string role_of(std::string_view body, const std::string& type = "i32") {
  const std::string text = in_function(
      "entry: br label %loop\nloop: %x = phi " + type + " [undef, %entry], [%n, %latch]\n" +
      "%i = phi i32 [0, %entry], [%j, %latch]\n%v = load " + type + ", ptr %p\n" + std::string(body) +
      "\nbr label %latch\nlatch: %j = add i32 %i, 1\nbr i1 %c, label %loop, label %exit\nexit:");
  EXPECT_THAT(problems_in(text), IsEmpty()) << text;
  Parser parser;
  const Module& module = parser.parse(text);
  Flow flow;
  flow.analyse(module, module.functions[0]);
  Recurrences recurrences;
  recurrences.analyse(module, module.functions[0], flow);
  return std::string(role_name(recurrences.role(1)));
}

std::string diamond(const std::string& left, const std::string& right) {
  return "br i1 %c, label %l, label %r\nl: %y = " + left + "\nbr label %m\nr: %z = " + right +
         "\nbr label %m\nm: %n = phi i32 [%y, %l], [%z, %r]";
}

}  // namespace

TEST(IrRecurrence, FindsInductions) {
  EXPECT_EQ(role_of("%n = add i32 %a, %x"), "induction");
  EXPECT_EQ(role_of("%t = sub i32 %x, 3\n%n = add i32 %t, %b"), "induction");
  EXPECT_EQ(role_of("%s = mul i32 %a, %b\n%n = add i32 %x, %s"), "induction");
  EXPECT_EQ(role_of("%n = fadd float %x, 0.5", "float"), "induction");
  EXPECT_EQ(role_of("%n = getelementptr i8, ptr %x, i32 %a", "ptr"), "induction");
  EXPECT_EQ(role_of(diamond("add i32 %x, 1", "sub i32 %x, -1")), "induction");
}

TEST(IrRecurrence, FindsReductions) {
  EXPECT_EQ(role_of("%n = add i32 %x, %i"), "add");
  EXPECT_EQ(role_of("%t = add i32 %v, %x\n%n = sub i32 %t, %i"), "add");
  EXPECT_EQ(role_of(diamond("add i32 %x, 1", "add i32 %x, 2")), "add");
  EXPECT_EQ(role_of("%t = add i32 %x, %v\n%n = select i1 %c, i32 %t, i32 %x"), "add");
  EXPECT_EQ(role_of("%n = call float @llvm.fmuladd.f32(float %v, float %v, float %x)", "float"), "add");
  EXPECT_EQ(role_of("%n = mul i32 %x, 3"), "multiply");
  EXPECT_EQ(role_of("%n = xor i32 %v, %x"), "xor");
  EXPECT_EQ(role_of("%n = call i32 @llvm.umax.i32(i32 %x, i32 %v)"), "max");
  EXPECT_EQ(role_of("%t = icmp sgt i32 %x, %v\n%n = select i1 %t, i32 %v, i32 %x"), "min");
  EXPECT_EQ(role_of("%n = select i1 %c, i32 %i, i32 %x"), "select");
}

TEST(IrRecurrence, FollowsAReductionThroughAnInnerLoop) {
  EXPECT_EQ(role_of(R"(br label %inner
    inner: %y = phi i32 [%x, %loop], [%z, %inner]
    %z = add i32 %y, 1
    br i1 %c, label %inner, label %after
    after: %n = phi i32 [%z, %inner])"),
            "add");
}

TEST(IrRecurrence, LeavesOtherPhisPlain) {
  EXPECT_EQ(role_of("%n = sub i32 1, %x"), "");
  EXPECT_EQ(role_of("%n = add i32 %x, %x"), "");
  EXPECT_EQ(role_of("%n = add i32 %v, 1"), "");
  EXPECT_EQ(role_of("%t = mul i32 %x, 31\n%n = add i32 %t, %v"), "");
  EXPECT_EQ(role_of("%t = shl i32 %x, 1\n%n = add i32 %t, %x"), "");
  EXPECT_EQ(role_of("%n = load ptr, ptr %x", "ptr"), "");
  EXPECT_EQ(role_of(diamond("add i32 %x, %v", "add i32 0, 0")), "");
}

TEST(IrRecurrence, SummarisesALoop) {
  EXPECT_EQ(facts_text(in_function(R"(entry: br label %loop
    loop: %i = phi i32 [0, %entry], [%j, %loop]
    %s = phi i32 [0, %entry], [%t, %loop]
    %t = or i32 %s, %i
    %j = add i32 %i, 1
    br i1 %c, label %loop, label %exit
    exit: %r = phi i32 [%t, %loop]
    %k = phi i32 [%a, %loop])")),
            "f:1: @f: blocks 3, instructions 9, uses 6, loops 1, depth 1\n"
            "  loop %loop: line 3, depth 1, blocks 1; latches %loop; exits %exit; inductions %i; reductions "
            "%s (or)\n"
            "  LCSSA phis %r\n");
}

}  // namespace lode::ir
