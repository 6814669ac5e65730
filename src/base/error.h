#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>

namespace lode {

// A failure to show to the user. The message is a lower-case sentence that names the file or input.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A failed system call: "SUBJECT: No such file or directory".
class SystemError : public Error {
 public:
  SystemError(std::string_view subject, int code);
  // Takes the code from errno.
  explicit SystemError(std::string_view subject);

  int code() const { return code_; }

 private:
  int code_;
};

// A query or pattern that cannot be read. what() repeats the input and points at the column.
class SyntaxError : public Error {
 public:
  SyntaxError(std::string reason, std::string_view input, size_t offset);

  const std::string& reason() const { return reason_; }
  size_t offset() const { return offset_; }  // in bytes, from 0

 private:
  std::string reason_;
  size_t offset_;
};

// Stored data that fails its checksum or breaks its format.
class CorruptData : public Error {
 public:
  using Error::Error;
};

// The caller no longer wants the answer.
class Cancelled : public Error {
 public:
  Cancelled() : Error("cancelled") {}
};

}  // namespace lode
