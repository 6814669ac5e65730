#include "query/narrow.h"

#include <algorithm>
#include <optional>

#include "base/parallel.h"
#include "index/terms.h"

namespace lode::query {
namespace {

// Costs, in nanoseconds.
constexpr int64_t kBlockCost = 2500;  // to unpack and match
constexpr int64_t kLookupCost = 4000;
constexpr int64_t kLeafCost = 700;
constexpr int64_t kTermCost = 15;
constexpr int64_t kPostingCost = 1;

// A requirement with its shapes made.
struct Plan {
  Requirement::Kind kind;
  std::vector<Plan> children;
  std::shared_ptr<const index::Shape> shape;
  bool may_be_overlong = false;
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
  plan.may_be_overlong = !is_pair(fragment) && !index::fits_in_term(fragment);
  return plan;
}

// Narrows one segment. Where a result is missing, nothing is ruled out.
class Narrower {
 public:
  Narrower(const index::Segment& segment, Reach reach, double share)
      : segment_(segment), reach_(reach), share_(share) {}

  // Half of what reading so many blocks would cost, since the lookups may save nothing.
  int64_t budget_for(size_t blocks) const { return static_cast<int64_t>(share_ * blocks * kBlockCost / 2); }

  std::optional<Bitset> run(const Plan& plan, int64_t& budget) {
    Bitset blocks(segment_.block_count());
    if (!add(plan, budget, blocks)) return std::nullopt;
    if (reach_ == Reach::Content) widen_to_contents(segment_, blocks);
    return blocks;
  }

 private:
  bool add(const Plan& plan, int64_t& budget, Bitset& blocks) {
    switch (plan.kind) {
      case Requirement::Kind::Term:
        if (plan.may_be_overlong) blocks |= overlong();
        return add_terms(*plan.shape, budget, blocks);
      case Requirement::Kind::Any:
        return std::ranges::all_of(plan.children,
                                   [&](const Plan& child) { return add(child, budget, blocks); });
      case Requirement::Kind::All:
        break;
    }
    std::optional<Bitset> common;
    for (const Plan& child : plan.children) {
      const int64_t allowed = common ? std::min(budget, budget_for(common->count())) : budget;
      int64_t left = allowed;
      std::optional<Bitset> found = run(child, left);
      budget -= allowed - std::max<int64_t>(left, 0);
      if (found && common) *found &= *common;
      if (found) common = std::move(found);
    }
    if (common) blocks |= *common;
    return common.has_value();
  }

  // Gives up before each step that the budget does not cover, and is charged only for those it takes.
  bool add_terms(const index::Shape& shape, int64_t& budget, Bitset& blocks) const {
    const auto pay = [&](int64_t cost) { return cost <= budget && (budget -= cost, true); };
    const std::span<const index::Lexicon> lexicons = segment_.lexicons();
    if (!pay(kLookupCost * std::ssize(lexicons))) return false;
    std::vector<std::vector<uint32_t>> leaves;
    int64_t cost = 0;
    for (const index::Lexicon& lexicon : lexicons)
      cost += kLeafCost * std::ssize(leaves.emplace_back(lexicon.leaves(shape)));
    if (!pay(cost)) return false;

    bool paid = true;
    for (size_t i = 0; i < lexicons.size(); ++i) {
      for (size_t leaf = 0; leaf < leaves[i].size() && paid; leaf += 64) {
        const auto some = std::span(leaves[i]).subspan(leaf, std::min<size_t>(64, leaves[i].size() - leaf));
        lexicons[i].scan(shape, some, [&](std::string_view, const index::Postings& postings) {
          paid = paid && pay(kTermCost + kPostingCost * postings.weight());
          if (paid)
            postings.each([&, first = lexicons[i].first_block()](uint32_t block, bool) {
              blocks.insert(first + block);
            });
        });
      }
    }
    return paid;
  }

  const Bitset& overlong() {
    int64_t budget = INT64_MAX;
    if (!overlong_) add_terms(index::overlong_shape(), budget, overlong_.emplace(segment_.block_count()));
    return *overlong_;
  }

  const index::Segment& segment_;
  Reach reach_;
  double share_;
  std::optional<Bitset> overlong_;
};

}  // namespace

BlockSet narrow(const index::Snapshot& snapshot, const Requirement& requirement, Reach reach,
                const index::FileSet& within) {
  size_t shapes_left = 20000;
  const Plan plan = plan_of(requirement, shapes_left);
  // Files differ in size, so a few may hold many of the blocks.
  const double share = std::min(1.0, (4.0 * within.count() + 64) / (snapshot.id_count() + 1));
  BlockSet blocks(snapshot);
  parallel_if_slow(snapshot.segments().size(), [&](size_t number, size_t) {
    const index::Segment& segment = *snapshot.segments()[number];
    Narrower narrower(segment, reach, share);
    int64_t budget = narrower.budget_for(segment.block_count()) + 8 * kLookupCost;
    std::optional<Bitset> found = narrower.run(plan, budget);
    blocks.edit(number) = found ? std::move(*found) : Bitset(segment.block_count(), true);
  });
  return blocks;
}

Candidates candidates_for(const index::Snapshot& snapshot, const regex::Regex& regex,
                          const index::FileSet& within) {
  BlockSet blocks = narrow(snapshot, requirement_of(regex.syntax()),
                           regex.spans_lines() ? Reach::Content : Reach::Block, within);
  return {blocks.files() & within, std::move(blocks)};
}

index::FileSet files_with_features(const index::Snapshot& snapshot, std::span<const uint32_t> features,
                                   const index::FileSet& within) {
  std::vector<Requirement> terms;
  for (const uint32_t feature : features)
    terms.push_back(Requirement::term(index::Fragment::of(index::feature_term(feature))));
  index::FileSet files =
      narrow(snapshot, Requirement::all(std::move(terms)), Reach::Block, within).files() & within;
  for (const index::FileId file : files) {
    if (!index::is_ir(snapshot.language(file))) files.erase(file);
  }
  return files;
}

}  // namespace lode::query
