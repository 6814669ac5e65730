// Parses any text as a query, and runs what parses over a small index.

#include <cstdlib>

#include "index/builder.h"
#include "index/update.h"
#include "query/line_reader.h"

namespace {

using namespace lode;

index::Snapshot small_index() {
  constexpr std::pair<const char*, const char*> kFiles[] = {
      {"a.ll", "define i32 @f(i32 %x) {\n  %y.1 = add i32 %x, 1\n  ret i32 %y.1\n}\n"},
      {"src/b.c", "/* 日本 é */ int main() {\r\n  return a->b[0x1f] + 1.5 + \"a b\"; }"}};
  const index::Folder memory;
  index::Builder builder(memory, {}, 1, 1 << 20, 0);
  index::Changes changes;
  for (const auto& [path, text] : kFiles) {
    const text::Language& language = text::detect_language(path, text);
    changes.put.push_back(
        {.path = path,
         .facts = {.content = builder.add(0, {path, &language, text}), .language = language.id}});
  }
  builder.finish(0);
  changes.segments = builder.segments();
  return index::apply(memory, index::Snapshot(), changes);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  static const index::Snapshot snapshot = small_index();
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
