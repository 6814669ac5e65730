#include "base/output.h"
#include "base/terminal.h"
#include "grep/printer.h"

namespace lode::grep {
namespace {

class SummaryPrinter : public Sink {
 public:
  SummaryPrinter(const Style& style, Summary summary) : style_(style), summary_(summary) {}

  Needs needs() const override {
    return {
        .ranges = summary_ == Summary::MatchCount, .unmatched_files = lists_unmatched(), .only_counts = true};
  }

  std::unique_ptr<Sink> clone() const override { return std::make_unique<SummaryPrinter>(*this); }

  bool add(const FileReport& /*file*/, const Lines& /*lines*/, std::string& /*out*/) override {
    return counts();
  }

  void end(const FileReport& file, std::string& out) override {
    if (summary_ == Summary::Nothing || (file.lines == 0) != lists_unmatched()) return;
    if (!counts()) return style_.append_path(out, file.path, style_.line_end());
    if (style_.with_path) style_.append_path(out, file.path, ":");
    append_number(out, summary_ == Summary::LineCount ? file.lines : file.matches);
    out += style_.line_end();
  }

 private:
  bool counts() const { return summary_ == Summary::LineCount || summary_ == Summary::MatchCount; }
  bool lists_unmatched() const {
    return summary_ == Summary::FilesWithoutMatch || summary_ == Summary::Files;
  }

  Style style_;
  Summary summary_;
};

}  // namespace

void Style::append_path(std::string& out, std::string_view path, std::string_view separator) const {
  if (color) (out += color::kReset) += color::kPath;
  if (terminal) {
    append_safe_name(out, path);
  } else {
    out += path;
  }
  if (color) out += color::kReset;
  out += null ? std::string_view("\0", 1) : separator;
}

std::unique_ptr<Sink> make_summary_printer(const Style& style, Summary summary) {
  return std::make_unique<SummaryPrinter>(style, summary);
}

}  // namespace lode::grep
