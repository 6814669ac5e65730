#pragma once

#include <fmt/core.h>

#include <iterator>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "browse/results.h"
#include "http/message.h"
#include "regex/regex.h"

namespace lode::mcp {

// A tool's text. A model pays for all that it reads, so this holds a few thousand tokens at most, and
// whatever is left out is announced, with the way to get it.
class Answer {
 public:
  template <typename... Arguments>
  void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    fmt::format_to(std::back_inserter(text_), format, std::forward<Arguments>(arguments)...);
    text_ += '\n';
  }

  // The path, on a line of its own, unless it was the last to be given.
  void heading(std::string_view path);

  // One of a range of lines. If it is full, it says so instead, and returns false.
  bool source_line(uint64_t number, std::string_view text);

  // Whether to stop before the next result.
  bool is_full() const { return text_.size() >= kBudget; }

  // Ends a list of `total` results, of which those before `next` have been given.
  std::string finish(size_t next, size_t total, std::string_view noun);
  std::string finish() { return std::move(text_); }

  // Calls `add(item)` for each item on the page that fits, and finishes.
  template <typename Items, typename Add>
  std::string finish_with(const Items& items, browse::Paging paging, std::string_view noun, const Add& add) {
    size_t next = paging.start;
    for (; next < std::min(items.size(), paging.end()) && !is_full(); ++next) add(items[next]);
    return finish(next, items.size(), noun);
  }

  static constexpr size_t kBudget = 24'000;

 private:
  std::string text_;
  std::string heading_;
};

inline constexpr size_t kLongSourceLine = 4000;

// The line; or, if it is long, the part around its first match, with a note of what is cut.
std::string clipped(std::string_view line, std::span<const regex::Range> matches = {}, size_t most = 300);

// From `start` and `count`.
browse::Paging paging_of(const http::Fields& arguments, size_t usual_count);

std::vector<std::string_view> lines_of(std::string_view text);

// The page of its lines that `start` asks for.
std::string paged(std::string_view text, const http::Fields& arguments);

}  // namespace lode::mcp
