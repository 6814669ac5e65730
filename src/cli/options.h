#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/help.h"

namespace lode::cli {

// What follows a command's name.
using Arguments = std::span<char* const>;

struct Command {
  std::string_view name;
  std::string_view summary;
  int (*run)(Arguments);
};

// Runs the one of `commands` that the first argument names. `parent` is what came before, as "lode ir".
int run_command(std::string_view parent, std::string_view summary, std::span<const Command> commands,
                Arguments arguments);

// A command's table of options, from which it is both parsed and described. Options act in the order
// given, may follow operands, and end at `--`. `names` is "n", "line-number" or "n,line-number".
class Options {
 public:
  Options(std::string_view usage, std::string_view summary) : usage_(usage), summary_(summary) {}

  void flag(std::string_view names, std::string_view help, std::function<void()> act);
  void flag(std::string_view names, std::string_view help, bool& target, bool value = true);
  void value(std::string_view names, std::string_view placeholder, std::string_view help,
             std::function<void(std::string_view)> act);
  void value(std::string_view names, std::string_view placeholder, std::string_view help,
             std::string& target);
  void number(std::string_view names, std::string_view help, std::function<void(uint64_t)> act);

  // Added to the refusal of a word that may have been meant as an operand.
  void hint_at_dashes(std::string_view hint) { dash_hint_ = "; " + std::string(hint); }

  // Returns the operands. Throws Error, naming the option, or Help.
  std::vector<std::string> parse(Arguments arguments) const;

  // Throws Error, with the usage line.
  [[noreturn]] void fail(std::string_view reason) const;

 private:
  struct Option : Help::Option {
    std::function<void(std::string_view)> act;
  };

  std::string_view usage_;
  std::string_view summary_;
  std::string dash_hint_;
  std::vector<Option> options_;
};

}  // namespace lode::cli
