// The first byte picks a language, and the rest is a file in it. Its regions must not depend on where it
// is cut or on the vector code. The readers that prepare text for ctags must cope with it too.

#include <cstdint>
#include <cstdlib>

#include "../tests/text/plain_lexing.h"
#include "symbols/layout.h"
#include "symbols/outline.h"
#include "symbols/tags.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace lode::text;
  using namespace lode::symbols;
  if (size == 0) return 0;
  const Language& language = languages()[data[0] % languages().size()];
  const std::string_view text(reinterpret_cast<const char*>(data) + 1, size - 1);
  detect_language(text, text);
  if (regions(language, text, fastest_pair_finder(), size) != regions(language, text, stop_everywhere, 0)) {
    std::abort();
  }

  std::vector<Definition> definitions;
  if (language.ctags_parser().starts_with("C")) {
    Outline outline;
    if (!outline.read(language, text).empty())
      definitions.push_back({.name = "a", .line = 2, .last_line = 9});
    outline.is_c_only();
    outline.complete(definitions);
  } else if (language.ctags_parser().starts_with("Lode")) {
    Layout layout;
    layout.read(language, text);
    for (uint32_t line = 1; line < 9; ++line)
      definitions.push_back({.name = "a", .kind = "class", .line = line});
    layout.complete(definitions);
  } else if (language.ctags_parser().empty()) {
    std::string tags(text);
    read_tags(tags, definitions);
  }
  return 0;
}
