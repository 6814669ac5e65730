#include "pages/painter.h"

#include <algorithm>

#include "text/words.h"

namespace lode::pages {
namespace {

using text::words::is_name_part;

// Markup would make a longer piece, such as a minified script, ten times its size and no easier to read.
constexpr size_t kLongestPainted = 4096;

bool is_lower(char c) { return c >= 'a' && c <= 'z'; }

// Whether a word in prose looks like a name from code: snake_case or camelCase.
bool stands_out(std::string_view word) {
  const auto is_hump = [](char a, char b) { return is_lower(a) && text::words::is_upper(b); };
  return word.find('_') != word.npos || std::ranges::adjacent_find(word, is_hump) != word.end();
}

bool is_ir_type(std::string_view word) {
  return (word.size() > 1 && word[0] == 'i' && std::ranges::all_of(word.substr(1), text::is_digit)) ||
         text::words::contains("ptr void float double half bfloat label metadata token", word);
}

bool is_include(std::string_view before) {
  while (!before.empty() && text::words::is_blank(before.back())) before.remove_suffix(1);
  return before.ends_with("#include") || before.ends_with("# include") || before.ends_with("#import");
}

// Such as `lib/queue.c`; but not `and/or`, `1/2.5` or `/etc/a.conf`.
bool is_file_path(std::string_view word) {
  const auto is_part = [](char c) { return text::is_word_byte(c) || text::words::is_any_of(c, "./-+"); };
  const std::string_view ending = word.substr(std::min(word.rfind('.'), word.size()));
  return ending.size() > 1 && text::is_word_byte(word[0]) && std::ranges::all_of(word, is_part) &&
         std::ranges::all_of(ending.substr(1), text::is_letter);
}

void write_styled(Html& out, std::string_view style, std::string_view text) {
  out.trust("<span class=\"").trust(style).trust("\">").put(text).trust("</span>");
}

}  // namespace

bool is_prose(const text::Language& language) {
  return text::words::contains("plain markdown troff mandoc xml html", language.name);
}

Painter::Painter(std::string_view text, std::span<const text::Span> spans, const text::Language& language,
                 Linker* linker)
    : text_(text),
      spans_(spans),
      language_(language),
      linker_(linker),
      is_prose_(is_prose(language)),
      is_ir_(is_ir(language)) {}

void Painter::write(Html& out, std::string_view piece) {
  if (piece.size() > kLongestPainted) {
    out.put(piece);
    return;
  }
  size_t at = piece.data() - text_.data();
  const size_t end = at + piece.size();
  for (auto span = std::ranges::upper_bound(spans_, at, {}, &text::Span::end);
       at < end && span != spans_.end() && span->begin < end; ++span) {
    const size_t begin = std::max<size_t>(at, span->begin);
    write_code(out, at, begin);
    at = std::min<size_t>(end, span->end);
    if (span->region == text::Region::String) {
      write_string(out, begin, at);
    } else {
      write_comment(out, text_.substr(begin, at - begin));
    }
  }
  write_code(out, at, end);
}

void Painter::write(Html& out, std::string_view piece, std::span<const regex::Range> marks) {
  const auto write_between = [&](size_t begin, size_t end) {
    const std::string_view between = piece.substr(begin, end - begin);
    piece.size() > kLongestPainted ? void(out.put(between)) : write(out, between);
  };
  size_t at = 0;
  for (const regex::Range& mark : marks) {
    write_between(at, mark.begin);
    out.trust("<b>").put(piece.substr(mark.begin, mark.end - mark.begin)).trust("</b>");
    at = mark.end;
  }
  write_between(at, piece.size());
}

void Painter::write_code(Html& out, size_t begin, size_t end) {
  for (size_t at = begin; at < end;) {
    const size_t gap = at;
    while (at < end && !is_name_part(text_[at])) ++at;
    if (at > gap) out.put(text_.substr(gap, at - gap));
    const size_t word = at;
    while (at < end && is_name_part(text_[at])) ++at;
    if (at > word) write_word(out, word, at);
  }
}

// A word holds nothing that needs escaping.
void Painter::write_word(Html& out, size_t begin, size_t end) {
  const std::string_view word = text_.substr(begin, end - begin);
  const bool is_cut =
      (begin > 0 && is_name_part(text_[begin - 1])) || (end < text_.size() && is_name_part(text_[end]));
  const std::string_view style = is_cut || is_prose_ ? "" : style_of(begin, end);
  const bool is_name = is_prose_ ? stands_out(word) : style != "kw" && style != "num";
  if (linker_ != nullptr && is_name && !is_cut) {
    linker_->write_name(out, word, style);
  } else if (style.empty()) {
    out.trust(word);
  } else {
    write_styled(out, style, word);
  }
}

std::string_view Painter::style_of(size_t begin, size_t end) const {
  const std::string_view word = text_.substr(begin, end - begin);
  if (is_ir_) {
    const auto is_glue = [](char c) { return text::words::is_any_of(c, "%@!.$"); };
    const bool is_fraction = begin > 1 && text_[begin - 1] == '.' && text::is_digit(text_[begin - 2]);
    if (begin > 0 && is_glue(text_[begin - 1]) && !(is_fraction && text::is_digit(word[0]))) return "";
    if (is_ir_type(word)) return "type";
  }
  if (text::is_digit(word[0])) return "num";
  if (language_.looks_like_keyword(word)) return "kw";
  if (word.size() > 2 && text::words::is_upper(word[0]) && std::ranges::none_of(word, is_lower))
    return "caps";
  return end < text_.size() && text_[end] == '(' ? "call" : "";
}

void Painter::write_string(Html& out, size_t begin, size_t end) {
  const std::string_view string = text_.substr(begin, end - begin);
  if (linker_ == nullptr || string.size() < 3 || !is_include(text_.substr(0, begin)))
    return write_styled(out, "str", string);
  out.trust("<span class=\"str\">").put(string.substr(0, 1));
  linker_->write_include(out, string.substr(1, string.size() - 2));
  out.put(string.substr(string.size() - 1)).trust("</span>");
}

void Painter::write_comment(Html& out, std::string_view comment) const {
  out.trust("<span class=\"note\">");
  // Both URLs and paths have a slash.
  for (size_t from = 0, slash = 0; linker_ != nullptr && (slash = comment.find('/', from)) != comment.npos;) {
    constexpr std::string_view kSeparators = " \t\"'`<>()[]";
    const size_t begin = comment.find_last_of(kSeparators, slash) + 1;
    from = std::min(comment.find_first_of(kSeparators, slash), comment.size());
    std::string_view word = comment.substr(begin, from - begin);
    word = word.substr(0, word.find_last_not_of(".,;:*") + 1);
    const size_t scheme = std::min(word.find("https://"), word.find("http://"));
    if (scheme == word.npos && !is_file_path(word)) continue;
    word.remove_prefix(scheme == word.npos ? 0 : scheme);
    out.put(std::string_view(comment.begin(), word.begin()));
    if (scheme == word.npos) {
      linker_->write_include(out, word);
    } else {
      out.add(R"(<a href="{}" rel="noreferrer">{}</a>)", word, word);
    }
    comment = {word.end(), comment.end()};
    from = 0;
  }
  out.put(comment).trust("</span>");
}

}  // namespace lode::pages
