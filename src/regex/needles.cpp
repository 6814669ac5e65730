#include "regex/needles.h"

#include <algorithm>
#include <utility>

#include "regex/probes.h"
#include "regex/window_table.h"
#include "text/unicode.h"

namespace lode::regex {
namespace {

constexpr size_t kMaxNeedles = 64;         // unless a WindowTable can hold them
constexpr size_t kMaxPositions = 1 << 21;  // in all the needles of one alternation
constexpr size_t kMaxNeedleSize = 256;     // bounds the work at each place in the text
constexpr float kUseless = 1e9F;

// An estimate of the work for each byte of text: the scan, the places that pass it, and the needles found.
float cost_of(const std::vector<Needle>& needles) {
  const bool hashed = suit_a_table(needles);
  if (needles.size() > kMaxNeedles && !hashed) return kUseless;
  float cost = hashed ? 5e-3F : needles.size() > 1 ? 1e-4F : 0;
  for (const Needle& needle : needles) {
    if (needle.bytes.empty()) return kUseless;
    std::vector<float> shares;
    shares.reserve(needle.bytes.size());
    for (const ByteSet& bytes : needle.bytes) shares.push_back(frequency(bytes));
    std::ranges::sort(shares);
    float passing = 1;
    float found = 1;
    for (size_t i = 0; i < shares.size(); ++i) {
      if (i < std::tuple_size_v<Probes>) passing *= shares[i];
      // The bytes of real text are far from independent.
      found *= i == 0 ? shares[i] : std::min(1.0F, 4 * shares[i]);
    }
    cost += (hashed ? 0 : passing / 8) + found;
  }
  return cost;
}

// Walks a pattern from left to right, growing a run of needles until something of no fixed length ends it.
class Extractor {
 public:
  explicit Extractor(std::vector<std::string>& strays) : strays_(strays) {}

  void add(const Node& node) {
    switch (node.kind) {
      case Node::Kind::Character:
        return add_set(node.set);
      case Node::Kind::Assert:
        for (Needle& needle : run_) needle.checks.push_back({needle.bytes.size(), node.assertion});
        return;
      case Node::Kind::Repeat:
        return add_repeat(node);
      case Node::Kind::Alternate:
        return add_alternatives(node.children);
      default:
        for (const Node& child : node.children) add(child);
    }
  }

  // The best needles of all that was added.
  std::vector<Needle> finish() {
    if (unbroken_) return std::move(run_);
    end_run();
    return std::move(best_);
  }

  bool exact() const { return unbroken_ && precise_; }

 private:
  void offer(std::vector<Needle> needles) {
    const float cost = cost_of(needles);
    if (cost >= best_cost_) return;
    best_ = std::move(needles);
    best_cost_ = cost;
  }

  void end_run() {
    offer(std::exchange(run_, {Needle()}));
    unbroken_ = false;
  }

  void make_room(size_t endings) {
    if (run_.size() == 1 && run_[0].bytes.empty()) return;
    const auto is_long = [](const Needle& needle) { return needle.bytes.size() >= kMaxNeedleSize; };
    if (run_.size() * endings > kMaxNeedles || std::ranges::any_of(run_, is_long)) end_run();
  }

  void extend(std::span<const ByteSet> bytes) {
    make_room(1);
    for (Needle& needle : run_) needle.bytes.insert(needle.bytes.end(), bytes.begin(), bytes.end());
  }

  void branch_out(const std::vector<Needle>& endings) {
    make_room(endings.size());
    std::vector<Needle> longer;
    for (const Needle& start : run_) {
      for (const Needle& ending : endings) {
        Needle& needle = longer.emplace_back(start);
        for (const auto [offset, assertion] : ending.checks)
          needle.checks.push_back({needle.bytes.size() + offset, assertion});
        needle.bytes.insert(needle.bytes.end(), ending.bytes.begin(), ending.bytes.end());
      }
    }
    run_ = std::move(longer);
  }

  void add_set(const CharSet& set) {
    ByteSet first(set.ascii);
    if (set.is_ascii()) return extend({&first, 1});
    if (set.open) {
      if (set.ascii.none()) {  // as for \p{Han}: only its first byte is known, but that is rare
        for (unsigned byte = 0x80; byte <= 0xFF; ++byte) first.add(byte);
        extend({&first, 1});
      }
      return end_run();
    }
    std::vector<ByteSet> bytes(set.ascii.any() ? 1 : 0, first);
    size_t spellings = 0;
    for (const char32_t code : set.wide) {
      std::string spelling;
      text::append_utf8(spelling, code);
      if (bytes.empty()) bytes.resize(spelling.size());
      if (spelling.size() == bytes.size()) {
        for (size_t i = 0; i < bytes.size(); ++i) bytes[i].add(spelling[i]);
        ++spellings;
      } else if (!add_stray(spelling)) {
        return end_run();
      }
    }
    precise_ &= spellings <= 1;  // the bytes of several could mix
    extend(bytes);
  }

  bool add_stray(const std::string& spelling) {
    constexpr size_t kMaxStrays = 16;
    if (std::ranges::count(strays_, spelling) > 0) return true;
    if (!starts_stray(spelling[0]) || strays_.size() == kMaxStrays) return false;
    strays_.push_back(spelling);
    return true;
  }

  void add_repeat(const Node& node) {
    const Node& child = node.children[0];
    if (node.min == 0) return end_run();
    if (child.kind != Node::Kind::Character) {
      add(child);
      if (node.max > 1) end_run();
      return;
    }
    // The least number of copies both follows what came before, and leads to what comes after.
    for (uint32_t i = 0; i < node.min; ++i) add(child);
    if (node.max == node.min) return;
    end_run();
    for (uint32_t i = 0; i < node.min; ++i) add(child);
  }

  void add_alternatives(const std::vector<Node>& branches) {
    std::vector<Needle> all;
    bool unbroken = true;
    size_t positions = 0;
    for (const Node& branch : branches) {
      Extractor inner(strays_);
      inner.add(branch);
      unbroken &= inner.unbroken_;
      precise_ &= inner.precise_;
      for (Needle& needle : inner.finish()) positions += 1 + all.emplace_back(std::move(needle)).bytes.size();
      if (positions > kMaxPositions) return end_run();
    }
    if (!unbroken) {
      end_run();
      return offer(std::move(all));
    }
    if (!run_[0].bytes.empty()) offer(run_);  // one needle may be cheaper than several longer ones
    branch_out(all);
  }

  std::vector<std::string>& strays_;
  std::vector<Needle> run_{Needle()};
  std::vector<Needle> best_{Needle()};
  float best_cost_ = kUseless;
  bool unbroken_ = true;  // the run covers all that was added
  bool precise_ = true;   // and allows nothing else
};

}  // namespace

bool suit_a_table(const std::vector<Needle>& needles) {
  constexpr size_t kMaxForBuckets = 24;
  return needles.size() > kMaxForBuckets && std::ranges::all_of(needles, [](const Needle& needle) {
           return WindowTable::widest_window(needle) >= WindowTable::kMinWidth;
         });
}

std::optional<Needles> find_needles(const Node& root) {
  // Past this most lines would hold a needle, and matching them one by one is slower than all at once.
  constexpr float kMaxCost = 0.05F;
  Needles needles;
  Extractor extractor(needles.strays);
  extractor.add(root);
  needles.exact = extractor.exact();
  needles.any = extractor.finish();
  if (cost_of(needles.any) >= (needles.exact ? kUseless : kMaxCost)) return std::nullopt;
  return needles;
}

}  // namespace lode::regex
