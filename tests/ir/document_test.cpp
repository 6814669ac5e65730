#include "ir/document.h"

#include "base/process.h"
#include "ir/annotate.h"
#include "ir/drawing.h"
#include "support.h"

namespace lode::ir {
namespace {

constexpr std::string_view kViewed = R"(; RUN: opt < %s
%T = type { i32 }
@g = global ptr blockaddress(@f, %loop)
define i32 @f(i32 %T, ptr byval(%T) %p) #0 {
; CHECK-LABEL: @f(
;
; AVX2: ret
entry:
  #dbg_value(i32 %i, !0, !DIExpression(), !0)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %n, %loop ]
  %n = add i32 %i, %T
  switch i32 %n, label %loop [ i32 1, label %exit ], !prof !0
exit:
  ret i32 %i
}
define void @h() {
  %i = load %T, ptr @g
  ret void
}
attributes #0 = { nounwind }
!0 = !{!1}

!1 = !{
  ptr @g }
)";

// The line that the name at the start of `context` leads to.
uint32_t link_of(const Document& document, std::string_view context) {
  const Mention* name = document.name_at(kViewed.find(context));
  return name == nullptr ? kNone : document.definition_line(name->value);
}

}  // namespace

TEST(IrDocument, LinksEachNameWithinItsFunction) {
  const Document document(kViewed);
  const std::pair<std::string_view, uint32_t> links[] = {
      {"%loop)", 11}, {"%T) %p", 2},     {"%T\n", 4},       {"%T, ptr @g", 2}, {"#0 {", 22},
      {"%i, !0", 12}, {"%i\n}", 12},     {"%i = load", 19}, {"!0\n", 23},      {"!1}", 25},
      {"@g }", 3},    {"%n, %loop", 13}, {"%s", kNone},     {"@f(\n", kNone}};
  for (const auto& [context, line] : links) EXPECT_EQ(link_of(document, context), line) << context;
}

TEST(IrDocument, FillsCards) {
  const Document document(kViewed);
  const Card value = document.card(document.name_at(kViewed.find("%i = phi"))->value);
  EXPECT_EQ(value.type, "i32");
  EXPECT_EQ(value.uses, 2);
  EXPECT_EQ(value.role, "induction");
  EXPECT_THAT(value.use_lines, ElementsAre(9, 13, 16));
  const Card label = document.card(document.name_at(kViewed.find("loop:"))->value);
  ASSERT_EQ(label.predecessors.size(), 2);
  EXPECT_EQ(label.predecessors[0].name, "%entry");
  EXPECT_EQ(label.predecessors[1].line, 11);
  EXPECT_EQ(document.card(document.name_at(kViewed.find("%T ="))->value).type, "{ i32 }");
}

TEST(IrDocument, OutlinesLoopsAndFolds) {
  const Document document(kViewed);
  ASSERT_EQ(document.functions().size(), 2);
  EXPECT_EQ(document.functions()[0].lines, (Lines{4, 17}));
  EXPECT_EQ(document.functions()[0].loops.at(0).lines, (Lines{11, 14}));
  EXPECT_THAT(document.folds(), ElementsAre(Fold{Fold::kChecks, {5, 7}}, Fold{Fold::kMetadata, {9, 9}},
                                            Fold{Fold::kMetadata, {23, 26}}));
}

TEST(IrAnnotate, ReplacesStaleCommentsAndKeepsOthers) {
  constexpr std::string_view kText = R"(@s = constant [1 x i8] c";"  ; <i8> [#uses=9]
define i8 @f() {
  %x = load i8* getelementptr ([1 x i8]* @s, i32 0, i32 0) ; mine
  br label %1
  load i8* getelementptr ([1 x i8]* @s, i32 0, i32 0)
  br label %end
end:   ; preds = %wrong
  ret i8 %x
})";
  constexpr std::string_view kAnnotated = R"(@s = constant [1 x i8] c";"  ; <[1 x i8]*> [#uses=1]
define i8 @f() {  ; <i8 ()*> [#uses=0]
  %x = load i8* getelementptr ([1 x i8]* @s, i32 0, i32 0) ; mine  ; <i8> [#uses=1]
  br label %1
; <label>:1  ; preds = %0
  load i8* getelementptr ([1 x i8]* @s, i32 0, i32 0)  ; <i8>:2 [#uses=0]
  br label %end
end:  ; preds = %1
  ret i8 %x
}
)";
  EXPECT_EQ(annotate(Document(kText).module()), kAnnotated);
  EXPECT_EQ(annotate(Document(kAnnotated).module()), kAnnotated);
}

TEST(IrDrawing, BoxesLoopsAndMarksBackEdges) {
  const Document document(kViewed);
  const std::string dot = draw_dot(document.module(), document.module().function_named("@f"), "#");
  EXPECT_THAT(dot, HasSubstr("subgraph cluster_0 {\n  label=\"loop %loop\""));
  EXPECT_THAT(dot, HasSubstr("b1 -> b1 [class=\"back\""));
  EXPECT_THAT(dot, HasSubstr("href=\"#11\""));
  EXPECT_THROW(document.module().function_named("g"), Error);
}

TEST(IrDrawing, KeepsTheFilesTextAsText) {
  if (find_program("dot").empty()) GTEST_SKIP() << "Graphviz is not installed";
  const Document document(
      "define void @\"<i>\"() {\n\"<script>&lt;&x;\\N\xFF\x01\\\":\n  call void asm \"\\\", \"]\"()\n  ret "
      "void\n}");
  const std::string svg = draw_svg(document.module(), document.module().functions.at(0), "/a\"><b?c&d#");
  EXPECT_TRUE(svg.starts_with("<svg"));
  EXPECT_THAT(svg, HasSubstr("&quot;&lt;script&gt;&amp;lt;&amp;x;\\N\uFFFD␁\\&quot;:"));
  EXPECT_THAT(svg, HasSubstr("xlink:href=\"/a%22%3E%3Cb?c&amp;d#2\""));
  EXPECT_THAT(svg, Not(HasSubstr("<i>")));
}

}  // namespace lode::ir
