#include <fmt/core.h>

#include <algorithm>

#include "base/output.h"
#include "base/terminal.h"
#include "grep/printer.h"
#include "grep/replacer.h"
#include "text/cutting.h"

namespace lode::grep {
namespace {

using regex::Range;
using Ranges = std::span<const Range>;

class LinePrinter : public Sink {
 public:
  LinePrinter(const regex::Regex& regex, const Style& style, const LineFormat& format)
      : style_(style), format_(format), spans_lines_(regex.spans_lines()) {
    if (format.replacement) replacer_.emplace(regex, *format.replacement);
  }

  Needs needs() const override {
    return {
        .line_numbers = format_.line_numbers,
        .ranges = style_.color || format_.column || format_.only_matching || format_.per_match || replacer_,
        .separator = separator()};
  }

  std::unique_ptr<Sink> clone() const override { return std::make_unique<LinePrinter>(*this); }

  bool add(const FileReport& file, const Lines& lines, std::string& out) override {
    if (file.binary_at) {
      if (lines.is_first) out += separator();
      return lines.is_context;
    }
    out_ = &out;
    if (lines.is_first) {
      begin(file.path);
    } else if (lines.follows_gap && format_.context) {
      (out += "--") += style_.line_end();
    }
    is_context_ = lines.is_context;
    text_ = lines.text;
    matches_ = lines.matches;
    const bool is_run = spans_lines_ && !is_context_;
    if (replacer_ && !matches_.empty()) {
      replacer_->apply(is_run ? text_ : without_line_end(text_), matches_);
      text_ = replacer_->text();
      matches_ = replacer_->ranges();
    }
    if (is_run) {
      print_run(lines.number);
    } else {
      print_line(lines.number);
    }
    return true;
  }

  void end(const FileReport& file, std::string& out) override {
    if (!file.binary_at) return;
    if (style_.with_path)
      Style{.color = style_.color, .terminal = style_.terminal}.append_path(out, file.path, ": ");
    out += fmt::format(
        "{} (found \"\\0\" byte around offset {})\n",
        file.abandoned ? "WARNING: stopped searching binary file after match" : "binary file matches",
        *file.binary_at);
  }

 private:
  std::string separator() const {
    if (!format_.heading && !format_.context) return {};
    return std::string(format_.heading ? "" : "--").append(style_.line_end());
  }

  std::string_view without_line_end(std::string_view line) const {
    if (!line.ends_with('\n')) return line;
    return line.substr(0, line.size() - (style_.crlf && line.ends_with("\r\n") ? 2 : 1));
  }

  void begin(std::string_view path) {
    *out_ += separator();
    path_field_.clear();
    if (!style_.with_path) return;
    if (format_.heading) return style_.append_path(*out_, path, style_.line_end());
    style_.append_path(path_field_, path, ":");
  }

  void print_line(uint64_t number) {
    const Range whole{0, text_.size()};
    if (matches_.empty()) return print_row(number, 0, whole, {});
    if (!format_.only_matching && !format_.per_match)
      return print_row(number, matches_[0].begin + 1, whole, matches_);
    for (const Range& match : matches_)
      print_row(number, match.begin + 1, format_.only_matching ? match : whole, {&match, 1});
  }

  // Columns count from the start of the run, except in a row for each match.
  void print_run(uint64_t number) {
    Ranges rest = matches_;
    for (Range line{0, 0}; line.end < text_.size(); ++number) {
      line = {line.end, std::min(text_.find('\n', line.end), text_.size() - 1) + 1};
      while (!rest.empty() && rest[0].end <= line.begin && rest[0].begin < line.begin) rest = rest.subspan(1);
      const Ranges here(rest.begin(), std::ranges::lower_bound(rest, line.end, {}, &Range::begin));
      if (matches_.empty() || (!format_.only_matching && !format_.per_match)) {
        print_row(number, matches_.empty() ? 0 : matches_[0].begin + 1, line, here);
        continue;
      }
      const size_t body_end = line.begin + without_line_end(slice(line)).size();
      for (const Range& match : here) {
        const Range part{std::max(match.begin, line.begin), std::min(match.end, body_end)};
        if (format_.only_matching) {
          if (part.begin < part.end) print_row(number, match.begin + 1, part, {&match, 1});
        } else if (match.begin >= line.begin) {
          print_row(number, match.begin - line.begin + 1, line, {&match, 1});
        }
      }
    }
  }

  // `column` is 0 if there is none.
  void print_row(uint64_t number, uint64_t column, Range row, Ranges marks) {
    std::string& out = *out_;
    const char separator = is_context_ ? '-' : ':';
    if (!path_field_.empty()) {
      out += path_field_;
      if (is_context_ && !style_.null) out.back() = separator;
    }
    if (format_.line_numbers) print_field(number, color::kLineNumber, separator);
    if (format_.column && column > 0) print_field(column, "", separator);

    const std::string_view text = slice(row);
    if (format_.max_columns > 0 && text.size() > format_.max_columns) {
      out += !matches_.empty() && !format_.only_matching
                 ? fmt::format("[Omitted long line with {} matches]", matches_.size())
                 : fmt::format("[Omitted long {} line]", is_context_ ? "context" : "matching");
    } else if (style_.terminal || (!matches_.empty() && (style_.color || (spans_lines_ && !is_context_)))) {
      std::string_view body = without_line_end(text);
      if (style_.terminal) body = text::without_return(body);
      print_marked({row.begin, row.begin + body.size()}, style_.color ? marks : Ranges());
    } else {
      out += text;
      if (text.ends_with('\n')) return;
    }
    out += style_.line_end();
  }

  void print_field(uint64_t number, std::string_view color, char separator) {
    if (style_.color) (*out_ += color::kReset) += color;
    append_number(*out_, number);
    if (style_.color) *out_ += color::kReset;
    *out_ += separator;
  }

  void print_marked(Range row, Ranges marks) {
    for (size_t i = 0; i < marks.size();) {
      Range mark = marks[i++];
      while (i < marks.size() && marks[i].begin == mark.end) mark.end = marks[i++].end;
      mark = {std::max(mark.begin, row.begin), std::min(mark.end, row.end)};
      if (mark.begin >= mark.end) continue;
      print_text({row.begin, mark.begin});
      (*out_ += color::kReset) += color::kMatch;
      print_text(mark);
      *out_ += color::kReset;
      row.begin = mark.end;
    }
    print_text(row);
  }

  void print_text(Range range) {
    if (style_.terminal) return append_safe_text(*out_, slice(range));
    *out_ += slice(range);
  }

  std::string_view slice(Range range) const { return text_.substr(range.begin, range.end - range.begin); }

  Style style_;
  LineFormat format_;
  bool spans_lines_;
  std::optional<Replacer> replacer_;
  std::string path_field_;  // starts each row of the file

  // What is being printed, after replacement.
  std::string* out_ = nullptr;
  std::string_view text_;
  Ranges matches_;
  bool is_context_ = false;
};

}  // namespace

std::unique_ptr<Sink> make_line_printer(const regex::Regex& regex, const Style& style,
                                        const LineFormat& format) {
  return std::make_unique<LinePrinter>(regex, style, format);
}

}  // namespace lode::grep
