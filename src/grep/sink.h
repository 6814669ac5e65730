// What a search hands to its caller.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "regex/regex.h"

namespace lode::grep {

// What is known of a file so far.
struct FileReport {
  std::string_view path;
  uint64_t lines = 0;    // selected
  uint64_t matches = 0;  // in those lines; counted only along with their ranges
  uint64_t bytes = 0;    // searched
  // Where it holds a NUL byte, unless it is searched as text.
  std::optional<uint64_t> binary_at;
  bool abandoned = false;  // for that NUL byte, after some of its results had gone out
};

// One line; or, where matches span lines, a run of them.
struct Lines {
  std::string_view text;  // with its line feed, unless the file ends without one
  uint64_t number = 0;    // from 1
  uint64_t offset = 0;    // in the file's text
  bool is_context = false;
  bool is_first = false;     // of those given for the file
  bool follows_gap = false;  // earlier lines were given, but not the one just before
  std::span<const regex::Range> matches;
};

// Turns results into bytes. Each thread has its own clone, and gives it one file at a time. The search puts
// together what they append to `out`, and takes it back if the file turns out to be binary.
class Sink {
 public:
  // A search skips the work for what is not needed.
  struct Needs {
    bool line_numbers = false;
    bool ranges = false;           // Lines::matches
    bool unmatched_files = false;  // end() for files with no selected line too
    bool only_counts = false;      // so selected lines may come many at once
    // Starts what is appended for each file, and is dropped from the first.
    std::string separator;
  };

  virtual ~Sink() = default;

  virtual Needs needs() const = 0;
  virtual std::unique_ptr<Sink> clone() const = 0;

  // Returns whether it wants more of this file.
  virtual bool add(const FileReport& file, const Lines& lines, std::string& out) = 0;
  virtual void end(const FileReport& file, std::string& out) = 0;

  // Called on the original, after all its clones are done.
  virtual void finish(std::string& /*out*/) const {}
};

}  // namespace lode::grep
