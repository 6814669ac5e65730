// Times programs and calls, for the benchmarks.
#pragma once

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/file.h"

namespace lode::bench {

using Command = std::vector<std::string>;

inline double milliseconds_of(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

inline double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

// After one run to warm up.
inline double median_of(size_t runs, const std::function<void()>& work) {
  work();
  std::vector<double> times(runs);
  for (double& time : times) time = milliseconds_of(work);
  return median(std::move(times));
}

inline double geometric_mean(const std::vector<double>& values) {
  double sum = 0;
  for (const double value : values) sum += std::log(value);
  return std::exp(sum / static_cast<double>(values.size()));
}

// Runs a program with its output on a pipe, which is drained into `out` if that is given. Returns its peak
// memory in MiB. Throws Error if it fails.
inline double run(const Command& command, std::string* out = nullptr) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) throw SystemError("pipe");
  const Descriptor reader(ends[0]);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, 0, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, ends[1], 1);
  posix_spawn_file_actions_addopen(&actions, 2, "/dev/null", O_WRONLY, 0);
  std::vector<char*> arguments(command.size() + 1);
  std::ranges::transform(command, arguments.begin(),
                         [](const std::string& word) { return const_cast<char*>(word.c_str()); });
  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  if (error != 0) throw SystemError(command[0], error);

  static char buffer[1 << 20];
  for (ssize_t count = 0; (count = read(reader.get(), buffer, sizeof buffer)) > 0;) {
    if (out != nullptr) out->append(buffer, count);
  }
  int status = 0;
  rusage usage{};
  wait4(child, &status, 0, &usage);
  if (!WIFEXITED(status) || WEXITSTATUS(status) > 1)
    throw Error(command[0] + " failed, given " + command.back());
  return static_cast<double>(usage.ru_maxrss) / 1024;
}

inline double median_of(size_t runs, const Command& command) {
  return median_of(runs, [&] { run(command); });
}

}  // namespace lode::bench
