#pragma once

#include <sys/types.h>

#include <chrono>
#include <future>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "base/error.h"
#include "base/file.h"

namespace lode {

using Deadline = std::chrono::steady_clock::time_point;
inline constexpr Deadline kNoDeadline = Deadline::max();
inline Deadline after(std::chrono::milliseconds time) { return std::chrono::steady_clock::now() + time; }

class TimedOut : public Error {
 public:
  using Error::Error;
};

struct ProcessSpec {
  std::vector<std::string> arguments;    // the first is the program, as for find_program()
  std::vector<std::string> environment;  // all of it, as NAME=VALUE
  std::string folder = "/";
};

// Where `name` is, or "". Relative entries of PATH are passed over, as they may lead into an indexed tree.
std::string find_program(const std::string& name);

// A child process with pipes to its standard streams, and no terminal. It is killed when this object or
// this process ends, whichever thread started it. For one thread at a time.
class Process {
 public:
  // Throws SystemError, with ENOENT if there is no such program.
  explicit Process(const ProcessSpec& spec);
  Process(const Process&) = delete;
  ~Process();

  // Queues input. It flows during receive() too, so neither side blocks the other. Raises no SIGPIPE.
  void send(std::string_view bytes);
  // Ends the input after what is queued.
  void close_input();

  // Waits for some output and appends it to `out`. False at the end of the output. Throws TimedOut.
  bool receive(std::string& out, Deadline deadline = kNoDeadline);

  // Ends the input, appends all remaining output, and returns the exit status: 128 plus the signal, if one
  // killed it. Throws TimedOut.
  int finish(std::string& out, Deadline deadline = kNoDeadline);

  // The last few KiB that it has written to standard error.
  const std::string& errors() const { return errors_; }

  pid_t id() const { return id_; }

 private:
  void write_input();
  void read_errors();

  std::string name_;
  Descriptor input_, output_, error_output_;
  Descriptor input_reader_;  // while a pipe has a reader, writing to it raises no SIGPIPE
  std::string queued_;
  size_t sent_ = 0;
  bool closing_ = false;
  std::string errors_;
  pid_t id_ = -1;
  std::future<int> status_;
  std::jthread keeper_;
};

}  // namespace lode
