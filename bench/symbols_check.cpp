// Holds definitions from outlines against those that ctags finds in the whole text.
//
//   find TREE -type f | symbols_check [outline | whole]
//
// Prints each definition that only one way gives: "-" the whole text, "+" the outline. Given one of the
// ways, it runs that alone and prints the time spent on each language.

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <iostream>
#include <iterator>
#include <map>
#include <vector>

#include "base/file.h"
#include "symbols/ctags.h"

namespace lode::symbols {
namespace {

// Calls `use` with the path, language and text of each file named on standard input that ctags wants.
void for_each_file(const Ctags& ctags, const auto& use) {
  for (std::string path; std::getline(std::cin, path);) {
    const std::string text = read_file(path);
    const text::Language& language = text::detect_language(path, text);
    if (ctags.wants(path, language)) use(path, language, text);
  }
}

void time_one_way(Ctags& ctags) {
  std::map<std::string_view, std::pair<std::chrono::duration<double>, size_t>> totals;
  for_each_file(ctags, [&](const std::string& path, const text::Language& language, const std::string& text) {
    const auto start = std::chrono::steady_clock::now();
    totals[language.name].second += ctags.definitions(path, language, text).size();
    totals[language.name].first += std::chrono::steady_clock::now() - start;
  });
  for (const auto& [name, total] : totals) {
    fmt::print("{:12} {:7.2f} s {:9} definitions\n", name, total.first.count(), total.second);
  }
}

std::vector<std::string> describe(std::span<const Definition> definitions) {
  std::vector<std::string> lines;
  for (const Definition& d : definitions) {
    lines.push_back(
        fmt::format("{}-{} {} {} {}{}", d.line, d.last_line, d.kind, d.scope, d.name, d.signature));
  }
  std::ranges::sort(lines);
  return lines;
}

void compare(Ctags& whole, Ctags& outline) {
  size_t total = 0;
  for_each_file(whole, [&](const std::string& path, const text::Language& language, const std::string& text) {
    const auto print_difference = [&](char sign, const auto& these, const auto& those) {
      std::vector<std::string> only;
      std::ranges::set_difference(these, those, std::back_inserter(only));
      for (const std::string& line : only) fmt::print("{} {}:{}\n", sign, path, line);
    };
    const auto expected = describe(whole.definitions(path, language, text));
    const auto found = describe(outline.definitions(path, language, text));
    print_difference('-', expected, found);
    print_difference('+', found, expected);
    total += expected.size();
  });
  fmt::print("{} definitions in the whole texts\n", total);
}

}  // namespace
}  // namespace lode::symbols

int main(int argc, char** argv) try {
  using namespace lode::symbols;
  Ctags whole({.program = find_ctags(), .outline = false});
  Ctags outline({.program = find_ctags()});
  if (argc == 1) {
    compare(whole, outline);
  } else {
    time_one_way(std::string_view(argv[1]) == "whole" ? whole : outline);
  }
} catch (const std::exception& error) {
  std::cerr << "symbols_check: " << error.what() << '\n';
  return 2;
}
