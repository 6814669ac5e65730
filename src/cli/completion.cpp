#include <fmt/core.h>

#include <algorithm>

#include "cli/help.h"
#include "source/path.h"
#include "text/file_types.h"

namespace lode::cli {
namespace {

// Prints the words that begin with what was typed, each after `lead`.
class Offers {
 public:
  explicit Offers(std::string_view typed, std::string_view lead = "") : typed_(typed), lead_(lead) {
    fmt::print("words\n");
  }

  void add(std::string_view word, std::string_view description = "") const {
    if (word.starts_with(typed_)) fmt::print("{}{}\t{}\n", lead_, word, description);
  }

 private:
  std::string_view typed_, lead_;
};

void complete_value(std::string_view placeholder, std::string_view typed, std::string_view lead = "") {
  if (placeholder == "FILE" || placeholder == "DIR") {
    fmt::print("{}\n", placeholder == "FILE" ? "files" : "folders");
    return;
  }
  const Offers offers(typed, lead);
  if (placeholder == "TYPE") {
    for (const text::FileType& type : text::file_types()) offers.add(type.name);
  } else if (placeholder.find('|') != placeholder.npos) {
    while (!placeholder.empty()) offers.add(source::take_until(placeholder, '|'));
  }
}

// The placeholder of the option that is so spelt; empty if there is none, or it takes no value.
std::string_view placeholder_of(const Help& help, std::string_view spelling) {
  for (const Help::Option& option : help.options)
    if (std::ranges::count(option.spellings(), spelling) > 0) return option.placeholder;
  return "";
}

void complete_argument(const Help& help, std::span<const std::string_view> before, std::string_view typed) {
  const bool takes_options = std::ranges::count(before, "--") == 0;
  // bash makes three words of `--sort=path`, and the other shells one.
  if (!before.empty() && before.back() == "=") before = before.first(before.size() - 1);
  const size_t equals = typed.find('=');
  const std::string_view awaited =
      takes_options && !before.empty() ? placeholder_of(help, before.back()) : "";
  if (!awaited.empty()) {
    complete_value(awaited, typed);
  } else if (takes_options && typed.starts_with("--") && equals != typed.npos) {
    complete_value(placeholder_of(help, typed.substr(0, equals)), typed.substr(equals + 1),
                   typed.substr(0, equals + 1));
  } else if (takes_options && typed.starts_with('-')) {
    const Offers offers(typed);
    for (const Help::Option& option : help.options)
      for (const std::string& spelling : option.spellings()) offers.add(spelling, option.summary);
  } else {
    complete_value(help.usage.ends_with("[DIR]") ? "DIR" : "FILE", typed);
  }
}

}  // namespace

void print_completions(std::span<const std::string_view> words) {
  const std::string_view typed = words.empty() ? "" : words.back();
  auto before = words.first(words.size() - (words.empty() ? 0 : 1));

  std::vector<std::string> command;
  Help help = help_of(command);
  while (!before.empty() && !before[0].starts_with('-') &&
         std::ranges::count(help.commands, before[0], &Help::Command::name) > 0) {
    command.emplace_back(before[0]);
    help = help_of(command);
    before = before.subspan(1);
  }

  if (help.commands.empty()) return complete_argument(help, before, typed);
  const Offers offers(typed);
  if (!before.empty()) return;
  for (const Help::Command& inner : help.commands)
    if (inner.name.starts_with('-') == typed.starts_with('-')) offers.add(inner.name, inner.summary);
}

}  // namespace lode::cli
