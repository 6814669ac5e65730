#include "cli/help.h"

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

#include "cli/commands.h"

namespace lode::cli {

std::vector<std::string> Help::Option::spellings() const {
  std::vector<std::string> result;
  if (letter != 0) result.push_back({'-', letter});
  if (!name.empty()) result.push_back("--" + name);
  return result;
}

Help help_of(std::vector<std::string> words) {
  words.emplace_back("--help");
  std::vector<char*> arguments;
  arguments.reserve(words.size());
  for (std::string& word : words) arguments.push_back(word.data());
  try {
    dispatch(arguments);
  } catch (const Help& help) {
    return help;
  }
  throw std::logic_error("a command ignored --help");
}

void print_help(const Help& help) {
  fmt::print("usage: {}\n\n{}\n", help.usage, help.summary);
  if (!help.commands.empty()) {
    fmt::print("\ncommands:\n");
    for (const Help::Command& command : help.commands)
      fmt::print("  {:<10} {}\n", command.name, command.summary);
    fmt::print("\n--help after a command lists its options.\n");
  }

  constexpr size_t kWidth = 29;
  if (!help.options.empty()) fmt::print("\noptions:\n");
  for (const Help::Option& option : help.options) {
    std::string names = option.letter != 0 ? std::string{'-', option.letter} : "  ";
    if (!option.name.empty()) names += (option.letter != 0 ? ", --" : "  --") + option.name;
    names += ' ' + option.placeholder;
    if (names.size() > kWidth) fmt::print("  {}\n", std::exchange(names, ""));
    fmt::print("  {:<{}} {}\n", names, kWidth, option.summary);
  }
}

}  // namespace lode::cli
