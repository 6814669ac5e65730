#include "text/lexer.h"

#include <algorithm>
#include <utility>

#include "text/language_table.h"
#include "text/lexer_forms.h"
#include "text/words.h"

namespace lode::text {
namespace {

using namespace words;

// Forms that would open deeper than this, or as many here-documents on a line, are passed over.
constexpr size_t kMaxDepth = 1000;

struct Grammar {
  explicit Grammar(const LanguageRow& row) : modes(static_cast<size_t>(FormId::Count)) {
    for (const Form& form : forms()) mode(form.id).form = &form;
    bool has_here_documents = false;
    for (const Form* form : resolve(row.forms)) {
      tracks_operands |= (form->flags & kNeedsValue) != 0;
      has_here_documents |= form->ends == Ends::AtOwnLine;
    }
    for (const Form& form : forms()) {
      Mode& prepared = mode(form.id);
      prepared.inner = resolve(form.inner);
      if ((form.flags & kHostsCode) != 0) {
        const std::vector<const Form*> own = resolve(row.forms);
        prepared.inner.insert(prepared.inner.begin(), own.begin(), own.end());
      }
      const bool code = form.region == Region::Code && (form.id != FormId::Root || has_here_documents);
      add_stops(prepared, code || form.ends != Ends::AtClose);
    }
  }

  Mode& mode(FormId id) { return modes[static_cast<size_t>(id)]; }

  std::vector<const Form*> resolve(std::span<const FormId> ids) {
    std::vector<const Form*> found;
    for (const FormId id : ids) {
      if (id != FormId::None) found.push_back(mode(id).form);
    }
    return found;
  }

  static void add_stops(Mode& mode, bool at_line_ends) {
    const Form& form = *mode.form;
    std::vector<std::string_view> stops;
    for (const Form* inner : mode.inner) {
      if (inner->hints.empty()) stops.push_back(inner->open.substr(0, 2));
      for (const std::string_view hint : split(inner->hints)) stops.push_back(hint);
    }
    if (!form.close.empty() || (form.flags & kAnyClose) != 0) stops.push_back(form.close.substr(0, 2));
    if (at_line_ends) stops.emplace_back("\n");
    std::ranges::sort(stops);
    stops.erase(std::unique(stops.begin(), stops.end()), stops.end());
    for (const std::string_view stop : stops) mode.stops.add(stop);
  }

