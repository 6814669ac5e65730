#include "regex/regex.h"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "regex/assertion.h"
#include "regex/class_run.h"
#include "regex/dfa.h"
#include "regex/nfa.h"
#include "regex/parser.h"
#include "regex/prefilter.h"
#include "text/cutting.h"

namespace lode::regex {
namespace {

using text::line_end;

constexpr size_t kNotFound = std::string_view::npos;

// Made by the first thread that needs it.
template <typename Value>
class Lazy {
 public:
  template <typename... Arguments>
  const Value& get(const Arguments&... arguments) const {
    if (!ready_.load(std::memory_order_acquire)) {
      std::call_once(once_, [&] { value_.emplace(arguments...); });
      ready_.store(true, std::memory_order_release);
    }
    return *value_;
  }

 private:
  mutable std::atomic<bool> ready_ = false;
  mutable std::once_flag once_;
  mutable std::optional<Value> value_;
};

// The line that holds the position `at`, given that one starts at `from`.
Range line_around(std::string_view lines, size_t from, size_t at) {
  return {text::line_start(lines, from, at), line_end(lines, at)};
}

std::string_view slice(std::string_view text, Range range) {
  return text.substr(range.begin, range.end - range.begin);
}

// As `a*` does.
bool matches_anywhere(const Node& node) {
  if (node.kind == Node::Kind::Character || node.kind == Node::Kind::Assert) return false;
  if (node.kind == Node::Kind::Alternate) return std::ranges::any_of(node.children, matches_anywhere);
  return (node.kind == Node::Kind::Repeat && node.min == 0) ||
         std::ranges::all_of(node.children, matches_anywhere);
}

// Of a match, in characters.
size_t least_size(const Node& node) {
  const bool is_choice = node.kind == Node::Kind::Alternate && !node.children.empty();
  size_t size = is_choice ? SIZE_MAX : node.kind == Node::Kind::Character ? 1 : 0;
  for (const Node& child : node.children)
    size = is_choice ? std::min(size, least_size(child)) : size + least_size(child);
  return node.kind == Node::Kind::Repeat ? size * node.min : size;
}

}  // namespace

// Gives each piece of text to the cheapest engine that is right for it: the prefilter alone, a ClassRun, a
// Dfa for ASCII, one for Unicode, or the NFA. Each is compiled when first needed.
class Regex::Matcher {
 public:
  explicit Matcher(Pattern parsed)
      : pattern(std::move(parsed)),
        run_(ClassRun::of(pattern.root)),
        takes_any_line_(matches_anywhere(pattern.root)),
        least_size_(least_size(pattern.root)) {
    if (std::optional<Needles> needles = find_needles(pattern.root))
      prefilter_.emplace(std::move(*needles), pattern.drops_return);
    minds_unicode_ = any_node(pattern.root, [](const Node& node) {
      return !node.set.is_ascii() || is_unicode_boundary(node.assertion);
    });
    minds_return_ = pattern.drops_return && any_node(pattern.root, [](const Node& node) {
                      return node.assertion == Assertion::LineEnd;
                    });
  }

  std::optional<Range> find_line(std::string_view lines, size_t from, std::vector<Range>* matches) const {
    while (from < lines.size()) {
      const std::optional<Candidate> candidate = next_candidate(lines, from);
      if (!candidate) break;
      const std::string_view line = slice(lines, candidate->line);
      if (matches != nullptr) {
        matches->clear();
        find_all(line, *matches);
      }
      if (candidate->is_match || (matches != nullptr ? !matches->empty() : confirm(line)))
        return candidate->line;
      from = candidate->line.end + 1;
    }
    return std::nullopt;
  }

  bool matches(std::string_view line) const {
    if (!prefilter_) return confirm(line);
    const std::optional<Prefilter::Hit> hit = prefilter_->find(line, 0);
    return hit && (hit->is_match || confirm(line));
  }

