// Alters a sound segment and its catalog, gives them right checksums again, and searches them.
// The first byte of the input chooses a query. Each five after it are a change: u8 part, u16 offset from its
// end, u16 new value.

#include <fmt/core.h>

#include <array>

#include "query/line_reader.h"
#include "small_index.h"

namespace {

using namespace lode;

struct Body {
  index::PartId id;
  std::string bytes;
  size_t root_size;

  explicit Body(const index::Part& part) : id(part.id()), root_size(part.root().rest().size()) {
    bytes.assign(part.read({0, 0}).data(), part.root().rest().end());
  }

  std::shared_ptr<const index::Part> sealed() const {
    index::PartWriter out = index::Folder().create_tags(id);
    out.append(std::string_view(bytes).substr(0, bytes.size() - root_size));
    return out.finish(std::string_view(bytes).substr(bytes.size() - root_size));
  }
};

std::array<Body, 2> sound_bodies() {
  std::string many;
  // Enough words for trigrams, and enough text for two blocks.
  for (int i = 0; i < 1100; ++i) many += fmt::format("word{} {}", i, i % 50 == 0 ? "/* a */ \"b\"\n" : "");
  const index::Snapshot snapshot = fuzz::index_of(
      {{"a.c", many},
       {"b.ll", "define i32 @w.1(i32 %x) {\n  %y = add i32 %x, 1\n  ret i32 %y\n}\ndeclare void @w2()\n"}});
  return {Body(*snapshot.segments()[0]->part()), Body(*snapshot.base()->part())};
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  static const std::array<Body, 2> sound = sound_bodies();
  constexpr std::string_view kQueries[] = {"*109*",        "refs:word5", R"("a * / b"~1)", R"("b word51")",
                                           "a in:comment", "defs:w.*",   "defs:w2",        R"(re:/add\s/)",
                                           "ir:add",       "path:b OR 1"};
  if (size == 0) return 0;
  std::array<Body, 2> bodies = sound;
  for (size_t at = 1; at + 5 <= size; at += 5) {
    std::string& bytes = bodies[data[at] % 4 == 0 ? 1 : 0].bytes;
    std::memcpy(&bytes[bytes.size() - 2 - load<uint16_t>(data + at + 1) % (bytes.size() - 1)], data + at + 3,
                2);
  }
  try {
    const index::Snapshot snapshot({}, std::make_shared<index::Catalog>(bodies[1].sealed()), nullptr,
                                   {std::make_shared<index::Segment>(bodies[0].sealed())});
    query::Search search(snapshot,
                         query::parse(kQueries[static_cast<uint8_t>(data[0]) % std::size(kQueries)]),
                         snapshot.findable_files());
    query::LineReader reader(search, {.before = 1, .after = 1, .definitions = true});
    for (const index::FileId file : search.ranked(query::Order::Relevance)) {
      snapshot.file(file);
      reader.read(file, [](const query::Line&) { return true; });
    }
  } catch (const Error&) {
    return 0;  // a refusal
  }
  return 0;
}
