// Sinks that print as ripgrep does.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "grep/sink.h"

namespace lode::grep {

// What all the printers of plain text share.
struct Style {
  bool with_path = true;
  bool color = false;
  bool terminal = false;  // control characters must be made harmless
  bool null = false;      // a NUL byte follows each path
  bool crlf = false;      // the line ends that lode adds are CR LF

  std::string_view line_end() const { return crlf ? "\r\n" : "\n"; }

  // Appends `path`, then `separator` or the NUL byte.
  void append_path(std::string& out, std::string_view path, std::string_view separator) const;
};

struct LineFormat {
  bool line_numbers = false;
  bool column = false;
  bool heading = false;        // a file's path comes once, above its lines
  bool context = false;        // "--" marks each gap
  bool only_matching = false;  // a row for each match, which holds just the match
  bool per_match = false;      // a row for each match, which holds its line
  uint64_t max_columns = 0;    // a longer row is omitted; 0 for no limit
  std::optional<std::string> replacement;
};

// A row for each file, or none.
enum class Summary : uint8_t { LineCount, MatchCount, FilesWithMatches, FilesWithoutMatch, Files, Nothing };

// `regex` must outlive it.
std::unique_ptr<Sink> make_line_printer(const regex::Regex& regex, const Style& style,
                                        const LineFormat& format);
std::unique_ptr<Sink> make_summary_printer(const Style& style, Summary summary);
std::unique_ptr<Sink> make_json_printer(bool line_numbers);

}  // namespace lode::grep
