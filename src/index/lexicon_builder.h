#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "base/zeroed.h"
#include "index/neighbours.h"
#include "index/part.h"
#include "index/postings.h"
#include "index/term_pool.h"
#include "index/term_window.h"
#include "text/lexer.h"

namespace lode::index {

// What a block's terms show in passing.
struct BlockSummary {
  size_t line_feeds = 0;
  size_t words = 0;
  bool is_ascii = true;
};

// Collects the terms of consecutive blocks in memory. A word's posting is marked if it stands in code.
class LexiconBuilder {
 public:
  // `expected_text` sizes the hash tables, which grow if it is wrong.
  explicit LexiconBuilder(uint64_t expected_text);

  // These post to the block in hand.
  BlockSummary add_text(std::string_view text, std::span<const text::Span> spans);
  void add_term(std::string_view term, bool in_code = false);
  void end_block() {
    log_.end_number();
    filters_.push_back(std::exchange(filter_, {}));
  }

  size_t block_count() const { return log_.ends.size(); }

  // The most that it would hold at once, if it were written now.
  size_t memory() const;

  // Writes the lexicon, and appends its description to `record`.
  void write(PartWriter& out, std::string& record) &&;

 private:
  struct Slot {
    uint64_t key;  // a term of up to eight bytes; or a longer one's hash << 32 | its offset in the pool
    uint32_t term;
    uint32_t last_posted;  // 0 in an empty slot
  };

  // Open addressing. The top bits of a hash choose the slot.
  struct HashTable {
    Zeroed<Slot> slots;
    size_t used = 0;
    int shift = 64;

    template <typename Hash>
    void make_room(size_t more, const Hash& hash_of_key);
  };

  // A word on its way to a table.
  struct Pending {
    uint64_t key;  // its first bytes; for a longer word, then its hash
    uint32_t offset;
    uint32_t size;
  };

  void add_pairs();
  void add_words();
  void add_overlong(std::string_view word);
  void make_room(size_t terms);
  Slot& short_slot(uint64_t key);
  Slot& long_slot(std::string_view word, uint64_t hash);

  TermPool pool_;
  PostingLog log_;
  HashTable short_, long_;
  std::vector<NeighbourFilter> filters_;
  NeighbourFilter filter_;  // of the block in hand
  TermWindow window_;
  std::vector<Pending> short_words_, long_words_;
};

}  // namespace lode::index
