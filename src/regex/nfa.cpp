#include "regex/nfa.h"

#include <algorithm>
#include <utility>

#include "regex/assertion.h"
#include "text/unicode.h"

namespace lode::regex {
namespace {

constexpr uint32_t kSkips = 3;

bool takes_wide(const CharSet& set) { return !set.is_ascii() && !set.raw; }

}  // namespace

Nfa::Nfa(const Node& root) {
  emit({.kind = Step::Kind::Save, .target = 0});
  compile(root);
  emit({.kind = Step::Kind::Save, .target = 1});
  emit({.kind = Step::Kind::Accept});
}

uint32_t Nfa::emit(Step step) {
  steps_.push_back(step);
  return here() - 1;
}

void Nfa::compile(const Node& node) {
  switch (node.kind) {
    case Node::Kind::Character:
      emit({.kind = Step::Kind::Take, .set = &node.set});
      if (takes_wide(node.set)) steps_.insert(steps_.end(), kSkips, {.kind = Step::Kind::Skip});
      break;
    case Node::Kind::Assert:
      emit({.kind = Step::Kind::Check, .assertion = node.assertion});
      break;
    case Node::Kind::Capture:
      emit({.kind = Step::Kind::Save, .target = 2 * node.group});
      compile(node.children[0]);
      emit({.kind = Step::Kind::Save, .target = 2 * node.group + 1});
      break;
    case Node::Kind::Alternate:
      return compile_alternatives(node);
    case Node::Kind::Repeat:
      return compile_repeat(node);
    default:
      for (const Node& child : node.children) compile(child);
  }
}

void Nfa::compile_alternatives(const Node& node) {
  std::vector<uint32_t> exits;
  for (const Node& branch : std::span(node.children).first(node.children.size() - 1)) {
    const uint32_t fork = emit({.kind = Step::Kind::Prefer});
    compile(branch);
    exits.push_back(emit({.kind = Step::Kind::Jump}));
    steps_[fork].target = here();
  }
  compile(node.children.back());
  for (const uint32_t exit : exits) steps_[exit].target = here();
}

void Nfa::compile_repeat(const Node& node) {
  const bool unbounded = node.max == Node::kUnbounded;
  std::vector<uint32_t> exits;
  uint32_t last_copy = 0;
  for (uint32_t i = 0; i < (unbounded ? std::max(node.min, 1U) : node.max); ++i) {
    if (i >= node.min) exits.push_back(emit({.kind = node.greedy ? Step::Kind::Prefer : Step::Kind::Avoid}));
    last_copy = here();
    compile(node.children[0]);
  }
  if (unbounded) emit({.kind = node.greedy ? Step::Kind::Avoid : Step::Kind::Prefer, .target = last_copy});
  for (const uint32_t exit : exits) steps_[exit].target = here();
}

// One search. A path is a step that waits for the next byte, with the positions saved on the way to it.
class Nfa::Run {
 public:
  Run(const std::vector<Step>& steps, std::string_view text, size_t slots)
      : steps_(steps), text_(text), seen_(steps.size(), kNone), saved_(slots) {}

  bool find(size_t from, std::span<Range> groups) {
    bool found = false;
    for (size_t at = from; at <= text_.size(); ++at) {
      if (!found) {
        std::ranges::fill(saved_, kNone);
        follow(kStart, at);
      }
      std::swap(current_, next_);
      next_.steps.clear();
      next_.saved.clear();
      found |= advance(at, groups);
      if (found && (groups.empty() || next_.steps.empty())) break;
    }
    return found;
  }

  // The steps that wait at `at` for a byte, or accept.
  const std::vector<uint32_t>& waiting(std::span<const uint32_t> paths, size_t at) {
    for (const uint32_t path : paths) follow(path, at);
    return next_.steps;
  }

 private:
  static constexpr size_t kNone = std::string_view::npos;

  // In order of preference.
  struct Paths {
    std::vector<uint32_t> steps;
    std::vector<size_t> saved;
  };