  std::vector<Mode> modes;
  bool tracks_operands = false;
};

bool holds_at(std::string_view text, size_t at, std::string_view bytes) {
  if (text.size() - at < bytes.size()) return false;
  for (const char c : bytes) {
    if (text[at++] != c) return false;
  }
  return true;
}

// Takes in the prefix and asks the guard.
bool opens(const Form& form, Opening& opening) {
  if (!form.prefixes.empty()) {
    const std::string_view prefix = name_before(opening.text, opening.begin, opening.floor);
    if (!prefix.empty() && contains(form.prefixes, prefix)) {
      opening.begin -= prefix.size();
    } else if ((form.flags & kNeedsPrefix) != 0) {
      return false;
    }
  }
  return form.guard == nullptr || form.guard(opening);
}

}  // namespace

Lexer::Lexer(const Language& language, PairFinder find) : find_(find) {
  const auto& grammar = prepared<Grammar>(language.id);
  modes_ = grammar.modes.data();
  tracks_operands_ = grammar.tracks_operands;
  top_.mode = &modes_[static_cast<size_t>(language_rows()[language.id].start)];
}

Region Lexer::region() const { return top_.region; }

void Lexer::feed(std::string_view lines, std::vector<Span>& spans) {
  spans.clear();
  spans_ = &spans;
  text_ = lines;
  run_ = 0;
  for (size_t at = 0; at < lines.size();) {
    if (top_.mode->form->ends == Ends::AtOwnLine && (at == 0 || lines[at - 1] == '\n')) at = end_block(at);
    at = find_(top_.mode->stops, lines, at);
    if (at < lines.size()) at = step(at);
  }
  if (!lines.empty() && lines.back() != '\n') {
    while (top_.one_line) pop(lines.size());
  }
  end_run(lines.size());
}

// Deals with what stands at `at`, and returns where to go on.
size_t Lexer::step(size_t at) {
  for (const Form* form : top_.mode->inner) {
    if (!holds_at(text_, at, form->open)) continue;
    if ((form->flags & kNeedsValue) != 0 && follows_operand(at)) continue;
    if (form->ends != Ends::AtOnce && outer_.size() + here_documents_.size() >= kMaxDepth) continue;
    Opening opening{text_, at, at + form->open.size(), run_, form->id};
    if (opens(*form, opening)) return enter(opening);
  }
  if (text_[at] == '\n') return end_line(at);

  const Form& form = *top_.mode->form;
  const std::string_view close = top_.close.empty() ? form.close : top_.close;
  if (top_.bracket != 0 && text_[at] == top_.bracket) ++top_.depth;
  if (close.empty() || form.ends == Ends::AtOwnLine || !holds_at(text_, at, close)) return at + 1;
  at += close.size();
  if (top_.depth > 0) {
    --top_.depth;
  } else {
    pop(at);
  }
  return at;
}

size_t Lexer::enter(const Opening& opening) {
  const Form& form = *modes_[static_cast<size_t>(opening.form)].form;
  if ((form.flags & kReplaces) != 0) pop(opening.begin);
  // Nothing within a comment is anything else.
  const bool in_comment = region() == Region::Comment;
  if (!in_comment) paint(opening.begin, form.region);

  const bool waits = form.ends == Ends::AtOwnLine && (opening.block & kStartsHere) == 0;
  if (waits) here_documents_.push_back(frame_for(opening.form, opening));
  if (waits || form.ends == Ends::AtOnce) {
    paint(opening.end, region());
    return opening.end;
  }
  if (opening.then != FormId::None) push(frame_for(opening.then, opening));
  push(frame_for(opening.form, opening));
  return opening.end;
}

size_t Lexer::end_line(size_t at) {
  const size_t end = at > run_ && text_[at - 1] == '\r' ? at - 1 : at;
  while (top_.one_line) pop(end);
  if (region() == Region::Code && !here_documents_.empty()) {
    for (; !here_documents_.empty(); here_documents_.pop_back()) push(std::move(here_documents_.back()));
    paint(at + 1, region());
  }
  return at + 1;
}

// Closes the form if the line at `at` is its last.
size_t Lexer::end_block(size_t at) {
  size_t end = at;
  while ((top_.block & kIndented) != 0 && end < text_.size() && is_blank(text_[end])) ++end;
  if (!holds_at(text_, end, top_.close)) return at;
  end += top_.close.size();
  const char next = end < text_.size() ? text_[end] : '\n';
  if ((top_.block & kMayGoOn) != 0 ? is_name_part(next) : !is_any_of(next, "\r\n)`")) return at;
  pop(end);
  return end;
}

Lexer::Frame Lexer::frame_for(FormId id, const Opening& opening) const {
  const Mode& mode = modes_[static_cast<size_t>(id)];
  const Form& form = *mode.form;
  // Code in a one-line string ends with the line too, or one stray brace would swallow the file.
  const bool one_line = form.ends == Ends::WithLine || (top_.one_line && form.region == Region::Code);
  Frame frame{&mode, region() == Region::Comment ? Region::Comment : form.region, one_line, opening.block};
  if (!opening.close.empty() && id != FormId::PerlSecondPart) {
    frame.bracket = opening.bracket;
    frame.close = opening.close;
  }
  return frame;
}

void Lexer::push(Frame frame) { outer_.push_back(std::exchange(top_, std::move(frame))); }

void Lexer::pop(size_t at) {
  top_ = std::move(outer_.back());
  outer_.pop_back();
  paint(at, region());
}

// The bytes from `at` on belong to `region`.
void Lexer::paint(size_t at, Region region) {
  if (region == painting_) return;
  end_run(at);
  if (painting_ == Region::String) after_operand_ = true;
  painting_ = region;
}

void Lexer::end_run(size_t at) {
  if (painting_ == Region::Code) {
    if (tracks_operands_) after_operand_ = follows_operand(at);
  } else if (!spans_->empty() && spans_->back().end == run_ && spans_->back().region == painting_) {
    spans_->back().end = at;
  } else if (at > run_) {
    spans_->push_back({static_cast<uint32_t>(run_), static_cast<uint32_t>(at), painting_});
  }
  run_ = at;
}

// Whether the last token before `at` ends a value, so that an operator is due.
bool Lexer::follows_operand(size_t at) const {
  constexpr std::string_view kBeforeValue =
      "and await case default do else elsif grep if in map not of or return split then throw typeof unless "
      "until "
      "void when while yield";
  while (at > run_ && is_space(text_[at - 1])) --at;
  if (at == run_) return after_operand_;
  const char last = text_[at - 1];
  const char previous = at - run_ >= 2 ? text_[at - 2] : ' ';
  if (last == '+' || last == '-') return previous == last;
  if (last == '!') return is_name_part(previous) || is_any_of(previous, ")]");
  if (!is_name_part(last)) return is_any_of(last, ")]}$.") || (previous == '$' && last != '{' && last != '(');
  const std::string_view name = name_before(text_, at, run_);
  const size_t start = at - name.size();
  return (start > run_ && is_any_of(text_[start - 1], ".$@")) || !contains(kBeforeValue, name);
}

}  // namespace lode::text
