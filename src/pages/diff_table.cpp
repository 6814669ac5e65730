#include "pages/diff_table.h"

#include <algorithm>

#include "text/words.h"

namespace lode::pages {
namespace {

using history::DiffLine;
using history::DiffRow;

// The words of `line` between those that it shares with `other` at either end. Empty if it shares none.
regex::Range changed_part(std::string_view line, std::string_view other) {
  using text::words::is_name_part;
  size_t begin = std::ranges::mismatch(line, other).in1 - line.begin();
  const size_t most = std::min(line.size(), other.size()) - begin;
  size_t end = line.size() -
               (std::mismatch(line.rbegin(), line.rbegin() + most, other.rbegin()).first - line.rbegin());
  const auto is_in_word = [&](size_t at) {
    return at > 0 && at < line.size() && is_name_part(line[at - 1]) && is_name_part(line[at]);
  };
  while (is_in_word(begin)) --begin;
  while (is_in_word(end)) ++end;
  const bool is_all = begin <= line.find_first_not_of(" \t") && end + 1 >= line.size();
  return is_all ? regex::Range{} : regex::Range{begin, end};
}

class DiffTable {
 public:
  DiffTable(Html& out, const SourceText& old_text, const SourceText& new_text, DiffFormat format,
            std::string_view whole)
      : out_(out), old_(old_text), new_(new_text), format_(format), whole_(whole) {}

  void write(std::span<const history::Hunk> hunks) {
    out_.trust("<table><tbody>");
    uint32_t shown = 0;  // the last old line that was
    for (const history::Hunk& hunk : hunks) {
      write_gap(hunk.old_skipped - shown);
      shown = hunk.old_skipped + std::ranges::count_if(hunk.lines, &DiffLine::old_number);
      const std::vector<DiffRow> rows = history::side_by_side(hunk);
      for (auto row = rows.begin(); row != rows.end();) {
        const auto end = std::find_if(
            row, rows.end(), [&](const DiffRow& next) { return is_change(next) != is_change(*row); });
        write_run({row, end});
        row = end;
      }
    }
    write_gap(old_.line_count() - shown);
    out_.trust("</tbody></table>");
  }

 private:
  static bool is_change(const DiffRow& row) { return row.left == nullptr || row.left->sign() != ' '; }

  void write_gap(uint32_t lines) {
    if (lines == 0) return;
    out_.add(R"(<tr><td class="skipped" colspan="{}"><a href="{}">{} unchanged lines hidden</a></td></tr>)",
             format_ == DiffFormat::SideBySide ? 2 : 1, whole_, lines);
  }

  // All of them are changes, or none.
  void write_run(std::span<const DiffRow> rows) {
    bool starts_change = is_change(rows[0]);
    const auto write_row = [&](const DiffRow& row, bool left, bool right) {
      out_.trust(std::exchange(starts_change, false) ? R"(<tr class="change" tabindex="-1">)" : "<tr>");
      if (left) write_cell(row, true);
      if (right) write_cell(row, false);
      out_.trust("</tr>\n");
    };
    if (format_ == DiffFormat::SideBySide) {
      for (const DiffRow& row : rows) write_row(row, true, true);
      return;
    }
    if (format_ == DiffFormat::Old || (format_ == DiffFormat::Unified && starts_change)) {
      for (const DiffRow& row : rows) {
        if (row.left != nullptr) write_row(row, true, false);
      }
    }
    if (format_ == DiffFormat::Old) return;
    for (const DiffRow& row : rows) {
      if (row.right != nullptr) write_row(row, false, true);
    }
  }

  void write_cell(const DiffRow& row, bool is_old) {
    if ((is_old ? row.left : row.right) == nullptr) {
      out_.trust("<td></td>");
      return;
    }
    const uint32_t number = is_old ? row.left->old_number : row.right->new_number;
    const SourceText& source = is_old ? old_ : new_;
    regex::Range changed{};
    if (!is_change(row)) {
      out_.add(R"(<td><span class="it">{}</span>)", number);
    } else {
      is_old ? out_.add(R"(<td class="removed"><del class="d">{}</del>)", number)
             : out_.add(R"(<td class="added"><span class="a it">{}</span>)", number);
      if (row.left != nullptr && row.right != nullptr)
        changed = changed_part(source.line(number),
                               is_old ? new_.line(row.right->new_number) : old_.line(row.left->old_number));
    }
    source.painter().write(out_, source.line(number),
                           std::span(&changed, changed.begin < changed.end ? 1 : 0));
    out_.trust("<br/></td>");
  }

  Html& out_;
  const SourceText &old_, &new_;
  DiffFormat format_;
  std::string_view whole_;
};

}  // namespace

void write_diff_table(Html& out, const SourceText& old_text, const SourceText& new_text,
                      std::span<const history::Hunk> hunks, DiffFormat format, std::string_view whole) {
  DiffTable(out, old_text, new_text, format, whole).write(hunks);
}

}  // namespace lode::pages
