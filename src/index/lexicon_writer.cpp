#include "index/lexicon_writer.h"

#include <algorithm>
#include <array>
#include <bit>

#include "index/lexicon_format.h"
#include "index/terms.h"

namespace lode::index {
namespace {

// Scanning this few leaves is as quick as looking up trigrams.
constexpr size_t kFewLeaves = 16;

constexpr auto kAsciiSymbols = [] {
  std::array<uint8_t, 128> table{};
  for (int byte = 0; byte < 128; ++byte) table[byte] = symbol_of(text::to_lower(static_cast<char>(byte)));
  return table;
}();

// In whole characters. Both terms are in a pool, so reading past them is safe.
size_t shared_size(std::string_view previous, std::string_view term) {
  const size_t most = std::min(previous.size(), term.size());
  size_t size = 0;
  while (size < most) {
    const uint64_t differences = load<uint64_t>(&previous[size]) ^ load<uint64_t>(&term[size]);
    size += std::countr_zero(differences) / 8;
    if (differences != 0) break;
  }
  size = std::min(size, most);
  while (size < term.size() && size > 0 && text::is_continuation(term[size])) --size;
  return size;
}

class TrigramWriter {
 public:
  // The trigrams within the first `shared` bytes have been posted to this leaf already.
  void add(std::string_view term, size_t shared) {
    if (text::is_ascii(term[0]) && !text::is_word_byte(term[0])) return;
    log_.make_room(term.size());
    Poster poster(log_);
    size_t at = shared;
    for (int back = 0; back < 2 && at > 0;) back += text::is_continuation(term[--at]) ? 0 : 1;
    uint32_t trigram = 0;
    for (size_t seen = 0; at <= term.size(); ++seen) {
      uint32_t symbol = kEndSymbol;
      if (at == term.size()) {
        ++at;
      } else if (text::is_ascii(term[at])) [[likely]] {
        symbol = kAsciiSymbols[term[at++]];
      } else {
        const auto [code, size] = text::decode_wide(term.substr(at));
        symbol = symbol_of(text::fold(code));
        at += size;
      }
      trigram = next_trigram(trigram, symbol);
      if (seen >= 2) poster.post(trigram, false, last_posted_[trigram]);
    }
  }

  void end_leaf() { log_.end_number(); }

  void write(PartWriter& out, std::string& record) const {
    std::vector<uint32_t> trigrams;
    for (uint32_t trigram = 0; trigram < kTrigramCount; ++trigram) {
      if (last_posted_[trigram] != 0) trigrams.push_back(trigram);
    }
    const InvertedLog lists(log_, kTrigramCount, trigrams);
    std::vector<TrigramRow> rows;
    for (uint32_t offset = 0; const uint32_t trigram : trigrams) {
      rows.push_back({trigram, lists.first(trigram), offset, lists.end(trigram) - offset});
      offset = lists.end(trigram);
    }
    put_fixed(record, out.append(lists.bytes()));
    out.append_table(rows, record);
  }

 private:
  PostingLog log_;
  Zeroed<uint32_t> last_posted_{kTrigramCount};
};

}  // namespace

void write_lexicon(const TermPool& pool, PostingLog log, PartWriter& out, std::string& record) {
  const std::vector<uint32_t> order = pool.sorted();
  const InvertedLog postings(log, pool.size(), order);
  put_fixed(record, static_cast<uint32_t>(log.ends.size()));
  put_fixed(record, out.append(postings.bytes()));
  log = {};

  const bool wants_trigrams = order.size() > kFewLeaves * kLeafSize;
  const uint64_t leaves_start = out.size();
  TrigramWriter trigrams;
  std::vector<LeafRow> rows;
  std::string leaf;
  uint32_t postings_end = 0;
  for (size_t begin = 0; begin < order.size(); begin += kLeafSize) {
    const size_t end = std::min(order.size(), begin + kLeafSize);
    for (size_t i = end; i < std::min(order.size(), end + kLeafSize); ++i) {
      pool.prefetch(pool.offset_of(order[i]));
      postings.prefetch(order[i]);
    }
    LeafRow row{.key = sort_key(text::fold(pool[order[begin]])), .postings = postings_end};
    std::string_view previous;
    int64_t previous_first = 0;
    leaf.clear();
    for (size_t i = begin; i < end; ++i) {
      const std::string_view term = pool[order[i]];
      const size_t shared = shared_size(previous, term);
      const int64_t first = postings.first(order[i]);
      const uint32_t rest = postings.end(order[i]) - postings_end;
      leaf += static_cast<char>(shared);
      leaf += static_cast<char>(term.size() - shared);
      leaf += term.substr(shared);
      put_varint(leaf, zigzag(first - previous_first) << 1 | (rest > 0 ? 1 : 0));
      if (rest > 0) put_varint(leaf, rest);
      if (wants_trigrams) trigrams.add(term, shared);
      previous = term;
      previous_first = first;
      postings_end += rest;
    }
    trigrams.end_leaf();
    row.offset = out.append(leaf).offset - leaves_start;
    row.size = leaf.size();
    rows.push_back(row);
  }
  put_fixed(record, Extent{leaves_start, out.size() - leaves_start});
  out.append_table(rows, record);
  if (wants_trigrams) {
    trigrams.write(out, record);
  } else {
    put_fixed(record, std::array<Extent, 2>());
  }
}

}  // namespace lode::index
