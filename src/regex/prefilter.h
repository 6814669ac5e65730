#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "regex/needles.h"
#include "regex/regex.h"
#include "regex/scan.h"
#include "regex/window_table.h"

namespace lode::regex {

// Finds a pattern's needles in text.
class Prefilter {
 public:
  struct Hit {
    Range range;
    bool is_match;  // else a match may lie around it
  };

  // `drops_return` is as in Pattern.
  Prefilter(Needles needles, bool drops_return);

  // A needle or stray that starts at or after `from`, in the first line that has one. If there is
  // just one needle, its first occurrence.
  std::optional<Hit> find(std::string_view text, size_t from) const;

  // Whether find() gives the pattern's matches in `text`, one after another.
  bool finds_matches(std::string_view text) const;

 private:
  void add_to_bucket(uint32_t index);
  bool is_at(const Needle& needle, std::string_view text, size_t start) const;
  std::optional<Hit> hit_at(std::string_view text, size_t from, size_t place) const;

  Needles needles_;
  bool drops_return_;
  Probes probes_;    // for one needle
  Buckets buckets_;  // for several
  std::array<std::vector<Window>, Buckets::kCount> members_;
  std::optional<WindowTable> table_;  // for many
};

}  // namespace lode::regex
