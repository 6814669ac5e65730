#include "ir/pattern.h"

#include "base/error.h"
#include "ir/extractor.h"
#include "support.h"

namespace lode::ir {
namespace {

bool matches(std::string_view pattern, std::string_view body, bool exact_types = false) {
  const std::string text = in_function(body);
  EXPECT_THAT(problems_in(text), IsEmpty()) << text;
  return !hit_lines(pattern, text, exact_types).empty();
}

bool same_constant(const std::string& type, const std::string& a, const std::string& b) {
  return matches("select(_, %x, %x)", "%r = select i1 %c, " + type + ' ' + a + ", " + type + ' ' + b);
}

std::string complaint(std::string_view pattern) {
  try {
    const Pattern compiled(pattern);
  } catch (const SyntaxError& error) {
    return std::to_string(error.offset()) + ": " + error.reason();
  }
  return "none";
}

}  // namespace

TEST(IrPattern, FollowsValuesInEitherOrder) {
  const std::string text = in_function(R"(%m = add i32 -1, %a
    %x = and i32 %a, %m
    %y = and i32 %m, %b
    %z = sub i32 %m, %a)");
  EXPECT_THAT(bindings("%r = and(add(%x, -1), %x)", text), ElementsAre("%r=%x %x=%a"));
  EXPECT_THAT(hit_lines("and(_, _)", text), ElementsAre(3, 4));
  EXPECT_THAT(hit_lines("sub(%x, add)", text), IsEmpty());
  EXPECT_TRUE(matches("mul(%x, %y)", "%r = mul i32 %a, %a"));
}

TEST(IrPattern, BacktracksIntoAnEarlierChoice) {
  EXPECT_THAT(bindings("sub(add(%x, %y), shl(%x, 1))",
                       in_function("%s = add i32 %a, %b\n%t = shl i32 %b, 1\n%r = sub i32 %s, %t")),
              ElementsAre("%x=%b %y=%a"));
}

TEST(IrPattern, SwapsAComparisonWithItsPredicate) {
  EXPECT_TRUE(matches("icmp slt(%x, 5)", "%r = icmp sgt i32 5, %a"));
  EXPECT_FALSE(matches("icmp slt(%x, 5)", "%r = icmp slt i32 5, %a"));
  EXPECT_FALSE(matches("icmp slt(%x, 5)", "%r = icmp sgt i32 %a, 5"));
  EXPECT_TRUE(matches("icmp eq(5, _)", "%r = icmp eq i32 %a, 5"));
  EXPECT_TRUE(matches("fcmp oge(_, 1.0)", "%r = fcmp ole half 0xH3C00, undef"));
}

TEST(IrPattern, TakesIntegersAtTheOperandsWidth) {
  EXPECT_TRUE(matches("xor(_, -1)", "%r = xor i8 undef, 255"));
  EXPECT_TRUE(matches("xor(_, 255)", "%r = xor i8 undef, -1"));
  EXPECT_TRUE(matches("xor(_, -1)", "%r = xor i1 %c, true"));
  EXPECT_FALSE(matches("xor(_, -1)", "%r = xor i32 %a, 255"));
  EXPECT_FALSE(matches("xor(_, 256)", "%r = xor i8 undef, 0"));
  EXPECT_TRUE(matches("xor(_, -1)", "%r = xor i128 undef, 340282366920938463463374607431768211455"));
  EXPECT_FALSE(matches("xor(_, -1)", "%r = xor i128 undef, 18446744073709551615"));
  EXPECT_TRUE(matches("xor(_, 18446744073709551615)", "%r = xor i128 undef, u0xFFFFFFFFFFFFFFFF"));
  EXPECT_TRUE(matches("xor(_, 18446744073709551615)", "%r = xor i64 undef, -1"));
  EXPECT_TRUE(matches("xor(_, 7)", "%r = xor <2 x i8> undef, <i8 poison, i8 7>"));
  EXPECT_FALSE(matches("xor(_, 7)", "%r = xor <2 x i8> undef, <i8 undef, i8 7>"));
  EXPECT_TRUE(matches("xor(_, 0)", "%r = xor <2 x i8> undef, zeroinitializer"));
  EXPECT_FALSE(matches("store(0, _)", "store ptr null, ptr %p\nstore float 0.0, ptr %p"));
}

TEST(IrPattern, KnowsAConstantHoweverItIsSpelled) {
  EXPECT_TRUE(same_constant("i8", "255", "-1"));
  EXPECT_TRUE(same_constant("<2 x i8>", "splat (i8 3)", "<i8 3, i8 3>"));
  EXPECT_TRUE(
      same_constant("{ ptr, [1 x float] }", "zeroinitializer", "{ ptr null, [1 x float] [float 0.0] }"));
  EXPECT_TRUE(same_constant("double", "1.5", "0x3FF8000000000000"));
  EXPECT_TRUE(same_constant("[2 x i8]", "c\"a\\FF\"", "[i8 97, i8 -1]"));
  EXPECT_FALSE(same_constant("<2 x i8>", "splat (i8 3)", "<i8 3, i8 poison>"));
  EXPECT_FALSE(same_constant("<2 x i8>", "<i8 1, i8 2>", "<i8 2, i8 1>"));
  EXPECT_FALSE(same_constant("double", "0.0", "-0.0"));
  EXPECT_FALSE(matches("call(%x, %x)", "call void @g(i8 1, i16 1)"));
  EXPECT_FALSE(matches("add(ptrtoint, _)", "%r = add i64 ptrtoint (ptr @f to i64), 1"));
}

TEST(IrPattern, WantsAtLeastTheFlagsAndTheTypeGiven) {
  EXPECT_TRUE(matches("mul nuw(_, _)", "%r = mul nsw nuw i32 %a, %b"));
  EXPECT_FALSE(matches("mul nuw(_, _)", "%r = mul nsw i32 %a, %b"));
  EXPECT_TRUE(matches("fadd nnan reassoc", "%r = fadd fast float 1.0, 2.0"));
  EXPECT_TRUE(matches("load ptr", "%r = load i8*, i8** null"));
  EXPECT_FALSE(matches("load i64(_)", "%r = load i32, ptr %p"));
  EXPECT_TRUE(matches("icmp eq i32(_, _)", "%r = icmp eq i32 %a, %b"));
}

TEST(IrPattern, MatchesCallsByName) {
  EXPECT_TRUE(matches("call @llvm.ctpop.*(%x)", "%r = call i32 @llvm.ctpop.i32(i32 %a)"));
  EXPECT_FALSE(matches("call @llvm.ctpop(%x)", "%r = call i32 @llvm.ctpop.i32(i32 %a)"));
  EXPECT_TRUE(matches("call @*alloc", "%r = call i8* bitcast (i32 ()* @malloc to i8* ()*)()"));
  EXPECT_TRUE(matches("call @llvm.smax.*(1, _)", "%r = call i32 @llvm.smax.i32(i32 %a, i32 1)"));
  EXPECT_FALSE(matches("call @llvm.ssub.sat.*(1, _)", "%r = call i32 @llvm.ssub.sat.i32(i32 %a, i32 1)"));
  EXPECT_TRUE(matches("call %f(%f)", "call void %p(ptr %p)"));
}

TEST(IrPattern, TakesAPhisValuesInAnyOrder) {
  constexpr std::string_view kLoop =
      "e: br label %l\nl: %i = phi i32 [%n, %l], [0, %e]\n%n = add i32 %i, 1\nbr label %l\nx:";
  EXPECT_TRUE(matches("%i = phi(0, add(%i, 1))", kLoop));
  EXPECT_FALSE(matches("phi(0, 0)", kLoop));
  EXPECT_FALSE(matches("phi(0)", kLoop));
  EXPECT_TRUE(matches("%k = phi i8 [0, %a], [%next, %b]\n%next = add i8 %k, 1", kLoop));
}

TEST(IrPattern, RefusesAHopelessSearch) {
  std::string phi = "e: br label %l\nl: %r = phi i32 [%a, %e]", variables, constants;
  for (int i = 0; i < 20; ++i) {
    phi += ", [" + std::to_string(i) + ", %e]";
    variables += "%v" + std::to_string(i) + ", ";
    constants += ", const(%v" + std::to_string(i) + ')';
  }
  EXPECT_FALSE(matches("phi(" + variables + "99)", phi));
  EXPECT_THROW(matches("phi(" + variables + "%z) where uses(%z) == 9" + constants, phi), Error);
}

TEST(IrPattern, ChecksConditions) {
  const std::string text = in_function(R"(%x = add i32 %a, 1
    br label %l
    l: %y = add i32 %x, %x
    %z = add <2 x i64> undef, undef
    br label %l
    dead:)");
  EXPECT_THAT(hit_lines("%r = add where uses(%r) == 2", text), ElementsAre(2));
  EXPECT_THAT(hit_lines("%r = add where uses(%r) < 2, depth(%r)>0", text), ElementsAre(4, 5));
  EXPECT_THAT(hit_lines("%r = add where type(%r) == vector", text), ElementsAre(5));
  EXPECT_THAT(hit_lines("%r = add where type(%r) != <2 x i64>", text), ElementsAre(2, 4));
  EXPECT_THAT(bindings("add(%k, %v) where const(%k), not const(%v)", text), ElementsAre("%k=1 %v=%a"));
  EXPECT_THAT(hit_lines("%r where depth(%r) >= 1", text), ElementsAre(4, 5, 6));
}

TEST(IrPattern, FindsCallsThatLeadBack) {
  constexpr std::string_view kText = R"(define void @even() { call void @odd()
    call void @leaf()
    ret void }
    define void @odd() { call void @also_even()
    ret void }
    define void @leaf() { ret void }
    define void @main() { call void @even()
    ret void }
    @also_even = alias void (), ptr @even)";
  EXPECT_THAT(hit_lines("%c = call where recursive(%c)", kText), ElementsAre(1, 4));
}

