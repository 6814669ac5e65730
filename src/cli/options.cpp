#include "cli/options.h"

#include <fmt/core.h>
#include <getopt.h>

#include <algorithm>

#include "base/error.h"
#include "base/wording.h"

namespace lode::cli {

int run_command(std::string_view parent, std::string_view summary, std::span<const Command> commands,
                Arguments arguments) {
  if (arguments.empty()) throw Error(fmt::format("no command given; `{} --help` lists them", parent));
  const std::string_view name = arguments[0];
  if (name == "help" && arguments.size() > 1) {
    std::vector<char*> asked(arguments.begin() + 1, arguments.end());
    asked.push_back(const_cast<char*>("--help"));
    return run_command(parent, summary, commands, asked);
  }
  if (name == "--help" || name == "-h" || name == "help") {
    std::vector<Help::Command> listed;
    for (const Command& command : commands) listed.push_back({command.name, command.summary});
    throw Help{fmt::format("{} COMMAND [ARGUMENTS]", parent), std::string(summary), std::move(listed)};
  }
  const auto command = std::ranges::find(commands, name, &Command::name);
  if (command == commands.end())
    throw Error(fmt::format("unknown command '{}'; `{} --help` lists them", name, parent));
  return command->run(arguments.subspan(1));
}

void Options::flag(std::string_view names, std::string_view help, std::function<void()> act) {
  value(names, "", help, [act = std::move(act)](std::string_view) { act(); });
}

void Options::flag(std::string_view names, std::string_view help, bool& target, bool value) {
  flag(names, help, [&target, value] { target = value; });
}

void Options::value(std::string_view names, std::string_view placeholder, std::string_view help,
                    std::function<void(std::string_view)> act) {
  Option option{{.placeholder = std::string(placeholder), .summary = std::string(help)}, std::move(act)};
  if (names.size() == 1 || names[1] == ',') {
    option.letter = names[0];
    names.remove_prefix(std::min<size_t>(2, names.size()));
  }
  option.name = names;
  options_.push_back(std::move(option));
}

void Options::value(std::string_view names, std::string_view placeholder, std::string_view help,
                    std::string& target) {
  value(names, placeholder, help, [&target](std::string_view text) { target = text; });
}

void Options::number(std::string_view names, std::string_view help, std::function<void(uint64_t)> act) {
  value(names, "N", help, [names, act = std::move(act)](std::string_view text) {
    const std::optional<uint64_t> number = whole_number(text);
    if (!number) {
      const std::string_view name = names.substr(names.find(',') + 1);
      throw Error(fmt::format("{}{} takes a number, not '{}'", name.size() == 1 ? "-" : "--", name, text));
    }
    act(*number);
  });
}

std::vector<std::string> Options::parse(Arguments arguments) const {
  constexpr int kOperand = 1;
  constexpr int kFirstLong = 256;
  std::string letters = "-:";  // return operands in place; tell a missing value from an unknown option
  std::vector<::option> names;
  for (int i = 0; const Option& option : options_) {
    const bool has_value = !option.placeholder.empty();
    if (option.letter != 0) (letters += option.letter) += has_value ? ":" : "";
    if (!option.name.empty()) names.push_back({option.name.c_str(), has_value, nullptr, kFirstLong + i});
    ++i;
  }
  names.emplace_back();

  std::vector<char*> argv{const_cast<char*>("lode")};
  argv.insert(argv.end(), arguments.begin(), arguments.end());
  const int argc = static_cast<int>(argv.size());

  std::vector<std::string> operands;
  for (optind = 0;;) {
    const int position = std::max(optind, 1);
    const int found = getopt_long(argc, argv.data(), letters.c_str(), names.data(), nullptr);
    if (found == -1) break;
    if (found == kOperand) {
      operands.emplace_back(optarg);
      continue;
    }
    const std::string_view word = argv[position];
    const bool is_long = word.starts_with("--");
    const char letter = static_cast<char>(found == '?' || found == ':' ? optopt : found);
    const std::string typed =
        is_long ? std::string(word.substr(0, word.find('='))) : std::string{'-', letter};
    // Looked up by its whole name, because getopt_long also accepts abbreviations.
    const auto option = std::ranges::find_if(options_, [&](const Option& candidate) {
      return is_long ? typed.substr(2) == candidate.name : letter == candidate.letter;
    });
    if (option == options_.end()) {
      if (typed != "--help" && word != "-h") fail(fmt::format("unknown option {}{}", typed, dash_hint_));
      throw Help{std::string(usage_), std::string(summary_), {}, {options_.begin(), options_.end()}};
    }
    if (found == ':') fail(fmt::format("{} needs a value", typed));
    if (found == '?') fail(fmt::format("{} takes no value", typed));
    try {
      option->act(optarg != nullptr ? optarg : "");
    } catch (const Error& error) {
      if (is_long || word.size() == 2) throw;
      throw Error(error.what() + dash_hint_);  // as for -Buffer
    }
  }
  operands.insert(operands.end(), argv.begin() + optind, argv.end());
  return operands;
}

void Options::fail(std::string_view reason) const {
  throw Error(fmt::format("{}\nusage: {}", reason, usage_));
}

}  // namespace lode::cli
