#include "base/process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdlib>

namespace lode {
namespace {

constexpr size_t kErrorsKept = 4096;

void make_pipe(Descriptor& reader, Descriptor& writer) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) throw SystemError("pipe");
  reader = Descriptor(ends[0]);
  writer = Descriptor(ends[1]);
}

std::vector<char*> as_pointers(const std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  for (size_t i = 0; i < words.size(); ++i) pointers[i] = const_cast<char*>(words[i].c_str());
  return pointers;
}

struct Launch {
  std::string program;
  std::vector<char*> arguments, environment;
  int folder;
  std::array<int, 3> streams;
  pid_t parent = getpid();
};

// Runs in the child, on the parent's memory: system calls only.
[[noreturn]] void become(const Launch& launch) {
  if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != launch.parent) _exit(127);
  setsid();
  if (fchdir(launch.folder) != 0) _exit(127);
  int copies[3];  // the pipes themselves may be numbered below 3
  for (int i = 0; i < 3; ++i) copies[i] = fcntl(launch.streams[i], F_DUPFD_CLOEXEC, 3);
  for (int i = 0; i < 3; ++i) dup2(copies[i], i);
  close_range(3, ~0U, 0);  // Asio's sockets are not closed on exec
  for (int number = 1; number < NSIG; ++number) signal(number, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  execve(launch.program.c_str(), launch.arguments.data(), launch.environment.data());
  _exit(127);
}

// The child's id, or minus an error code.
[[gnu::noinline]] pid_t start_child(const Launch& launch) {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, nullptr);
  const pid_t id = vfork();  // NOLINT(bugprone-unsafe-functions)
  if (id == 0) become(launch);
  return id < 0 ? -errno : id;
}

// Leaves the child unreaped, so that its id cannot pass to another process.
int await_exit(pid_t id) {
  siginfo_t info{};
  if (waitid(P_PID, id, &info, WEXITED | WNOWAIT) != 0) return 127;
  return info.si_code == CLD_EXITED ? info.si_status : 128 + info.si_status;
}

int milliseconds_until(Deadline deadline) {
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Deadline::clock::now());
  return std::clamp<int64_t>(left.count(), 0, INT_MAX);
}

// False at the end of the stream.
bool append_available(int fd, std::string& out) {
  char bytes[64 << 10];
  const ssize_t count = TEMP_FAILURE_RETRY(::read(fd, bytes, sizeof bytes));
  if (count > 0) out.append(bytes, count);
  return count > 0;
}

}  // namespace

std::string find_program(const std::string& name) {
  const auto runnable = [](const std::string& path) {
    struct stat status;
    return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) && access(path.c_str(), X_OK) == 0;
  };
  if (name.starts_with('/')) return runnable(name) ? name : "";
  const char* variable = std::getenv("PATH");
  for (std::string_view rest = variable != nullptr ? variable : "/usr/bin:/bin"; !rest.empty();) {
    const std::string_view folder = rest.substr(0, rest.find(':'));
    rest.remove_prefix(std::min(rest.size(), folder.size() + 1));
    std::string path = std::string(folder) + '/' + name;
    if (folder.starts_with('/') && runnable(path)) return path;
  }
  return "";
}

Process::Process(const ProcessSpec& spec) : name_(spec.arguments.at(0)) {
  const Descriptor folder = open_file(spec.folder, O_PATH | O_DIRECTORY);
  Descriptor output_writer, error_writer;
  make_pipe(input_reader_, input_);
  make_pipe(output_, output_writer);
  make_pipe(error_output_, error_writer);
  fcntl(input_.get(), F_SETFL, O_NONBLOCK);
  const Launch launch{find_program(name_),
                      as_pointers(spec.arguments),
                      as_pointers(spec.environment),
                      folder.get(),
                      {input_reader_.get(), output_writer.get(), error_writer.get()}};
  if (launch.program.empty()) throw SystemError(name_, ENOENT);
  signal(SIGCHLD, SIG_DFL);  // if our parent left it ignored, exit statuses would be lost

  // The kernel kills a child when the *thread* that started it ends, so each has a thread of its own.
  std::promise<pid_t> started;
  std::promise<int> ended;
  std::future<pid_t> id = started.get_future();
  status_ = ended.get_future();
  keeper_ = std::jthread([&launch, started = std::move(started), ended = std::move(ended)]() mutable {
    const pid_t child = start_child(launch);
    started.set_value(child);
    if (child > 0) ended.set_value(await_exit(child));
  });
  id_ = id.get();
  if (id_ < 0) throw SystemError(name_, -id_);
}

Process::~Process() {
  kill(id_, SIGKILL);
  kill(-id_, SIGKILL);  // and whatever it started
  keeper_.join();
  TEMP_FAILURE_RETRY(waitpid(id_, nullptr, 0));
}

void Process::send(std::string_view bytes) {
  queued_ += bytes;
  write_input();
}

void Process::close_input() {
  closing_ = true;
  write_input();
}

void Process::write_input() {
  if (sent_ < queued_.size())
    sent_ += std::max<ssize_t>(0, ::write(input_.get(), queued_.data() + sent_, queued_.size() - sent_));
  if (sent_ < queued_.size()) return;
  queued_.clear();
  sent_ = 0;
  if (closing_) input_ = {};
}

void Process::read_errors() {
  if (!append_available(error_output_.get(), errors_)) error_output_ = {};
  if (errors_.size() > kErrorsKept) errors_.erase(0, errors_.size() - kErrorsKept);
}

bool Process::receive(std::string& out, Deadline deadline) {
  while (output_) {
    pollfd streams[] = {{queued_.empty() ? -1 : input_.get(), POLLOUT, 0},
                        {error_output_.get(), POLLIN, 0},
                        {output_.get(), POLLIN, 0}};
    const int time = milliseconds_until(deadline);
    if (time == 0) throw TimedOut(name_ + " took too long");
    if (poll(streams, 3, time) < 0 && errno != EINTR) throw SystemError(name_);
    if (streams[0].revents != 0) write_input();
    if (streams[1].revents != 0) read_errors();
    if (streams[2].revents == 0) continue;
    if (append_available(output_.get(), out)) return true;
    output_ = {};
  }
  return false;
}

int Process::finish(std::string& out, Deadline deadline) {
  close_input();
  while (receive(out, deadline)) continue;
  if (status_.wait_until(deadline) == std::future_status::timeout) throw TimedOut(name_ + " took too long");
  // Not to the end of the stream, which a process that it left behind may hold open.
  for (pollfd stream{error_output_.get(), POLLIN, 0}; error_output_ && poll(&stream, 1, 0) > 0;)
    read_errors();
  return status_.get();
}

}  // namespace lode
