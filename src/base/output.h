#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <iterator>
#include <string>
#include <string_view>

namespace lode {

// Thrown when nobody reads the output any more, as after `| head`. The command ends quietly, with status 0.
struct OutputClosed {};

void append_number(std::string& out, uint64_t number);

// Buffers writes to standard output. For one thread at a time. Writing throws OutputClosed, or SystemError.
class Output {
 public:
  explicit Output(int fd = 1);
  Output(const Output&) = delete;
  // Writes what is left and ignores a failure, so call flush() to learn of a full disk.
  ~Output();

  void write(std::string_view bytes);

  template <typename... Arguments>
  void print(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    fmt::format_to(std::back_inserter(buffer_), format, std::forward<Arguments>(arguments)...);
    if (buffer_.size() >= kCapacity) flush();
  }

  void flush();

 private:
  static constexpr size_t kCapacity = 64 << 10;  // that of a pipe

  void send(std::string_view bytes) const;

  int fd_;
  std::string buffer_;
};

// Writes "lode: MESSAGE" to standard error in one piece, with control characters made harmless.
void report(std::string_view message);

}  // namespace lode
