#include "mcp/answer.h"

#include <algorithm>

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
  const size_t match = matches.empty() ? 0 : matches[0].begin;
  const size_t begin = text::character_start(line, match - std::min(match, most / 4));
  const size_t end = text::character_start(line, begin + most);
  return fmt::format("{}{}{} [cut from {} bytes]", begin > 0 ? "…" : "", line.substr(begin, end - begin),
                     end < line.size() ? "…" : "", line.size());
}

browse::Paging paging_of(const http::Fields& arguments, size_t usual_count) {
  // No more could fit.
  return {arguments.number("start", 0),
          std::min(arguments.number("count", usual_count), Answer::kBudget / 4)};
}

}  // namespace lode::mcp
