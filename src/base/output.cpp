#include "base/output.h"

#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdio>

#include "base/error.h"
#include "base/file.h"
#include "base/terminal.h"

namespace lode {

void append_number(std::string& out, uint64_t number) {
  char digits[20];
  out.append(digits, std::to_chars(digits, std::end(digits), number).ptr - digits);
}

Output::Output(int fd) : fd_(fd) {
  // Unlike SIG_IGN, a handler is not passed on to child programs.
  std::signal(SIGPIPE, [](int) {});
}

Output::~Output() {
  try {
    flush();
  } catch (...) {  // NOLINT(bugprone-empty-catch)
  }
}

void Output::write(std::string_view bytes) {
  if (buffer_.size() + bytes.size() > kCapacity) flush();
  if (bytes.size() > kCapacity / 2 && buffer_.empty()) return send(bytes);
  buffer_ += bytes;
}

void Output::flush() {
  std::string full = std::exchange(buffer_, {});
  send(full);
  full.clear();
  buffer_ = std::move(full);
}

void Output::send(std::string_view bytes) const {
  try {
    write_all(fd_, bytes, "standard output");
  } catch (const SystemError& error) {
    if (error.code() == EPIPE) throw OutputClosed();
    throw;
  }
}

void report(std::string_view message) {
  std::string line = "lode: ";
  append_safe_text(line, message);
  line += '\n';
  std::fwrite(line.data(), 1, line.size(), stderr);
}

}  // namespace lode