  void find_all(std::string_view text, std::vector<Range>& matches) const {
    if (prefilter_ && prefilter_->finds_matches(text)) {
      for (auto hit = prefilter_->find(text, 0); hit; hit = prefilter_->find(text, hit->range.end))
        matches.push_back(hit->range);
      return;
    }
    if (pattern.spans_lines && prefilter_ && !prefilter_->find(text, 0)) return;
    text = subject(text);
    if (run_) {
      for (auto match = run_->find(text, 0); match; match = run_->find(text, match->end))
        matches.push_back(*match);
      return;
    }
    const Dfa* dfa = dfa_for(text);
    Range match{};
    for (size_t from = 0, last_end = kNotFound; from <= text.size() && find(dfa, text, from, {&match, 1});) {
      const bool is_empty = match.begin == match.end;
      if (!is_empty || match.end != last_end) matches.push_back(match);
      last_end = match.end;
      from = match.end + (is_empty ? 1 : 0);
      if (prefilter_ && !prefilter_->find(text, from)) break;
    }
  }

  void find_groups(std::string_view text, Range match, std::span<Range> groups) const {
    groups[0] = match;
    if (groups.size() == 1) return;
    text = subject(text);
    // The same path wins in any text that holds the match and the characters on each side.
    constexpr size_t kMargin = 4;
    const size_t begin = match.begin - std::min(match.begin, kMargin);
    const std::string_view around = text.substr(begin, match.end + kMargin - begin);
    find(dfa_for(around), around, match.begin - begin, groups);
    for (Range& group : groups) {
      if (group != kUnmatched) group = {group.begin + begin, group.end + begin};
    }
  }

  const Pattern pattern;

 private:
  struct Candidate {
    Range line;
    bool is_match;
  };

  std::string_view subject(std::string_view line) const {
    return pattern.drops_return ? text::without_return(line) : line;
  }

  // Null if the text is for the NFA.
  const Dfa* dfa_for(std::string_view text) const {
    const bool is_wide = minds_unicode_ && find_wide(text) != kNotFound;
    if (is_wide) {
      // Compiling Unicode classes takes milliseconds, in which the NFA gets through a few stray lines.
      constexpr size_t kCompileCost = 1 << 19;
      const size_t work = text.size() * pattern.size;
      if (wide_work_.load(std::memory_order_relaxed) < kCompileCost &&
          wide_work_.fetch_add(work) + work < kCompileCost) {
        return nullptr;
      }
    }
    const Dfa& dfa =
        is_wide ? unicode_.get(pattern, Dfa::Alphabet::Unicode) : ascii_.get(pattern, Dfa::Alphabet::Ascii);
    return dfa.usable() ? &dfa : nullptr;
  }

  bool find(const Dfa* dfa, std::string_view text, size_t from, std::span<Range> groups) const {
    if (dfa != nullptr) {
      if (dfa->is_exact(groups.size())) return dfa->find(text, from, groups);
      Range loose{};
      if (!dfa->find(text, from, {&loose, 1})) return false;
      from = loose.begin;
    }
    return nfa_.get(pattern.root).find(text, from, groups);
  }

  bool confirm(std::string_view line) const {
    line = subject(line);
    return run_ ? run_->find_start(line, 0) != kNotFound : find(dfa_for(line), line, 0, {});
  }

  std::optional<Candidate> next_candidate(std::string_view lines, size_t from) const {
    constexpr size_t kLongLine = 64;  // most are shorter
    if (takes_any_line_) return Candidate{{from, line_end(lines, from)}, true};
    if (prefilter_) return next_with_needle(lines, from);
    if (run_) return next_with_run(lines, from);
    return least_size_ >= kLongLine ? next_long_enough(lines, from) : next_by_dfa(lines, from);
  }

  std::optional<Candidate> next_long_enough(std::string_view lines, size_t from) const {
    while (from + least_size_ <= lines.size()) {
      const size_t feed = lines.substr(from, least_size_).rfind('\n');
      if (feed == kNotFound) return Candidate{{from, line_end(lines, from)}, false};
      from += feed + 1;
    }
    return std::nullopt;
  }

