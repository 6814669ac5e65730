#include "query/narrow.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <optional>

#include "base/parallel.h"
#include "index/terms.h"

namespace lode::query {
namespace {

// Costs, in nanoseconds.
constexpr int64_t kBlockCost = 3000;  // to unpack and match
constexpr int64_t kLookupCost = 4000;
constexpr int64_t kLeafCost = 1300;
constexpr int64_t kLeafCostByEnd = 500;  // most terms are ruled out by their last bytes
constexpr int64_t kTermCost = 30;
constexpr int64_t kPostingCost = 2;
constexpr int64_t kThreadCost = 100'000;  // the work that repays one

constexpr size_t kBatchSize = 32;           // leaves
constexpr int64_t kMaxLeafTerms = 1 << 20;  // bounds the memory for their lists

// A requirement with its shapes made.
struct Plan {
  Requirement::Kind kind;
  std::vector<Plan> children;
  std::shared_ptr<const index::Shape> shape;
  std::optional<index::Alphabet> overlong;
};

// Past `shapes_left`, the plan requires nothing more.
Plan plan_of(const Requirement& requirement, size_t& shapes_left) {
  Plan plan{requirement.kind};
  for (const Requirement& child : requirement.children) plan.children.push_back(plan_of(child, shapes_left));
  if (plan.kind != Requirement::Kind::Term) return plan;
  if (shapes_left == 0) return {Requirement::Kind::All};
  --shapes_left;
  const index::Fragment& fragment = requirement.fragment;
  plan.shape = std::make_shared<index::Shape>(fragment);
  if (!is_pair(fragment)) plan.overlong = index::overlong_alphabet(fragment);
  return plan;
}

// Where a result is missing, nothing is ruled out.
class Narrower {
 public:
  Narrower(const index::Snapshot& snapshot, Reach reach, double share)
      : snapshot_(snapshot), reach_(reach), share_(share) {
    for (size_t number = 0; number < snapshot.segments().size(); ++number) {
      for (const index::Lexicon& lexicon : snapshot.segments()[number]->lexicons())
        sources_.push_back({&lexicon, number});
      block_count_ += snapshot.segments()[number]->block_count();
    }
  }

  std::optional<BlockSet> run(const Plan& plan) {
    int64_t budget = budget_for(block_count_) + 8 * kLookupCost * std::ssize(sources_);
    return run(plan, budget, false);
  }

 private:
  struct Source {
    const index::Lexicon* lexicon;
    size_t segment;
  };

  // Some leaves of one lexicon, and the postings of the terms found there.
  struct Batch {
    const Source* source;
    std::span<const uint32_t> leaves;
    std::vector<index::Postings> lists;
  };

  // Half of what reading so many blocks would cost, since the lookups may save nothing.
  int64_t budget_for(size_t blocks) const { return static_cast<int64_t>(share_ * blocks * kBlockCost / 2); }

  // A plan that `refines` is one more filter on what others have found.
  std::optional<BlockSet> run(const Plan& plan, int64_t& budget, bool refines) {
    BlockSet blocks(snapshot_);
    if (!add(plan, budget, refines, blocks)) return std::nullopt;
    for (size_t i = 0; reach_ == Reach::Content && !refines && i < snapshot_.segments().size(); ++i)
      widen_to_contents(*snapshot_.segments()[i], blocks.edit(i));
    return blocks;
  }

  bool add(const Plan& plan, int64_t& budget, bool refines, BlockSet& blocks) {
    switch (plan.kind) {
      case Requirement::Kind::Term:
        if (plan.overlong) blocks |= overlong(*plan.overlong);
        return add_terms(*plan.shape, budget, refines, blocks);
      case Requirement::Kind::Any:
        return std::ranges::all_of(plan.children,
                                   [&](const Plan& child) { return add(child, budget, refines, blocks); });
      case Requirement::Kind::All:
        break;
    }
    std::optional<BlockSet> common;
    for (const Plan& child : plan.children) {
      const int64_t allowed = common ? std::min(budget, budget_for(common->count())) : budget;
      int64_t left = allowed;
      std::optional<BlockSet> found = run(child, left, common.has_value());
      budget -= allowed - left;
      if (found && common) {
        refine(*common, *found);
      } else if (found) {
        common = std::move(found);
      }
    }
    if (common) blocks |= *common;
    return common.has_value();
  }

  void refine(BlockSet& common, const BlockSet& found) const {
    if (reach_ == Reach::Block) common &= found;
    for (size_t i = 0; reach_ == Reach::Content && i < snapshot_.segments().size(); ++i)
      keep_contents_with(*snapshot_.segments()[i], found[i], common.edit(i));
  }

