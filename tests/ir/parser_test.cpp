#include "ir/parser.h"

#include "ir/extractor.h"
#include "support.h"

namespace lode::ir {
namespace {

// The type of the value %r in a file that must have no problem.
std::string type_of_r(std::string_view text) {
  EXPECT_THAT(problems_in(text), IsEmpty()) << text;
  Parser parser;
  const Module& module = parser.parse(text);
  for (const Instruction& instruction : module.instructions) {
    if (module.spell(instruction.value) == "%r") return module.spell_type(instruction.value);
  }
  return "none";
}

std::string repeated(std::string_view text, size_t times) {
  std::string all;
  for (size_t i = 0; i < times; ++i) all += text;
  return all;
}

}  // namespace

TEST(IrParser, WorksOutResultTypes) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"add nuw nsw i32 %a, 1", "i32"},
      {"icmp samesign ult <vscale x 4 x i32> poison, splat (i32 1)", "<vscale x 4 x i1>"},
      {"fcmp fast true float 1.0e+3, 0x3FF0000000000000", "i1"},
      {"zext nneg i32 %a to i129", "i129"},
      {"load atomic volatile i64, ptr addrspace(3) null syncscope(\"x\") acquire, align 8, !range !1", "i64"},
      {"getelementptr inbounds nuw i8, ptr %p, <2 x i64> <i64 0, i64 1>", "<2 x ptr>"},
      {"alloca inalloca { i8, [2 x i8] }, i32 %a, align 4, addrspace(5)", "ptr addrspace(5)"},
      {"extractvalue { i8, [2 x <{ i1 }>] } undef, 1, 0", "<{ i1 }>"},
      {"insertvalue { i8 } zeroinitializer, i8 1, 0, !dbg !3", "{ i8 }"},
      {"shufflevector <2 x i8> undef, <2 x i8> undef, <3 x i32> zeroinitializer", "<3 x i8>"},
      {"extractelement <2 x half> <half 0xH3C00, half 0.0>, i32 0", "half"},
      {"cmpxchg weak ptr %p, i32 %a, i32 %b acq_rel monotonic", "{ i32, i1 }"},
      {"atomicrmw volatile uinc_wrap ptr %p, i8 1 seq_cst", "i8"},
      {"select i1 %c, ptr getelementptr inrange(0, 8) (i8, ptr @g, i64 1), ptr no_cfi @f", "ptr"},
      {"tail call cc 10 range(i32 0, 5) i32 (ptr, ...) @g(ptr align 4 byval(i8) %p, i8 signext 5) #0 [ "
       "\"x\"(i32 %a) ]",
       "i32"},
      {"call target(\"a\", i8, 1) asm sideeffect \"x;y\", \"=r\"(metadata !{}, metadata i32 %a)",
       "target(\"a\", i8, 1)"},
      {"va_arg ptr %p, double", "double"},
      {"landingpad { ptr, i32 }\n cleanup\n catch ptr null\n filter [0 x ptr] []", "{ ptr, i32 }"},
      {"add /* two\nlines */ iXLen 1, 2", "iXLen"},
  };
  for (const auto& [code, type] : cases)
    EXPECT_EQ(type_of_r(in_function("%r = " + std::string(code))), type) << code;
}

TEST(IrParser, ReadsTheOldestDialects) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"volatile load %T** null", "%T*"},
      {"getelementptr %T addrspace(1)* null, i32 0, i32 1, i32 %a", "%T* addrspace(1)*"},
      {"getelementptr %T, %T* null, i32 0, i32 0", "i8*"},
      {"call i8 (i8* noalias, ...) nounwind * @g(i8* null, i8 1 sext) zext", "i8"},
      {"malloc i8*, i32 4", "i8**"},
      {"getresult { i8, i16 } undef, 1", "i16"},
      {"bitcast i8* null to { \\2* }*", "{ \\2* }*"},
  };
  for (const auto& [code, type] : cases) {
    EXPECT_EQ(type_of_r(in_function("%r = " + std::string(code)) + "%T = type { i8, [2 x %T*] }"), type)
        << code;
  }
  EXPECT_EQ(facts_text("define void @f() begin\n\"alloca point\" = add i8 0, 0\nbr label %\"7\"\n7:\nbr "
                       "label %\"7\"\nend"),
            "f:1: @f: blocks 2, instructions 3, uses 0, loops 1, depth 1\n"
            "  loop %7: line 4, depth 1, blocks 1; latches %7\n");
}

