#include "index/lexicon_builder.h"

#include <algorithm>
#include <array>
#include <bit>

#include "base/hash.h"
#include "index/lexicon_writer.h"
#include "index/terms.h"

namespace lode::index {
namespace {

uint64_t hash_of_short(uint64_t key) { return key * 0x9E3779B97F4A7C15; }
uint64_t hash_of_long(uint64_t key) { return key; }

constexpr auto kFollowers = [] {
  std::array<uint8_t, 256> table{};
  for (int byte = 0; byte < 256; ++byte) table[byte] = follower_of(static_cast<char>(byte));
  return table;
}();

}  // namespace

template <typename Hash>
void LexiconBuilder::HashTable::make_room(size_t more, const Hash& hash_of_key) {
  if ((used + more) * 4 < slots.size() * 3) return;
  Zeroed<Slot> larger(std::bit_ceil((used + more) * 4 / 3 + 2));
  shift = 64 - std::countr_zero(larger.size());
  for (const Slot& slot : slots) {
    if (slot.last_posted == 0) continue;
    size_t at = hash_of_key(slot.key) >> shift;
    while (larger[at].last_posted != 0) at = (at + 1) & (larger.size() - 1);
    larger[at] = slot;
  }
  slots = std::move(larger);
}

LexiconBuilder::LexiconBuilder(uint64_t expected_text) {
  // Growing a table displaces the common words, which otherwise come first and so get their own slots.
  short_.make_room(expected_text / 1024, hash_of_short);
  long_.make_room(expected_text / 256, hash_of_long);
  log_.make_room(expected_text / 16);
}

size_t LexiconBuilder::memory() const {
  const size_t kept =
      pool_.bytes() + 4 * pool_.size() + 4 * size_t{log_.size} + filters_.size() * sizeof filter_;
  const size_t to_collect = (short_.slots.size() + long_.slots.size()) * sizeof(Slot);
  const size_t to_write = 24 * pool_.size() + 2 * size_t{log_.size};
  return kept + std::max(to_collect, to_write);
}

void LexiconBuilder::make_room(size_t terms) {
  short_.make_room(terms, hash_of_short);
  long_.make_room(terms, hash_of_long);
  log_.make_room(terms);
}

inline LexiconBuilder::Slot& LexiconBuilder::short_slot(uint64_t key) {
  for (size_t at = hash_of_short(key) >> short_.shift;; at = (at + 1) & (short_.slots.size() - 1)) {
    Slot& slot = short_.slots[at];
    if (slot.key == key) [[likely]]
      return slot;
    if (slot.last_posted != 0) continue;
    slot.key = key;
    slot.term = pool_.add(
        {reinterpret_cast<const char*>(&slot.key), static_cast<size_t>(std::bit_width(key) + 7) / 8});
    ++short_.used;
    return slot;
  }
}

inline LexiconBuilder::Slot& LexiconBuilder::long_slot(std::string_view word, uint64_t hash) {
  for (size_t at = hash >> long_.shift;; at = (at + 1) & (long_.slots.size() - 1)) {
    Slot& slot = long_.slots[at];
    if (slot.last_posted == 0) {
      slot.term = pool_.add(word);
      slot.key = hash >> 32 << 32 | pool_.offset_of(slot.term);
      ++long_.used;
      return slot;
    }
    if ((slot.key ^ hash) >> 32 == 0 && pool_.at(static_cast<uint32_t>(slot.key)) == word) return slot;
  }
}

void LexiconBuilder::add_term(std::string_view term, bool in_code) {
  make_room(1);
  uint64_t key = 0;
  term.copy(reinterpret_cast<char*>(&key), sizeof key);
  Slot& slot = term.size() <= sizeof key ? short_slot(key) : long_slot(term, hash64(term));
  Poster(log_).post(slot.term, in_code, slot.last_posted);
}

BlockSummary LexiconBuilder::add_text(std::string_view text, std::span<const text::Span> spans) {
  BlockSummary summary;
  uint64_t last_word = 0;
  for (size_t offset = 0; offset < text.size();) {
    offset = window_.load(text, offset, spans);
    add_words();
    add_pairs();
    filter_.add(window_, last_word);
    for (const uint32_t at : window_.characters()) {
      const char* character = window_.bytes() + at;
      add_term({character, text::decode_wide({character, 4}).size}, window_.in_code(at));
    }
    summary.line_feeds += window_.line_feeds();
    summary.words += window_.word_edges().size() / 2;
    summary.is_ascii &= window_.is_ascii();
  }
  if (!summary.is_ascii) filter_.add_all();
  return summary;
}

void LexiconBuilder::add_pairs() {
  make_room(window_.punctuation().size());
  const auto* bytes = reinterpret_cast<const uint8_t*>(window_.bytes());
  Poster poster(log_);
  for (const uint32_t at : window_.punctuation()) {
    Slot& slot = short_slot(bytes[at] | kFollowers[bytes[at + 1]] << 8);
    poster.post(slot.term, false, slot.last_posted);
  }
}

// In passes, so that each is a tight loop and a slot has been fetched by the time that it is needed.
void LexiconBuilder::add_words() {
  const std::span<const uint32_t> edges = window_.word_edges();
  const size_t count = edges.size() / 2;
  if (short_words_.size() <= count) {
    short_words_.resize(count + 1);
    long_words_.resize(count + 1);
  }
  const char* const bytes = window_.bytes();
  Pending* short_end = short_words_.data();
  Pending* long_end = long_words_.data();
  for (size_t i = 0; i < count; ++i) {
    const uint32_t offset = edges[2 * i];
    const uint32_t size = edges[2 * i + 1] - offset;
    if (size > kMaxTermSize) [[unlikely]] {
      add_overlong({bytes + offset, size});
      continue;
    }
    *short_end =
        *long_end = {load<uint64_t>(bytes + offset) & ~uint64_t{0} >> (-8 * size & 63), offset, size};
    const size_t is_long = (8 - size) >> 31;
    long_end += is_long;
    short_end += 1 - is_long;
  }
  const std::span shorter(short_words_.data(), short_end);
  const std::span longer(long_words_.data(), long_end);

  make_room(count);
  for (const Pending& word : shorter)
    __builtin_prefetch(&short_.slots[hash_of_short(word.key) >> short_.shift]);
  for (Pending& word : longer) {
    word.key = hash64({bytes + word.offset, word.size});
    __builtin_prefetch(&long_.slots[word.key >> long_.shift]);
  }
  Poster poster(log_);
  for (const Pending& word : shorter) {
    Slot& slot = short_slot(word.key);
    poster.post(slot.term, window_.in_code(word.offset), slot.last_posted);
  }
  for (const Pending& word : longer)
    pool_.prefetch(static_cast<uint32_t>(long_.slots[word.key >> long_.shift].key));
  for (const Pending& word : longer) {
    Slot& slot = long_slot({bytes + word.offset, word.size}, word.key);
    poster.post(slot.term, window_.in_code(word.offset), slot.last_posted);
  }
}

void LexiconBuilder::add_overlong(std::string_view word) {
  add_term(overlong_term(word));
  // What follows the digits is a token, which a search for that very word must find.
  const std::string_view token = word.substr(std::ranges::find_if_not(word, text::is_digit) - word.begin());
  if (!token.empty() && token.size() <= kMaxTermSize) add_term(token);
}

void LexiconBuilder::write(PartWriter& out, std::string& record) && {
  short_ = {};
  long_ = {};
  write_lexicon(pool_, std::move(log_), out, record);
  out.append_table(filters_, record);
}

}  // namespace lode::index
