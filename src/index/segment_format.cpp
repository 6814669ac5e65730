#include "index/segment_format.h"

#include "base/hash.h"
#include "source/path.h"
#include "text/unicode.h"

namespace lode::index {

uint8_t token_mark(std::string_view token) {
  return token.empty() ? kNoToken : 1 + hash64(text::fold(token)) % 255;
}

ContentKey content_key(std::string_view path, const text::Language& language, std::string_view text) {
  // Where ctags chooses its parser by the file's name, the name decides the definitions.
  const uint64_t name = language.ctags_parser().empty() ? hash64(source::base_name(path)) : 0;
  const uint64_t seed = text::language_table_digest() + language.id + name;
  const XXH128_hash_t hash = XXH3_128bits_withSeed(text.data(), text.size(), seed);
  return load<ContentKey>(reinterpret_cast<const char*>(&hash));
}

}  // namespace lode::index
