#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace lode::history {

// Lines count from 1. An added line has no old number (0), and a removed one no new number.
struct DiffLine {
  uint32_t old_number = 0, new_number = 0;
  std::string_view text;  // with its line end, if it has one

  char sign() const { return old_number == 0 ? '+' : new_number == 0 ? '-' : ' '; }
};

// Changes, and the lines around them, as a unified view shows them.
struct Hunk {
  uint32_t old_skipped = 0, new_skipped = 0;  // how many lines of each text come before it
  std::vector<DiffLine> lines;
};

inline constexpr uint32_t kWholeFile = UINT32_MAX;

struct DiffOptions {
  uint32_t context = 3;  // unchanged lines on each side of a change
  bool ignore_line_ends = false;
};

// Compares any two texts as git does; the result borrows from them. Empty if they are alike. Throws Error.
std::vector<Hunk> diff(std::string_view old_text, std::string_view new_text, const DiffOptions& options = {});

// An unchanged line is on both sides. Removed lines face those added in their place, or else null.
struct DiffRow {
  const DiffLine* left = nullptr;
  const DiffLine* right = nullptr;
};
std::vector<DiffRow> side_by_side(const Hunk& hunk);

// As patch(1) reads it, less the two lines that name the files.
std::string unified_text(const std::vector<Hunk>& hunks);

}  // namespace lode::history
