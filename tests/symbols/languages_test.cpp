#include <gmock/gmock.h>

#include <algorithm>

#include "symbols/ctags.h"
#include "text/samples.h"
#include "text/words.h"

namespace lode::symbols {
namespace {

TEST(Languages, DefineTheNameOnceThoughItStandsElsewhereToo) {
  // What these define depends on the version of ctags, or is nothing.
  constexpr std::string_view kUndefined = "plain llvm docker toml xml mandoc uuencode";
  Ctags ctags({.program = find_ctags()});
  for (const text::Sample& sample : text::kLanguageSamples) {
    const std::string text = sample.text();
    const text::Language& language = text::detect_language(sample.path, text);
    if (text::words::contains(kUndefined, language.name)) continue;
    std::vector<uint32_t> lines;
    for (const Definition& definition : ctags.definitions(sample.path, language, text)) {
      if (definition.name == "item" || definition.name == ".item") lines.push_back(definition.line);
    }
    const auto first = 1 + std::ranges::count(text.substr(0, text.find("item")), '\n');
    EXPECT_THAT(lines, ::testing::ElementsAre(first)) << sample.path;
  }
}

}  // namespace
}  // namespace lode::symbols