  // A step to visit; or, if `restores`, a slot to put back.
  struct Task {
    uint32_t index;
    bool restores = false;
    size_t position = 0;
  };

  // Moves each path over the byte at `at`, until one accepts.
  bool advance(size_t at, std::span<Range> groups) {
    const text::Character next = at < text_.size() ? text::decode(text_.substr(at)) : text::Character{0, 0};
    for (size_t path = 0; path < current_.steps.size(); ++path) {
      const uint32_t index = current_.steps[path];
      const Step& step = steps_[index];
      const size_t* saved = current_.saved.data() + path * saved_.size();
      if (step.kind == Step::Kind::Accept) {
        for (size_t i = 0; i < groups.size(); ++i) groups[i] = {saved[2 * i], saved[2 * i + 1]};
        return true;
      }
      if (next.size == 0) continue;
      uint32_t target = index + 1;
      if (step.kind == Step::Kind::Take) {
        const char32_t code = step.set->raw ? static_cast<uint8_t>(text_[at]) : next.code;
        if (code == text::kInvalid || !step.set->accepts(code)) continue;
        if (takes_wide(*step.set)) target += kSkips - (next.size - 1);
      }
      std::copy_n(saved, saved_.size(), saved_.begin());
      follow(target, at + 1);
    }
    return false;
  }

  // Adds the paths that `start` leads to without taking a byte.
  void follow(uint32_t start, size_t at) {
    for (tasks_.push_back({start}); !tasks_.empty();) {
      const Task task = tasks_.back();
      tasks_.pop_back();
      if (task.restores) {
        saved_[task.index] = task.position;
      } else if (std::exchange(seen_[task.index], at) != at) {
        visit(task.index, at);
      }
    }
  }

  void visit(uint32_t index, size_t at) {
    const Step& step = steps_[index];
    switch (step.kind) {
      case Step::Kind::Check:
        if (holds(step.assertion, text_, at, false)) tasks_.push_back({index + 1});
        break;
      case Step::Kind::Save:
        if (step.target < saved_.size())
          tasks_.push_back({step.target, true, std::exchange(saved_[step.target], at)});
        tasks_.push_back({index + 1});
        break;
      case Step::Kind::Jump:
        tasks_.push_back({step.target});
        break;
      case Step::Kind::Prefer:
        tasks_.push_back({step.target});
        tasks_.push_back({index + 1});
        break;
      case Step::Kind::Avoid:
        tasks_.push_back({index + 1});
        tasks_.push_back({step.target});
        break;
      default:
        next_.steps.push_back(index);
        next_.saved.insert(next_.saved.end(), saved_.begin(), saved_.end());
    }
  }

  const std::vector<Step>& steps_;
  std::string_view text_;
  std::vector<size_t> seen_;   // for each step, the last position at which a path reached it
  std::vector<size_t> saved_;  // by the path being followed
  std::vector<Task> tasks_;
  Paths current_;
  Paths next_;
};

bool Nfa::find(std::string_view text, size_t from, std::span<Range> groups) const {
  return Run(steps_, text, 2 * groups.size()).find(from, groups);
}

Nfa::Move Nfa::move(std::span<const uint32_t> paths, std::string_view behind, std::string_view ahead,
                    Goal goal) const {
  const std::string around = std::string(behind).append(ahead);
  Run run(steps_, around, 0);
  Move result;
  for (const uint32_t index : run.waiting(paths, behind.size())) {
    const Step& step = steps_[index];
    if (step.kind == Step::Kind::Accept) {
      result.accepted = true;
      if (goal == Goal::FirstMatch) return result;
    } else if (!ahead.empty() && text::is_ascii(ahead[0]) && step.set->ascii[ahead[0]]) {
      result.paths.push_back(index + 1 + (takes_wide(*step.set) ? kSkips : 0));
    }
  }
  if (goal == Goal::EveryEnd) {
    std::ranges::sort(result.paths);
  } else if (!paths.empty() && paths.back() == kStart) {
    result.paths.push_back(kStart);
  }
  return result;
}

}  // namespace lode::regex
