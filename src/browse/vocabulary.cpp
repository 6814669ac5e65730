#include "browse/vocabulary.h"

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "index/passage.h"
#include "index/update.h"
#include "text/unicode.h"

namespace lode::browse {
namespace {

using query::Field;

// How many leaves are read, and how many terms kept, at first. It grows until there are words enough.
constexpr size_t kFirstEffort = 192;
constexpr size_t kGrowth = 8;

struct Leaf {
  uint64_t weight;
  uint32_t number;
  uint32_t segment;
  const index::Lexicon* lexicon;
  const index::Shape* shape;
};

// A word in one lexicon.
struct Term {
  std::string word;
  const Leaf* leaf;
  index::Postings postings;
};

// Common words come first, then short ones.
auto rank(size_t weight, std::string_view word) { return std::tuple(SIZE_MAX - weight, word.size(), word); }

std::vector<Leaf> leaves_for(const index::Snapshot& snapshot, const std::vector<index::Shape>& shapes) {
  std::vector<Leaf> leaves;
  for (uint32_t segment = 0; segment < snapshot.segments().size(); ++segment) {
    for (const index::Lexicon& lexicon : snapshot.segments()[segment]->lexicons()) {
      for (const index::Shape& shape : shapes) {
        for (const uint32_t leaf : lexicon.leaves(shape))
          leaves.push_back({lexicon.leaf_weight(leaf), leaf, segment, &lexicon, &shape});
      }
    }
  }
  return leaves;
}

// The `most` best terms of these leaves.
std::vector<Term> best_terms(const View& view, std::span<const Leaf> leaves, const WordRequest& request,
                             size_t most) {
  const auto rank_of = [](const Term& term) { return rank(term.postings.weight(), term.word); };
  std::vector<Term> heap;  // the worst is on top
  for (const Leaf& leaf : leaves) {
    view.check_stop();
    leaf.lexicon->scan(*leaf.shape, {&leaf.number, 1},
                       [&](std::string_view word, const index::Postings& postings) {
                         if (heap.size() == most && rank(postings.weight(), word) >= rank_of(heap.front()))
                           return;
                         if (text::classify(text::decode(word).code) == text::CharacterClass::Other) return;
                         if (request.accepts && !request.accepts(word)) return;
                         if (heap.size() == most) {
                           std::ranges::pop_heap(heap, {}, rank_of);
                           heap.pop_back();
                         }
                         heap.push_back({std::string(word), &leaf, postings});
                         std::ranges::push_heap(heap, {}, rank_of);
                       });
  }
  return heap;
}

bool is_visible(const index::Snapshot& snapshot, size_t segment, uint32_t block) {
  const uint32_t content = snapshot.segments()[segment]->block(block).content;
  bool found = false;
  snapshot.each_holder(segment, {&content, 1}, [&](size_t, index::FileId) { found = true; });
  return found;
}

bool is_defined(const index::Snapshot& snapshot, size_t number, std::string_view name) {
  const index::Segment& segment = *snapshot.segments()[number];
  index::Passage passage;
  bool found = false;
  for (const index::DefinitionTable& table : segment.definitions()) {
    table.find(name, [&](uint32_t block, bool) {
      if (found || !is_visible(snapshot, number, block)) return;
      passage.load(segment, block);
      found = std::ranges::count(passage.definitions(), name, &symbols::Definition::name) > 0;
    });
  }
  return found;
}

// Lexicons also have the words of files that are hidden, or have since been changed.
bool is_held(const index::Snapshot& snapshot, Field field, const std::vector<const Term*>& terms) {
  bool found = false;
  for (size_t segment = 0; field == Field::Defs && !found && segment < snapshot.segments().size(); ++segment)
    found = is_defined(snapshot, segment, terms[0]->word);
  for (size_t i = 0; field != Field::Defs && !found && i < terms.size(); ++i) {
    const Leaf& leaf = *terms[i]->leaf;
    terms[i]->postings.each_while([&](uint32_t block, bool is_reference) {
      const index::Segment& segment = *snapshot.segments()[leaf.segment];
      block += leaf.lexicon->first_block();
      found = (field != Field::Refs ||
               (is_reference && !segment.language_of(segment.block(block)).is_keyword(terms[i]->word))) &&
              is_visible(snapshot, leaf.segment, block);
      return !found;
    });
  }
  return found;
}

// Counts the blocks of a snapshot's own files that hold a word.
class BlockCounter {
 public:
  explicit BlockCounter(const index::Snapshot& snapshot)
      : snapshot_(snapshot), contents_(snapshot.segments().size()) {}

