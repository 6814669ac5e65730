#include "workspace/minor_files.h"

#include <algorithm>
#include <string>
#include <utility>

#include "regex/literal.h"
#include "source/path.h"
#include "text/unicode.h"

namespace lode::workspace {
namespace {

bool is_minor_word(std::string_view word) {
  constexpr std::string_view kWords[] = {"test",      "tests",    "testing",   "testdata", "testsuite",
                                         "selftests", "unittest", "unittests", "fixtures", "generated"};
  return std::ranges::count(kWords, word) > 0;
}

bool has_minor_name(std::string_view path) {
  const std::string_view name = source::base_name(path);
  const std::string_view stem = name.substr(0, name.rfind('.'));
  constexpr std::string_view kEndings[] = {"Test", "Tests", ".spec", "_spec", ".min", ".pb", "_pb2"};
  if (std::ranges::any_of(kEndings, [&](std::string_view ending) { return stem.ends_with(ending); }))
    return true;
  std::string word;
  for (const char byte : path.substr(0, path.size() - name.size() + stem.size())) {
    if (text::is_letter(byte)) {
      word += text::to_lower(byte);
    } else if (is_minor_word(std::exchange(word, {}))) {
      return true;
    }
  }
  return is_minor_word(word);
}

}  // namespace

bool is_minor(std::string_view path, std::string_view start) {
  static const regex::Literal kMarks[] = {regex::Literal("do not edit", true), regex::Literal("@generated"),
                                          regex::Literal("automatically generated", true),
                                          regex::Literal("auto-generated", true)};
  start = start.substr(0, 1024);
  return has_minor_name(path) || std::ranges::any_of(kMarks, [&](const regex::Literal& mark) {
           return mark.find(start) != start.npos;
         });
}

}  // namespace lode::workspace