  // Gives up before each step that the budget does not cover, and is charged only for those it takes.
  bool add_terms(const index::Shape& shape, int64_t& budget, bool refines, BlockSet& blocks) const {
    const auto pay = [&](int64_t cost) { return cost <= budget && (budget -= cost, true); };
    const int64_t leaf_cost =
        shape.fragment().ends && shape.fragment().choices.size() >= 3 ? kLeafCostByEnd : kLeafCost;
    // This would be every leaf, and there is about one for each two blocks.
    if (!shape.fragment().starts && shape.trigrams().empty() && leaf_cost * block_count_ / 2 > budget)
      return false;
    if (!pay(kLookupCost * std::ssize(sources_))) return false;

    std::vector<std::vector<uint32_t>> leaves(sources_.size());
    parallel_if_slow(sources_.size(),
                     [&](size_t i, size_t) { leaves[i] = sources_[i].lexicon->leaves(shape); });
    std::vector<Batch> batches;
    int64_t cost = 0;
    for (size_t i = 0; i < sources_.size(); ++i) {
      cost += leaf_cost * std::ssize(leaves[i]);
      for (size_t at = 0; at < leaves[i].size(); at += kBatchSize)
        batches.push_back(
            {&sources_[i], std::span(leaves[i]).subspan(at, std::min(kBatchSize, leaves[i].size() - at))});
    }
    if (!pay(cost)) return false;

    const std::optional<int64_t> weight = scan(shape, batches, cost, budget);
    if (!weight) return false;
    // Of blocks at random, so many postings would miss about this share: exp(-x), by its series.
    const double x = refines ? static_cast<double>(*weight) / static_cast<double>(block_count_ + 1) : 0;
    const double missed = 1 / (1 + x * (1 + x / 2 * (1 + x / 3 * (1 + x / 4))));
    if (kPostingCost * *weight > missed * budget || !pay(kPostingCost * *weight)) return false;
    for (const Batch& batch : batches) {
      Bitset& found = blocks.edit(batch.source->segment);
      const uint32_t first = batch.source->lexicon->first_block();
      for (const index::Postings& list : batch.lists)
        list.each([&](uint32_t block, bool) { found.insert(first + block); });
    }
    return true;
  }

  // Fills in the lists, and returns their weight; unless the budget does not cover so many terms.
  static std::optional<int64_t> scan(const index::Shape& shape, std::vector<Batch>& batches, int64_t cost,
                                     int64_t& budget) {
    std::atomic<int64_t> weight = 0;
    std::atomic<int64_t> terms = 0;
    const int64_t most_terms = std::min(budget / kTermCost, kMaxLeafTerms);
    parallel_for(batches.size(), batches.size() * kThreadCost / (cost + 1) + 1, [&](size_t i, size_t) {
      if (terms > most_terms) return;
      std::vector<index::Postings> lists;
      int64_t own_weight = 0;
      batches[i].source->lexicon->scan(
          shape, batches[i].leaves, [&](std::string_view, const index::Postings& list) {
            own_weight += static_cast<int64_t>(lists.emplace_back(list).weight());
          });
      weight += own_weight;
      terms += std::ssize(lists);
      batches[i].lists = std::move(lists);
    });
    budget -= kTermCost * std::min(terms.load(), most_terms);
    return terms <= most_terms ? std::optional(weight.load()) : std::nullopt;
  }

  const BlockSet& overlong(index::Alphabet narrowest) {
    int64_t budget = INT64_MAX;
    const auto [found, is_new] = overlong_.try_emplace(narrowest, snapshot_);
    if (is_new) add_terms(index::overlong_shape(narrowest), budget, false, found->second);
    return found->second;
  }

  const index::Snapshot& snapshot_;
  Reach reach_;
  double share_;
  std::vector<Source> sources_;
  int64_t block_count_ = 0;
  std::map<index::Alphabet, BlockSet> overlong_;
};

}  // namespace

BlockSet narrow(const index::Snapshot& snapshot, const Requirement& requirement, Reach reach,
                const index::FileSet& within) {
  size_t shapes_left = 20000;
  const Plan plan = plan_of(requirement, shapes_left);
  // Files differ in size, so a few may hold many of the blocks.
  const double share = std::min(1.0, (4.0 * within.count() + 64) / (snapshot.id_count() + 1));
  if (std::optional<BlockSet> found = Narrower(snapshot, reach, share).run(plan)) return std::move(*found);
  BlockSet all(snapshot);
  for (size_t i = 0; i < snapshot.segments().size(); ++i)
    all.edit(i).insert(0, snapshot.segments()[i]->block_count());
  return all;
}

Candidates candidates_for(const index::Snapshot& snapshot, const regex::Regex& regex,
                          const index::FileSet& within) {
  BlockSet blocks = narrow(snapshot, block_requirement_of(regex.syntax()),
                           regex.spans_lines() ? Reach::Content : Reach::Block, within);
  return {blocks.files(within), std::move(blocks)};
}

index::FileSet files_with_features(const index::Snapshot& snapshot, std::span<const uint32_t> features,
                                   const index::FileSet& within) {
  std::vector<Requirement> terms;
  for (const uint32_t feature : features)
    terms.push_back(Requirement::term(index::Fragment::of(index::feature_term(feature))));
  index::FileSet files =
      narrow(snapshot, Requirement::all(std::move(terms)), Reach::Block, within).files(within);
  for (const index::FileId file : files) {
    if (!index::is_ir(snapshot.language(file))) files.erase(file);
  }
  return files;
}

}  // namespace lode::query
