// Parses any text as a query, and runs what parses over a small index.

#include <cstdlib>

#include "query/line_reader.h"
#include "small_index.h"

using namespace lode;

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  static const index::Snapshot snapshot =
      fuzz::index_of({{"a.ll", "define i32 @f(i32 %x) {\n  %y.1 = add i32 %x, 1\n  ret i32 %y.1\n}\n"},
                      {"src/b.c", "/* 日本 é */ int main() {\r\n  return a->b[0x1f] + 1.5 + \"a b\"; }"}});
  try {
    const query::Query parsed = query::parse({data, size});
    if (to_string(parsed).empty()) std::abort();
    query::Search search(snapshot, parsed, snapshot.findable_files());
    query::LineReader reader(search, {.before = 1, .after = 1, .definitions = true});
    for (const index::FileId file : search.ranked(query::Order::Relevance)) {
      reader.read(file, [](const query::Line& line) {
        if (!line.ranges.empty() && line.ranges.back().end > line.text.size()) std::abort();
        return true;
      });
    }
  } catch (const CorruptData&) {
    std::abort();
  } catch (const Error&) {
    return 0;  // a refusal
  }
  return 0;
}