  size_t count(const std::vector<const Term*>& terms) {
    size_t blocks = 0;
    for (const Term* term : terms) {
      const Leaf& leaf = *term->leaf;
      const index::Segment& segment = *snapshot_.segments()[leaf.segment];
      Bitset& contents = contents_[leaf.segment];
      if (contents.size() == 0) contents = index::live_contents(snapshot_, leaf.segment);
      term->postings.each([&](uint32_t block, bool) {
        blocks += contents.contains(segment.block(leaf.lexicon->first_block() + block).content) ? 1 : 0;
      });
    }
    return blocks;
  }

 private:
  const index::Snapshot& snapshot_;
  std::vector<Bitset> contents_;  // of each segment, once needed
};

std::vector<std::string> held_words(const View& view, const std::vector<Term>& terms,
                                    const WordRequest& request) {
  struct Word {
    size_t weight = 0;
    std::vector<const Term*> terms;
    bool is_counted = false;
  };
  std::unordered_map<std::string_view, Word> merged(terms.size());
  for (const Term& term : terms) {
    Word& word = merged[term.word];
    word.weight += term.postings.weight();
    word.terms.push_back(&term);
  }
  const auto rank_of = [](const Word* word) { return rank(word->weight, word->terms[0]->word); };
  std::vector<Word*> heap;  // the best is on top
  heap.reserve(merged.size());
  for (auto& [text, word] : merged) heap.push_back(&word);
  std::ranges::make_heap(heap, std::greater(), rank_of);

  const bool ignores_case = request.field != Field::Defs && request.field != Field::Refs;
  BlockCounter counter(view.snapshot);
  std::vector<std::string> words;
  while (!heap.empty() && words.size() < request.most) {
    view.check_stop();
    std::ranges::pop_heap(heap, std::greater(), rank_of);
    Word& best = *heap.back();
    // A weight is never below the count, so a word that is on top once counted is the best.
    if (view.snapshot.limits() != nullptr && !std::exchange(best.is_counted, true)) {
      best.weight = counter.count(best.terms);
      std::ranges::push_heap(heap, std::greater(), rank_of);
      continue;
    }
    if (best.weight == 0) break;
    heap.pop_back();
    const std::string& word = best.terms[0]->word;
    const auto is_same = [&](const std::string& other) { return text::fold(other) == text::fold(word); };
    if (ignores_case && std::ranges::any_of(words, is_same)) continue;
    if (is_held(view.snapshot, request.field, best.terms)) words.push_back(word);
  }
  return words;
}

}  // namespace

index::Fragment start_of(std::string_view prefix) {
  index::Fragment fragment = index::Fragment::of(text::fold(prefix), true);
  fragment.ends = false;
  return fragment;
}

std::vector<std::string> common_words(const View& view, const WordRequest& request) {
  const std::vector<index::Shape> shapes(request.fragments.begin(), request.fragments.end());
  std::vector<Leaf> leaves = leaves_for(view.snapshot, shapes);
  if (view.snapshot.limits() != nullptr)
    return held_words(view, best_terms(view, leaves, request, SIZE_MAX), request);
  for (size_t effort = kFirstEffort;; effort *= kGrowth) {
    const std::span<Leaf> heaviest(leaves.data(), std::min(effort, leaves.size()));
    std::ranges::nth_element(leaves, leaves.begin() + std::ssize(heaviest), std::greater(), &Leaf::weight);
    const std::vector<Term> terms = best_terms(view, heaviest, request, 2 * effort);
    std::vector<std::string> words = held_words(view, terms, request);
    const bool saw_all = heaviest.size() == leaves.size() && terms.size() < 2 * effort;
    if (words.size() >= request.enough || saw_all) return words;
  }
}

}  // namespace lode::browse
