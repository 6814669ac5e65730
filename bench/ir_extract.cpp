// Times the IR extractor on one core, and a pattern over its facts.
//
//   find TREE -name '*.ll' | ir_extract [PATTERN...]

#include <fmt/core.h>

#include <ctime>
#include <iostream>
#include <string>
#include <vector>

#include "base/file.h"
#include "ir/extractor.h"
#include "ir/pattern.h"

namespace {

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

void run(std::span<char*> patterns) {
  lode::ir::Extractor extractor;
  std::vector<std::string> facts;
  size_t text_size = 0, facts_size = 0, features = 0, definitions = 0;
  double seconds = 0;
  for (std::string path; std::getline(std::cin, path);) {
    const std::string text = lode::read_file(path);
    const double start = cpu_seconds();
    const lode::ir::Extract extract = extractor.extract(text);
    seconds += cpu_seconds() - start;
    facts.emplace_back(extract.facts);
    text_size += text.size();
    facts_size += extract.facts.size();
    features += extract.features.size();
    definitions += extract.definitions.size();
  }
  fmt::print("{} files, {:.1f} MB in {:.3f} s: {:.0f} MB/s\n", facts.size(), text_size / 1e6, seconds,
             text_size / 1e6 / seconds);
  fmt::print("{:.1f} MB of facts, {} features, {} definitions\n", facts_size / 1e6, features, definitions);

  for (const char* source : patterns) {
    lode::ir::Matcher matcher{lode::ir::Pattern(source)};
    const double start = cpu_seconds();
    size_t hits = 0;
    for (const std::string& file : facts) hits += matcher.count(file);
    fmt::print("{}: {} hits in {:.1f} ms, reading every file's facts\n", source, hits,
               (cpu_seconds() - start) * 1e3);
  }
}

}  // namespace

int main(int argc, char** argv) {
  try {
    run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    fmt::print(stderr, "ir_extract: {}\n", error.what());
    return 1;
  }
}
