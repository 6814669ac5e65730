// Lexes real files as the indexer does, in blocks of lines.
//
//   find TREE -type f | lexer_check
//
// Names each file that ends inside a comment or string. Then prints, for each language, the share of files
// that end in code, and the CPU time spent in the lexer.

#include <fmt/core.h>

#include <ctime>
#include <iostream>
#include <map>

#include "base/file.h"
#include "text/lexer.h"

namespace lode::text {
namespace {

constexpr size_t kBlockSize = 7000;

struct Total {
  size_t files = 0;
  size_t in_code = 0;
  size_t bytes = 0;
  std::clock_t time = 0;
};

bool ends_in_code(const Language& language, std::string_view text, std::vector<Span>& spans) {
  Lexer lexer(language);
  while (!text.empty()) {
    const size_t size = std::min(text.size() - 1, text.find('\n', kBlockSize)) + 1;
    lexer.feed(text.substr(0, size), spans);
    text.remove_prefix(size);
  }
  // Perl's documentation may run to the end of the file.
  if (language.name == "perl") lexer.feed("\n=cut\n", spans);
  return lexer.region() == Region::Code;
}

void check() {
  std::map<std::string_view, Total> totals;
  std::vector<Span> spans;
  for (std::string path; std::getline(std::cin, path);) {
    const std::string text = read_file(path);
    if (text.find('\0') != std::string::npos) continue;
    const Language& language = detect_language(path, text);
    const std::clock_t start = std::clock();
    const bool in_code = ends_in_code(language, text, spans);
    const std::clock_t time = std::clock() - start;
    if (!in_code) fmt::print("open: {}\n", path);
    for (Total* total : {&totals[language.name], &totals["(all)"]}) {
      ++total->files;
      total->in_code += in_code ? 1 : 0;
      total->bytes += text.size();
      total->time += time;
    }
  }
  for (const auto& [name, total] : totals) {
    fmt::print("{:12} {:7} files {:8.3f}% {:8.1f} MB {:7.3f} s\n", name, total.files,
               100.0 * total.in_code / total.files, total.bytes / 1e6, 1.0 * total.time / CLOCKS_PER_SEC);
  }
}

}  // namespace
}  // namespace lode::text

int main() try { lode::text::check(); } catch (const std::exception& error) {
  std::cerr << "lexer_check: " << error.what() << '\n';
  return 2;
}