TEST(IrPattern, TakesPastedIr) {
  constexpr std::string_view kBody = "%m = add nsw i32 %a, -1\n%r = and i32 %a, %m";
  EXPECT_TRUE(matches("%0 = add i8 %v, 255\n%1 = and i8 %0, %v", kBody));
  EXPECT_FALSE(matches("%0 = add i8 %v, 255\n%1 = and i8 %0, %v", kBody, true));
  EXPECT_TRUE(matches("%0 = add i32 %v, -1\n%1 = and i32 %0, %v", kBody, true));
  EXPECT_FALSE(matches("%0 = add nuw i32 %v, -1\n%1 = and i32 %0, %v", kBody));
  EXPECT_THAT(bindings(R"(define <2 x i8> @g(<2 x i8> %v) {
      %less = add <2 x i8> %v, splat (i8 -1)
      call void @use(<2 x i8> %less)
      %both = and <2 x i8> %less, %v
      ret <2 x i8> %both
    } where uses(%less) == 1)",
                       in_function(kBody)),
              ElementsAre("%v=%a %less=%m %both=%r"));
  EXPECT_TRUE(matches("%n = call i8 @llvm.ctpop.i8(i8 %v)", "%r = call i32 @llvm.ctpop.i32(i32 %a)"));
  EXPECT_FALSE(matches("%n = call i32 @g(i32 %v)", "%r = call i32 @h(i32 %a)"));
  EXPECT_FALSE(matches("%n = extractvalue {i8, i8} %v, 0", "%r = extractvalue {i8, i8} undef, 1"));
  EXPECT_TRUE(matches("extractvalue(_)", "%r = extractvalue {i8, i8} undef, 1"));
}

