#include "mcp/answer.h"

#include <algorithm>

#include "source/path.h"
#include "text/cutting.h"

namespace lode::mcp {

void Answer::heading(std::string_view path) {
  if (path != heading_) line("{}", heading_ = path);
}

bool Answer::source_line(uint64_t number, std::string_view text) {
  if (is_full()) {
    line("[cut off; for more, call again with first={}]", number);
    return false;
  }
  line("{}:{}", number, clipped(text, {}, kLongSourceLine));
  return true;
}

std::string Answer::finish(size_t next, size_t total, std::string_view noun) {
  if (next < total)
    line("[cut off after {0} of {1} {2}; for more, call again with start={0}]", next, total, noun);
  return finish();
}

std::string clipped(std::string_view line, std::span<const regex::Range> matches, size_t most) {
  if (line.size() <= most) return std::string(line);
  const std::string_view part = text::excerpt(line, matches.empty() ? 0 : matches[0].begin, most);
  return fmt::format("{}{}{} [cut from {} bytes]", part.begin() > line.begin() ? "…" : "", part,
                     part.end() < line.end() ? "…" : "", line.size());
}

browse::Paging paging_of(const http::Fields& arguments, size_t usual_count) {
  // No more could fit.
  return {arguments.number("start", 0),
          std::min(arguments.number("count", usual_count), Answer::kBudget / 4)};
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) lines.push_back(source::take_until(text, '\n'));
  return lines;
}

std::string paged(std::string_view text, const http::Fields& arguments) {
  Answer answer;
  return answer.finish_with(
      lines_of(text), paging_of(arguments, SIZE_MAX), "lines",
      [&](std::string_view line) { answer.line("{}", clipped(line, {}, kLongSourceLine)); });
}

}  // namespace lode::mcp
