// Right answers on five of LLVM's own tests. They are not part of lode: these cases skip unless the folder
// $LODE_SAMPLES, or else ../shared/samples beside the source tree, holds them.

#include <cstdlib>
#include <filesystem>
#include <map>

#include "base/file.h"
#include "base/process.h"
#include "ir/annotate.h"
#include "ir/document.h"
#include "ir/drawing.h"
#include "support.h"

namespace lode::ir {
namespace {

class IrSamples : public ::testing::Test {
 protected:
  void SetUp() override {
    const char* named = std::getenv("LODE_SAMPLES");
    folder_ = named != nullptr ? named : LODE_SOURCE_DIR "/../shared/samples";
    if (!std::filesystem::exists(folder_ + "/perimeter.ll")) GTEST_SKIP() << "no samples in " << folder_;
  }

  std::string sample(const std::string& name) const { return read_file(folder_ + '/' + name); }

 private:
  std::string folder_;
};

// By line, from the first `marker` on.
std::map<size_t, std::string> comments_from(std::string_view text, std::string_view marker) {
  std::map<size_t, std::string> found;
  for (size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    if (line.find(marker) != std::string_view::npos) found[number] = line.substr(line.find(marker));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return found;
}

void expect_annotations_agree(const std::string& text) {
  auto ours = comments_from(annotate(Document(text).module()), "; <");
  const auto theirs = comments_from(text, "; <");
  EXPECT_GT(theirs.size(), 90);
  for (const auto& [line, comment] : theirs) EXPECT_EQ(ours[line], comment) << line;
}

}  // namespace

TEST_F(IrSamples, Perimeter) {
  const std::string text = sample("perimeter.ll");
  expect_annotations_agree(text);
  EXPECT_THAT(hit_lines("%c = call where recursive(%c)", text), ElementsAre(116, 152, 156, 161, 166));
}

TEST_F(IrSamples, Macroblock) {
  const std::string text = sample("macroblock.ll");
  expect_annotations_agree(text);
  std::string phi = "phi(_";
  for (int i = 1; i < 34; ++i) phi += ", _";
  EXPECT_THAT(hit_lines(phi + ')', text), ::testing::Contains(813));
  EXPECT_THAT(facts_text(text), HasSubstr("irreducible cycles"));
  EXPECT_THAT(hit_lines("%b = br where irreducible(%b)", text), Not(IsEmpty()));
  if (find_program("dot").empty()) return;
  const Document document(text);
  EXPECT_THAT(draw_svg(document.module(), document.module().function_named("getAffNeighbour")),
              HasSubstr("meshBB392:"));
}

TEST_F(IrSamples, LoopGuards) {
  const Strings found = bindings("%p = phi ptr where induction(%p)", sample("loop-guards.ll"));
  EXPECT_EQ(found.size(), 22);
  EXPECT_THAT(found, ::testing::Each(::testing::ContainsRegex("^%p=%[ab]\\.addr\\.")));
}

TEST_F(IrSamples, NestsWithLcssa) {
  const std::string text = sample("nests-with-lcssa.ll");
  const std::string facts = facts_text(text);
  for (const char* nest : {"@f: [^\n]* depth 2\n", "@g: [^\n]* depth 3\n", "@h: [^\n]* depth 3\n"}) {
    EXPECT_THAT(facts, ::testing::ContainsRegex(nest));
  }
  for (const char* phi : {"%res.12 (add)", "%sum.22 (add)", "%prod.15 (multiply)", "LCSSA phis %split "})
    EXPECT_THAT(facts, HasSubstr(phi));
  EXPECT_THAT(hit_lines("%m = mul where depth(%m) == 3", text), ElementsAre(110, 111, 205, 206));

  auto ours = comments_from(annotate(Document(text).module()), "; preds");
  size_t wrong = 0;
  for (const auto& [line, comment] : comments_from(text, "; preds"))
    wrong += std::ranges::is_permutation(ours[line], comment) ? 0 : 1;
  EXPECT_EQ(wrong, 1);
}

TEST_F(IrSamples, IvSelectCmp) {
  const std::string text = sample("iv-select-cmp.ll");
  const auto lines = hit_lines("select(_, %iv, %rdx) where induction(%iv), reduction(%rdx)", text);
  EXPECT_THAT(lines, ::testing::Contains(190));
  EXPECT_GT(lines.size(), 5);
  const auto checks = comments_from(text, "; CHECK");
  for (const uint32_t line : lines) EXPECT_FALSE(checks.contains(line)) << line;
}

}  // namespace lode::ir
