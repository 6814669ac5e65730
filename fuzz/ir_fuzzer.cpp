// An input is a pattern, a NUL, and a file of IR. Without a NUL it is both.

#include <algorithm>
#include <cstdlib>

#include "base/error.h"
#include "ir/annotate.h"
#include "ir/document.h"
#include "ir/drawing.h"
#include "ir/extractor.h"
#include "ir/pattern.h"
#include "ir/summary.h"

namespace {

void require(bool condition) {
  if (!condition) std::abort();
}

void view(std::string_view text) {
  const lode::ir::Document document(text);
  const lode::ir::Module& module = document.module();
  size_t end = 0;
  for (const lode::ir::Mention& name : document.names()) {
    require(name.offset >= end);
    end = name.offset + name.length;
    if (name.defines) document.card(name.value);
  }
  require(end <= text.size());
  std::string out = annotate(module);
  lode::ir::Summariser summariser;
  for (const lode::ir::Function& function : module.functions) {
    summariser.summarise(module, function).append_json(out, "");
    draw_dot(module, function, "#");
  }
  for (const lode::ir::Problem& problem : module.problems) require(problem.offset <= text.size());
}

void search(const lode::ir::Pattern& pattern, const lode::ir::Extract& extract) {
  lode::ir::Matcher matcher(pattern);
  size_t hits = 0;
  matcher.match(extract.facts, [&](const lode::ir::Hit&) { ++hits; });
  require(hits == matcher.count(extract.facts));
  for (const uint32_t key : pattern.features())
    require(hits == 0 || std::ranges::count(extract.features, key) == 1);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  const size_t cut = input.find('\0');
  const std::string_view text = input.substr(cut + 1);
  view(text);

  static lode::ir::Extractor extractor;
  const lode::ir::Extract extract = extractor.extract(text);
  try {
    search(lode::ir::Pattern(input.substr(0, cut), size % 2 == 1), extract);
  } catch (const lode::SyntaxError& error) {
    require(error.offset() <= size);
  } catch (const lode::CorruptData&) {
    require(false);
  } catch (const lode::Error&) {
    return -1;  // too many ways to try, which is slow to find out
  }
  return 0;
}
