#include "cli/search_format.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/output.h"
#include "base/terminal.h"
#include "browse/revision.h"
#include "text/cutting.h"
#include "text/json.h"

namespace lode::cli {
namespace {

using Layout = SearchStyle::Layout;

// Grouped results show this much of a longer line, from a little before its first match.
constexpr size_t kLongLine = 400;

void append_json_or_null(std::string& out, const symbols::Definition* definition,
                         std::string_view symbols::Definition::* part) {
  if (definition == nullptr) {
    out += "null";
  } else {
    text::append_json_string(out, definition->*part);
  }
}

}  // namespace

FileFormatter::FileFormatter(const SearchStyle& style, std::string_view path, std::string& out)
    : style_(style), out_(out) {
  if (style.layout == Layout::Json) {
    text::append_json_string(path_ = "{\"path\":", path);
    return;
  }
  if (style.color) path_ += color::kPath;
  style.terminal ? append_safe_name(path_, path) : void(path_ += path);
  if (style.color) path_ += color::kReset;
}

void FileFormatter::add_path() {
  out_ += path_;
  if (style_.layout == Layout::Json)
    out_ += R"(,"line":null,"text":null,"ranges":[],"scope":null,"kind":null})";
  out_ += '\n';
}

void FileFormatter::add_count(size_t lines) {
  const bool is_json = style_.layout == Layout::Json;
  append_number((out_ += path_) += is_json ? ",\"lines\":" : ":", lines);
  out_ += is_json ? "}\n" : "\n";
}

void FileFormatter::add_line(const query::Line& line) {
  if (style_.layout == Layout::Json) return add_json(line);
  const char separator = style_.layout == Layout::Page ? ' ' : line.is_context ? '-' : ':';
  if (style_.has_context && last_line_ > 0 && line.number > last_line_ + 1) out_ += "--\n";
  if (style_.layout == Layout::Grouped) add_heading(line);
  if (style_.layout == Layout::Lines) (out_ += path_) += separator;
  if (style_.color) out_ += color::kLineNumber;
  append_number(out_, line.number);
  if (style_.color) out_ += color::kReset;
  out_ += separator;
  add_text(line);
  out_ += '\n';
  last_line_ = line.number;
}

// Its short id stands where a line's number does.
void FileFormatter::add_commit(const query::LogHit& hit) {
  const query::Line line{.text = hit.text, .ranges = hit.ranges};
  if (style_.layout == Layout::Json) return add_json(line, hit.commit.id);
  if (style_.layout == Layout::Grouped) add_heading(line);
  if (style_.layout == Layout::Lines) (out_ += path_) += ':';
  add_colored(color::kLineNumber, browse::short_id(hit.commit));
  out_ += style_.layout == Layout::Page ? ' ' : ':';
  add_text(line);
  out_ += '\n';
  last_line_ = std::max<uint32_t>(last_line_, 1);
}

void FileFormatter::finish() {
  if (style_.layout == Layout::Grouped && last_line_ > 0) out_ += '\n';
}

void FileFormatter::add_json(const query::Line& line, std::string_view commit) {
  (out_ += path_) += ",\"line\":";
  if (commit.empty()) append_number(out_, line.number);
  if (!commit.empty()) text::append_json_string(out_ += "null,\"commit\":", commit);
  // Ranges count the bytes of the text as it is given, where each invalid byte has become three.
  const bool is_valid = text::append_json_string(out_ += ",\"text\":", line.text);
  size_t read = 0;
  size_t added = 0;
  const auto append_offset = [&](size_t offset) {
    while (!is_valid && read < offset) {
      const auto [code, size] = text::decode(line.text.substr(read));
      added += code == text::kInvalid ? 2 : 0;
      read += size;
    }
    append_number(out_, offset + added);
  };
  out_ += ",\"ranges\":[";
  for (const regex::Range& range : line.ranges) {
    out_ += &range == line.ranges.data() ? "[" : ",[";
    append_offset(range.begin);
    out_ += ',';
    append_offset(range.end);
    out_ += ']';
  }
  append_json_or_null(out_ += "],\"scope\":", line.scope, &symbols::Definition::name);
  append_json_or_null(out_ += ",\"kind\":", line.definition, &symbols::Definition::kind);
  out_ += line.is_context ? ",\"context\":true}\n" : "}\n";
}

void FileFormatter::add_heading(const query::Line& line) {
  if (last_line_ == 0) add_path();
  if (line.scope == nullptr || std::exchange(scope_line_, line.scope->line) == line.scope->line) return;
  if (line.scope->line == line.number) return;
  add_colored(color::kScope, fmt::format("in {}()", line.scope->name));
  out_ += '\n';
}

void FileFormatter::add_text(const query::Line& line) {
  const std::string_view shown = text::excerpt(line.text, line.ranges.empty() ? 0 : line.ranges[0].begin,
                                               style_.layout == Layout::Grouped ? kLongLine : SIZE_MAX);
  size_t at = shown.begin() - line.text.begin();
  const size_t end = at + shown.size();
  if (at > 0) add_colored(color::kDim, "…");
  for (const regex::Range& range : style_.color ? line.ranges : line.ranges.first(0)) {
    if (range.begin >= end) break;
    add_plain(line.text.substr(at, range.begin - at));
    at = std::min(range.end, end);
    add_colored(color::kMatch, line.text.substr(range.begin, at - range.begin));
  }
  add_plain(line.text.substr(at, end - at));
  if (end < line.text.size()) add_colored(color::kDim, "…");
  if (style_.layout == Layout::Grouped && line.definition != nullptr) {
    add_colored(color::kDim, fmt::format("  ({})", symbols::describe(*line.definition)));
  }
}

void FileFormatter::add_plain(std::string_view text) {
  style_.terminal ? append_safe_text(out_, text) : void(out_ += text);
}

void FileFormatter::add_colored(std::string_view color, std::string_view text) {
  if (style_.color) out_ += color;
  add_plain(text);
  if (style_.color) out_ += color::kReset;
}

}  // namespace lode::cli
