// ripgrep's JSON Lines: "begin", "match", "context" and "end" for each file with a match, then "summary".
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <mutex>

#include "base/output.h"
#include "grep/printer.h"
#include "text/json.h"

namespace lode::grep {
namespace {

using Clock = std::chrono::steady_clock;

void append_base64(std::string& out, std::string_view bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  for (size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view group = bytes.substr(at, 3);
    uint32_t bits = 0;
    for (size_t i = 0; i < group.size(); ++i) bits |= static_cast<uint8_t>(group[i]) << (16 - 8 * i);
    for (size_t i = 0; i < 4; ++i) out += i <= group.size() ? kDigits[bits >> (18 - 6 * i) & 63] : '=';
  }
}

void append_data(std::string& out, std::string_view bytes) {
  const size_t start = out.size();
  out += R"({"text":)";
  if (!text::append_json_string(out, bytes)) {
    out.resize(start);
    append_base64(out += R"({"bytes":")", bytes);
    out += '"';
  }
  out += '}';
}

struct Duration {
  explicit Duration(Clock::duration span)
      : seconds(span / std::chrono::seconds(1)),
        nanos(span % std::chrono::seconds(1) / std::chrono::nanoseconds(1)),
        human(fmt::format("{}.{:06}s", seconds, nanos / 1000)) {}

  std::string sorted() const {
    return fmt::format(R"({{"human":"{}","nanos":{},"secs":{}}})", human, nanos, seconds);
  }

  int64_t seconds;
  int64_t nanos;
  std::string human;
};

class JsonPrinter : public Sink {
 public:
  explicit JsonPrinter(bool line_numbers) : line_numbers_(line_numbers) {}

  Needs needs() const override { return {.line_numbers = line_numbers_, .ranges = true}; }

  std::unique_ptr<Sink> clone() const override { return std::make_unique<JsonPrinter>(*this); }

  bool add(const FileReport& file, const Lines& lines, std::string& out) override {
    const size_t size_before = out.size();
    if (lines.is_first) {
      started_ = Clock::now();
      printed_ = 0;
      append_data(data_ = R"(","data":{"path":)", file.path);
      ((out += R"({"type":"begin)") += data_) += "}}\n";
    }
    (out += lines.is_context ? R"({"type":"context)" : R"({"type":"match)") += data_;
    append_data(out += R"(,"lines":)", lines.text);
    out += R"(,"line_number":)";
    if (line_numbers_) {
      append_number(out, lines.number);
    } else {
      out += "null";
    }
    append_number(out += R"(,"absolute_offset":)", lines.offset);
    out += R"(,"submatches":[)";
    for (const regex::Range& match : lines.matches) {
      if (&match != lines.matches.data()) out += ',';
      append_data(out += R"({"match":)", lines.text.substr(match.begin, match.end - match.begin));
      append_number(out += R"(,"start":)", match.begin);
      append_number(out += R"(,"end":)", match.end);
      out += '}';
    }
    out += "]}}\n";
    printed_ += out.size() - size_before;
    return true;
  }

  void end(const FileReport& file, std::string& out) override {
    const Clock::duration elapsed = Clock::now() - started_;
    const Duration took(elapsed);
    const uint64_t searched = std::min(file.bytes, file.binary_at.value_or(UINT64_MAX));
    out += fmt::format(
        R"({{"type":"end{},"binary_offset":{},"stats":{{"elapsed":{{"secs":{},"nanos":{},"human":"{}"}},)"
        R"("searches":1,"searches_with_match":1,"bytes_searched":{},"bytes_printed":{},"matched_lines":{},)"
        R"("matches":{}}}}}}})"
        "\n",
        data_, file.binary_at ? std::to_string(*file.binary_at) : "null", took.seconds, took.nanos,
        took.human, searched, printed_, file.lines, file.matches);
    const std::scoped_lock lock(totals_->mutex);
    totals_->elapsed += elapsed;
    totals_->files += 1;
    totals_->searched += searched;
    totals_->printed += printed_;
    totals_->lines += file.lines;
    totals_->matches += file.matches;
  }

  void finish(std::string& out) const override {
    out += fmt::format(
        R"({{"data":{{"elapsed_total":{0},"stats":{{"bytes_printed":{1},"bytes_searched":{2},"elapsed":{3},)"
        R"("matched_lines":{4},"matches":{5},"searches":{6},"searches_with_match":{6}}}}},"type":"summary"}})"
        "\n",
        Duration(Clock::now() - started_).sorted(), totals_->printed, totals_->searched,
        Duration(totals_->elapsed).sorted(), totals_->lines, totals_->matches, totals_->files);
  }

 private:
  // Over the files with a match.
  struct Totals {
    std::mutex mutex;
    Clock::duration elapsed{};
    uint64_t files = 0;
    uint64_t searched = 0;
    uint64_t printed = 0;
    uint64_t lines = 0;
    uint64_t matches = 0;
  };

  bool line_numbers_;
  std::shared_ptr<Totals> totals_ = std::make_shared<Totals>();
  Clock::time_point started_ = Clock::now();  // the search; in a clone, the file
  std::string data_;                          // what follows the type in each of the file's messages
  uint64_t printed_ = 0;
};

}  // namespace

std::unique_ptr<Sink> make_json_printer(bool line_numbers) {
  return std::make_unique<JsonPrinter>(line_numbers);
}

}  // namespace lode::grep
