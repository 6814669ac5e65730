// What `--help` says of a command. The manual page and the shells' completions are made from it too.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lode::cli {

// A command that is given `--help` throws this, before it does anything else.
struct Help {
  struct Command {
    std::string_view name;
    std::string_view summary;
  };

  struct Option {
    char letter = 0;
    std::string name;
    std::string placeholder;  // empty for a flag. FILE, DIR, TYPE and choices, as a|b, can be completed
    std::string summary;

    std::vector<std::string> spellings() const;  // -n, --line-number
  };

  std::string usage;
  std::string summary;
  std::vector<Command> commands;
  std::vector<Option> options;
};

// The help of `lode WORDS...`, where the words name a command.
Help help_of(std::vector<std::string> words);

void print_help(const Help& help);

// Prints lode(1), in roff.
void print_manual();

// Prints what the last of `words`, which follow `lode`, could become: a line that says `files`, `folders` or
// `words`; then each word that it begins, with a tab and a description.
void print_completions(std::span<const std::string_view> words);

}  // namespace lode::cli