TEST(IrParser, NumbersWhatHasNoName) {
  // The argument is %0, the entry %1, the add %2, the second block %3 and its call %4.
  constexpr std::string_view kText = R"(define i32 @f(i32) {
  add i32 %0, 1
  call void @g()
  br label %3
  call i32 @h(i32 %2, i32 %02)
  ret i32 %4
})";
  EXPECT_THAT(problems_in(kText), IsEmpty());
  EXPECT_EQ(facts_text(kText), "f:1: @f: blocks 2, instructions 5, uses 3, loops 0, depth 0\n");
}

TEST(IrParser, KnowsANameHoweverItIsQuoted) {
  EXPECT_THAT(problems_in(in_function(R"(%x = add i32 %"a", %"\62")")), IsEmpty());
  EXPECT_THAT(problems_in(in_function("%7 = add i32 %a, %\"7\"")),
              ElementsAre("2:18: this name is not defined in its function"));
}

TEST(IrParser, CountsUsesInBundlesButNotInMetadata) {
  EXPECT_THAT(facts_text(in_function(R"(%x = add i32 %a, 1
    #dbg_value(i32 %x, !1, !DIExpression(), !2)
    call void @llvm.dbg.value(metadata i32 %x, metadata !DIArgList(i32 %x))
    call void @g() [ "deopt"(i32 %x, i32 %x) ])")),
              HasSubstr("instructions 4, uses 2,"));
}

TEST(IrParser, TakesUpAgainAfterAnError) {
  constexpr std::string_view kText = R"(junk here
define i32 @f(i32 %a) {
  %x = add i32 %a,
  %y = mul i32 %x, %x
  %z = frobnicate i32 %y
  %y = sub i32 1, 2
  ret i32 %z
define i32 @g() {
  call void @h(i32 byval(i8 %x
  %w = mul i32 1, 2
  ret i32 %w
})";
  EXPECT_THAT(problems_in(kText),
              ElementsAre("2:1: expected a definition", "4:3: expected a value",
                          "5:8: expected an instruction", "6:3: this name is already defined",
                          "8:1: expected '}'", "10:3: a bracket before this is not closed"));
  EXPECT_THAT(hit_lines("mul", kText), ElementsAre(4, 10));
}

TEST(IrParser, GivesTheSameFactsForWindowsLineEnds) {
  const std::string clean =
      in_function("%x = add <2 x i8> <i8 1,\n  i8 2>, undef ; note\nbr label %l\nl:") + "!0 = !{}\n!1 = !{}";
  std::string windows;
  for (const char c : clean) windows += c == '\n' ? "\r\n" : std::string(1, c);
  EXPECT_EQ(Extractor().extract(windows).facts, Extractor().extract(clean).facts);
  EXPECT_THAT(bindings("add(%x, undef)", windows), ElementsAre("%x=<i8 1, i8 2>"));
}

TEST(IrParser, ReadsLinesThatEndInACarriageReturnAlone) {
  EXPECT_THAT(facts_text("; note\rdefine void @f() { ; note\r  ret void\r}\r"), HasSubstr("instructions 1,"));
}

TEST(IrParser, ListsDefinitions) {
  Extractor extractor;
  Strings found;
  for (const auto& definition : extractor
                                    .extract(R"(%struct.T = type { i8 }
@"a b" = internal global i8 0, section "x"
@alias = weak alias i8, ptr @"a b"
declare void @g()
define void @f() {
  ret void
})")
                                    .definitions) {
    found.push_back(std::string(definition.name) + ' ' + std::string(definition.kind) + ' ' +
                    std::to_string(definition.line));
  }
  EXPECT_THAT(found, ElementsAre("struct.T type 1", "a b variable 2", "alias alias 3", "g prototype 4",
                                 "f function 5"));
}

TEST(IrParser, ReadsAnyDepthWithoutRecursion) {
  constexpr size_t kDepth = 100'000;
  const std::string type = repeated("[1 x ", kDepth) + "i8" + repeated("]", kDepth);
  EXPECT_THAT(type_of_r(in_function("%r = load " + type + ", ptr %p")), HasSubstr("[1 x ...]"));
  const std::string sum = repeated("add (i8 ", kDepth) + "1" + repeated(", i8 1)", kDepth);
  EXPECT_EQ(type_of_r(in_function("%r = freeze i8 " + sum) + "!0 = " + repeated("!{", kDepth) +
                      repeated("}", kDepth)),
            "i8");
  EXPECT_THAT(problems_in(in_function("%r = load " + repeated("{", kDepth))),
              ElementsAre("3:1: expected a type"));
}

}  // namespace lode::ir