TEST(IrPattern, PointsAtAMistake) {
  EXPECT_EQ(complaint(""), "0: expected an instruction, a name, a constant or '_'");
  EXPECT_EQ(complaint("and(plus(%x, 1), %x)"), "4: 'plus' is no instruction");
  EXPECT_EQ(complaint("and(%x, %y"), "10: expected ',' or ')'");
  EXPECT_EQ(complaint("add(%x)"), "3: 'add' has 2 operands");
  EXPECT_EQ(complaint("icmp less(_, _)"), "5: 'less' is no predicate or type");
  EXPECT_EQ(complaint("%r = add i32 %x %y"), "16: expected ','");
  EXPECT_EQ(complaint("add(%x, _) where uses(%y) == 1"), "22: the pattern does not bind this name");
  EXPECT_EQ(complaint("add(%x, _) where uses(%x) = 1"), "26: expected ==, !=, <, <=, > or >=");
  std::string deep;
  for (int i = 0; i < 100'000; ++i) deep += "zext(";
  EXPECT_EQ(complaint(deep), "1005: the pattern is nested over 200 deep");
}

TEST(IrPattern, RefusesDamagedFactsOrReadsThemSafely) {
  const std::string facts(
      Extractor().extract(in_function("%x = add i32 %a, 100000\n%y = call i32 @g(i32 %x)")).facts);
  Matcher matcher(Pattern("call @g(add i32(%x, 100000))"));
  ASSERT_EQ(matcher.count(facts), 1);
  size_t refused = 0;
  for (size_t at = 1; at < facts.size(); ++at) {
    std::string altered = facts;
    altered[at] = static_cast<char>(~altered[at]);
    for (const std::string& damaged : {altered, facts.substr(0, at)}) {
      try {
        matcher.match(damaged, [](const Hit&) {});
      } catch (const CorruptData&) {
        ++refused;
      }
    }
  }
  EXPECT_GE(refused, facts.size());
}

}  // namespace lode::ir