  std::optional<Candidate> next_with_needle(std::string_view lines, size_t from) const {
    const std::optional<Prefilter::Hit> hit = prefilter_->find(lines, from);
    if (!hit) return std::nullopt;
    return Candidate{line_around(lines, from, hit->range.begin), hit->is_match};
  }

  std::optional<Candidate> next_with_run(std::string_view lines, size_t from) const {
    const size_t start = run_->find_start(lines, from);
    if (start == kNotFound) return std::nullopt;
    return Candidate{line_around(lines, from, start), true};
  }

  // The first byte that makes its line unfit for the ASCII DFA to take together with others.
  size_t find_unfit(std::string_view lines) const {
    const size_t wide = minds_unicode_ ? find_wide(lines) : kNotFound;
    return minds_return_ ? std::min(wide, lines.substr(0, wide).find('\r')) : wide;
  }

  // Runs the ASCII DFA over many lines at once. The stretches grow, so that looking ahead for unfit lines
  // costs no more than the search does.
  std::optional<Candidate> next_by_dfa(std::string_view lines, size_t from) const {
    const Dfa* dfa = dfa_for("");
    if (dfa == nullptr) return Candidate{{from, line_end(lines, from)}, false};
    if (lines.ends_with('\n')) lines.remove_suffix(1);
    for (size_t reach = 256; from <= lines.size(); reach *= 2) {
      size_t end = line_end(lines, from + reach);
      std::optional<Candidate> unfit;
      if (const size_t at = find_unfit(slice(lines, {from, end})); at != kNotFound) {
        unfit = {line_around(lines, from, from + at), false};
        if (unfit->line.begin == from) return unfit;
        end = unfit->line.begin - 1;
      }
      if (Range match{}; dfa->find(slice(lines, {from, end}), 0, {&match, 1})) {
        const Range line = line_around(lines, from, from + match.begin);
        const bool is_past_return = from + match.begin == line.end && pattern.drops_return;
        return Candidate{line, dfa->is_exact(1) && !is_past_return};
      }
      if (unfit) return unfit;
      from = end + 1;
    }
    return std::nullopt;
  }

  std::optional<Prefilter> prefilter_;
  std::optional<ClassRun> run_;
  bool takes_any_line_;
  size_t least_size_;
  bool minds_unicode_;  // the ASCII DFA is wrong for other text
  bool minds_return_;   // and for lines that end in a carriage return
  Lazy<Dfa> ascii_;
  Lazy<Dfa> unicode_;
  Lazy<Nfa> nfa_;
  mutable std::atomic<size_t> wide_work_ = 0;
};

Regex::Regex(std::span<const std::string> patterns, const Options& options)
    : matcher_(std::make_unique<const Matcher>(parse(patterns, options))) {}

Regex::Regex(std::string_view pattern, const Options& options)
    : Regex(std::array{std::string(pattern)}, options) {}

Regex::Regex(Regex&&) noexcept = default;
Regex::~Regex() = default;

const Node& Regex::syntax() const { return matcher_->pattern.root; }

bool Regex::spans_lines() const { return matcher_->pattern.spans_lines; }

std::optional<Range> Regex::find_line(std::string_view lines, size_t from,
                                      std::vector<Range>* matches) const {
  return matcher_->find_line(lines, from, matches);
}

void Regex::find_all(std::string_view text, std::vector<Range>& matches) const {
  matcher_->find_all(text, matches);
}

bool Regex::matches(std::string_view line) const { return matcher_->matches(line); }

const std::vector<std::string>& Regex::group_names() const { return matcher_->pattern.group_names; }

void Regex::find_groups(std::string_view text, Range match, std::vector<Range>& groups) const {
  groups.assign(group_names().size(), kUnmatched);
  matcher_->find_groups(text, match, groups);
}

}  // namespace lode::regex
