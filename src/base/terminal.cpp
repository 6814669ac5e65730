#include "base/terminal.h"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>

#include "base/error.h"

namespace lode {
namespace {

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

// Appends the first character of `text`, which is not printable ASCII, and returns its size.
size_t append_odd(std::string& out, std::string_view text) {
  constexpr int32_t kDelete = 0x7F;
  constexpr int32_t kLastControl = 0x9F;
  int32_t code = -1;
  const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
  const size_t size = std::max<ssize_t>(1, utf8proc_iterate(bytes, std::ssize(text), &code));
  if (code > kLastControl) {
    out += text.substr(0, size);
  } else if (code < 0 || code > kDelete) {
    out += "\uFFFD";
  } else {
    out += "\xE2\x90";  // the pictures start at U+2400
    out += static_cast<char>(0x80 + std::min(code, 0x21));
  }
  return size;
}

void append_safe(std::string& out, std::string_view text, bool keeps_layout) {
  while (true) {
    const auto* odd = std::ranges::find_if(text, [](uint8_t byte) { return byte < ' ' || byte > '~'; });
    out.append(text.begin(), odd);
    text = {odd, text.end()};
    if (text.empty()) return;
    if (keeps_layout && (*odd == '\t' || *odd == '\n' || text.starts_with("\r\n"))) {
      out += *odd;
      text.remove_prefix(1);
    } else {
      text.remove_prefix(append_odd(out, text));
    }
  }
}

}  // namespace

bool is_terminal(int fd) { return ::isatty(fd) == 1; }

bool wants_color(int fd) {
  const std::string_view kind = variable("TERM");
  return variable("NO_COLOR").empty() && !kind.empty() && kind != "dumb" && is_terminal(fd);
}

bool parse_color(std::string_view when) {
  if (when == "auto") return wants_color(STDOUT_FILENO);
  if (when == "always" || when == "ansi" || when == "never") return when != "never";
  throw Error(fmt::format("--color takes never, auto, always or ansi, not '{}'", when));
}

size_t terminal_width(int fd) {
  winsize size{};
  return ::ioctl(fd, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

void append_safe_text(std::string& out, std::string_view text) { append_safe(out, text, true); }

void append_safe_name(std::string& out, std::string_view name) { append_safe(out, name, false); }

}  // namespace lode
