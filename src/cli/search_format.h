#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "query/line_reader.h"

namespace lode::cli {

struct SearchStyle {
  enum class Layout : uint8_t {
    Lines,    // path:line:text
    Grouped,  // under a heading for each file, with the enclosing functions
    Json,
    Page,  // NUMBER TEXT
  };

  Layout layout = Layout::Lines;
  bool color = false;
  bool terminal = false;  // control characters are made harmless
  bool has_context = false;
};

// Words the results for one file.
class FileFormatter {
 public:
  FileFormatter(const SearchStyle& style, std::string_view path, std::string& out);

  void add_line(const query::Line& line);
  // For a file with no line to show.
  void add_path();
  void add_count(size_t lines);
  // After its lines.
  void add_commit(const query::LogHit& hit);
  void finish();

 private:
  void add_json(const query::Line& line, std::string_view commit = {});
  void add_heading(const query::Line& line);
  void add_text(const query::Line& line);
  void add_plain(std::string_view text);
  void add_colored(std::string_view color, std::string_view text);

  const SearchStyle& style_;
  std::string path_;  // as it is printed
  std::string& out_;
  uint32_t last_line_ = 0;
  uint32_t scope_line_ = 0;
};

}  // namespace lode::cli
