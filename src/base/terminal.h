#pragma once

#include <string>
#include <string_view>

namespace lode {

bool is_terminal(int fd);

// Whether to colour by default: `fd` is a terminal, TERM is set and not "dumb", and NO_COLOR is unset or
// empty.
bool wants_color(int fd);

// Reads the value of --color: "always", "ansi", "never", or "auto" for wants_color(1). Throws Error.
bool parse_color(std::string_view when);

// In columns; 80 if it is not known.
size_t terminal_width(int fd);

// Each lasts until kReset. Paths, numbers and matches look as they do in ripgrep.
namespace color {
inline constexpr std::string_view kReset = "\x1B[0m";
inline constexpr std::string_view kPath = "\x1B[35m";
inline constexpr std::string_view kLineNumber = "\x1B[32m";
inline constexpr std::string_view kMatch = "\x1B[1m\x1B[31m";
inline constexpr std::string_view kScope = "\x1B[36m";
inline constexpr std::string_view kBold = "\x1B[1m";
inline constexpr std::string_view kDim = "\x1B[2m";
}  // namespace color

// Appends a file's text so that it cannot drive a terminal. A control character becomes its picture (␛), and
// a C1 control or a byte that is not UTF-8 becomes �. Tabs, line feeds and CR LF are kept.
void append_safe_text(std::string& out, std::string_view text);

// Likewise for a file's name, in which no control character is kept.
void append_safe_name(std::string& out, std::string_view name);

}  // namespace lode
