#include "support.h"

#include "ir/extractor.h"
#include "ir/parser.h"
#include "ir/pattern.h"
#include "ir/summary.h"

namespace lode::ir {
namespace {

void for_each_hit(const Pattern& pattern, std::string_view text,
                  const std::function<void(const Hit&)>& found) {
  Extractor extractor;
  const Extract extract = extractor.extract(text);
  Matcher matcher(pattern);
  size_t hits = 0;
  matcher.match(extract.facts, [&](const Hit& hit) {
    ++hits;
    found(hit);
  });
  EXPECT_EQ(matcher.count(extract.facts), hits);
  if (hits > 0) {
    EXPECT_THAT(pattern.features(), ::testing::IsSubsetOf(extract.features.begin(), extract.features.end()));
  }
}

}  // namespace

std::string in_function(std::string_view body) {
  return "define void @f(i32 %a, i32 %b, ptr %p, i1 %c) {\n" + std::string(body) + "\nret void\n}\n";
}

Strings problems_in(std::string_view text) {
  Parser parser;
  const Module& module = parser.parse(text);
  Strings found;
  for (const Problem& problem : module.problems) found.push_back(describe(problem, module, "").substr(1));
  return found;
}

std::vector<uint32_t> hit_lines(std::string_view pattern, std::string_view text, bool exact_types) {
  std::vector<uint32_t> lines;
  for_each_hit(Pattern(pattern, exact_types), text, [&](const Hit& hit) { lines.push_back(hit.line); });
  return lines;
}

Strings bindings(std::string_view pattern, std::string_view text) {
  const Pattern compiled(pattern);
  Strings found;
  for_each_hit(compiled, text, [&](const Hit& hit) {
    std::string& line = found.emplace_back();
    for (size_t i = 0; i < hit.bindings.size(); ++i) {
      line += (i == 0 ? "" : " ") + compiled.variables()[i] + '=' + std::string(hit.bindings[i]);
    }
  });
  return found;
}

std::string facts_text(std::string_view text) {
  Parser parser;
  Summariser summariser;
  const Module& module = parser.parse(text);
  std::string out;
  for (const Function& function : module.functions)
    summariser.summarise(module, function).append_text(out, "f");
  return out;
}

}  // namespace lode::ir
