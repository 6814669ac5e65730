#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace lode::source {

// One pattern of a .gitignore file, less its leading `!`. Matching takes polynomial time at worst.
class Glob {
 public:
  explicit Glob(std::string_view pattern, bool ignore_case = false);

  // Whether it names `path` itself, which is relative to the pattern's folder.
  bool matches(std::string_view path, bool is_folder) const;

  // Whether it names the file `path`, or a folder above it.
  bool covers(std::string_view path) const;

  // False for an unclosed `[` or a last `\`. Such a pattern matches nothing, as in git.
  bool valid() const { return valid_; }

 private:
  friend class GlobList;

  using ByteSet = std::bitset<256>;
  struct Atom {
    ByteSet bytes;
    bool star = false;
  };
  // What stands between slashes. `**` has no atoms.
  using Segment = std::vector<Atom>;

  static bool matches(const Segment& segment, std::string_view name);
  bool matches(std::string_view path, std::string_view name, bool is_folder) const;

  std::vector<Segment> segments_;
  bool anchored_ = false;
  bool folders_only_ = false;
  bool valid_ = true;
};

// What a list of patterns says of a path.
enum class Verdict : uint8_t { None, Named, Negated };

// Patterns of which the last that matches decides. One that starts with `!` negates.
class GlobList {
 public:
  void add(std::string_view pattern, bool ignore_case = false);
  // Adds the lines of an ignore file, less comments and trailing spaces.
  void add_lines(std::string_view text, bool ignore_case = false);

  bool empty() const { return rules_.empty(); }
  Verdict judge(std::string_view path, bool is_folder) const;

 private:
  struct Rule {
    Glob glob;
    bool negated;
    uint32_t previous;  // in its chain
  };

  // Rules are numbered from 1, and chained by the byte that a path must end in, so that a path meets
  // about ten of the 130 patterns in Linux's .gitignore. The last chain holds those that allow many.
  std::vector<Rule> rules_;
  std::array<uint32_t, 257> chains_{};
};

// The patterns that `*.{c,h}` stands for, as in ripgrep's -g. Throws Error if a brace is not closed, or
// there are more than 10,000, or so many that they could take 16 MiB.
std::vector<std::string> expand_braces(std::string_view pattern);

}  // namespace lode::source
