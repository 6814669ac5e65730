#include "query/word_blocks.h"

#include "base/parallel.h"
#include "query/word_lookup.h"

namespace lode::query {
namespace {

// Weighs the postings of one segment.
class PostingsReader {
 public:
  PostingsReader(const index::Segment& segment, size_t number, const WordTest& word, bool is_reference,
                 std::optional<text::Region> region, WordBlocks& found)
      : segment_(segment),
        number_(number),
        word_(word),
        is_reference_(is_reference),
        region_(region),
        found_(found) {}

  void read(const index::Lexicon& lexicon, const WordLookup& lookup) {
    lexicon_ = &lexicon;
    decimals_.reset();
    lookup.scan(lexicon, [&](std::string_view token, Evidence evidence, const index::Postings& postings) {
      if (evidence == Evidence::Word || evidence == Evidence::AfterDigits) {
        add_word(token, evidence, postings);
      } else {
        add_other(evidence, postings);
      }
    });
    // The word after the digits of an overlong term is posted with no mark.
    if (region_ != text::Region::Code) return;
    lexicon.scan(
        index::overlong_shape(index::Alphabet::Hex),
        [&](std::string_view, const index::Postings& postings) { add_other(Evidence::Possible, postings); });
  }

 private:
  // A mark says that the word stands in code. Without one, it may be in a comment or in a string.
  void add_word(std::string_view token, Evidence evidence, const index::Postings& postings) {
    const bool needs_mark = region_ == text::Region::Code;
    Bitset& candidates = found_.candidates.edit(number_);
    Bitset* sure = !region_ || needs_mark ? &found_.sure.edit(number_) : nullptr;
    Bitset* as_typed =
        word_.ignores_case() && token == word_.word().text ? &found_.as_typed.edit(number_) : nullptr;

    const text::Language* language = nullptr;
    bool takes_any = true;
    bool takes_marked = true;
    postings.each([&, first = lexicon_->first_block()](uint32_t offset, bool in_code) {
      const uint32_t block = first + offset;
      if (is_reference_) {
        if (const auto* next = &segment_.language_of(segment_.block(block));
            std::exchange(language, next) != next) {
          takes_any = language->every_word_is_reference();
          takes_marked = takes_any || (evidence == Evidence::Word && !language->is_keyword(token));
        }
      }
      if (in_code ? !takes_marked : !takes_any || needs_mark) return;
      candidates.insert(block);
      if (sure != nullptr) sure->insert(block);
      if (as_typed != nullptr) as_typed->insert(block);
    });
  }

  void add_other(Evidence evidence, const index::Postings& postings) {
    const bool is_number = evidence == Evidence::Digits || evidence == Evidence::InDecimal;
    if (is_number && is_reference_) return;
    const bool can_prove = evidence != Evidence::Possible && !region_ && !is_reference_;
    Bitset& candidates = found_.candidates.edit(number_);
    Bitset& sure = found_.sure.edit(number_);
    postings.each([&](uint32_t offset, bool) {
      const bool may_be_decimal = is_number && decimals().contains(offset);
      if (evidence == Evidence::InDecimal && !may_be_decimal) return;
      candidates.insert(lexicon_->first_block() + offset);
      if (can_prove && !may_be_decimal) sure.insert(lexicon_->first_block() + offset);
    });
  }

  // The blocks of the lexicon in hand that may hold a decimal.
  const Bitset& decimals() {
    if (decimals_) return *decimals_;
    decimals_.emplace(lexicon_->block_count());
    lexicon_->scan(index::Shape(decimal_point()), [&](std::string_view, const index::Postings& postings) {
      postings.each([&](uint32_t offset, bool) { decimals_->insert(offset); });
    });
    return *decimals_;
  }

  const index::Segment& segment_;
  size_t number_;
  const WordTest& word_;
  bool is_reference_;
  std::optional<text::Region> region_;
  WordBlocks& found_;
  const index::Lexicon* lexicon_ = nullptr;
  std::optional<Bitset> decimals_;
};

}  // namespace

WordBlocks find_word_blocks(const Context& context, const WordTest& word, bool is_reference,
                            std::optional<text::Region> region) {
  const index::Snapshot& snapshot = context.snapshot;
  const WordLookup lookup(word);
  WordBlocks found{BlockSet(snapshot), BlockSet(snapshot), BlockSet(snapshot)};
  const auto read_segment = [&](size_t number, size_t) {
    PostingsReader reader(*snapshot.segments()[number], number, word, is_reference, region, found);
    for (const index::Lexicon& lexicon : snapshot.segments()[number]->lexicons()) {
      context.check_stop();
      reader.read(lexicon, lookup);
    }
  };
  if (word.is_exact()) {
    parallel_if_slow(snapshot.segments().size(), read_segment);
  } else {
    parallel_for(snapshot.segments().size(), 1, read_segment);
  }
  return found;
}

}  // namespace lode::query
