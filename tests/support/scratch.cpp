#include "support/scratch.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <sstream>
#include <thread>

#include "base/error.h"
#include "base/file.h"
#include "source/stamp.h"

namespace lode::testing {
namespace {

namespace fs = std::filesystem;

std::vector<char*> as_argv(const std::vector<std::string>& words) {
  std::vector<char*> argv(words.size() + 1);
  for (size_t i = 0; i < words.size(); ++i) argv[i] = const_cast<char*>(words[i].c_str());
  return argv;
}

}  // namespace

std::vector<std::string> Outcome::lines() const {
  std::vector<std::string> lines;
  std::istringstream stream(out);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

Scratch::Scratch() : base_(fs::canonical(fs::temp_directory_path()) / "lode-test-XXXXXX") {
  if (mkdtemp(base_.data()) == nullptr) throw SystemError(base_);
  fs::create_directory(root_ = base_ + "/tree");
  fs::create_directory(home_ = base_ + "/home");
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(base_, ignored);
}

void Scratch::write(std::string_view name, std::string_view bytes) const {
  fs::create_directories(fs::path(path(name)).parent_path());
  write_all(open_file(path(name), O_WRONLY | O_CREAT | O_TRUNC).get(), bytes, name);
}

void Scratch::wait_until_settled() const {
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root_)) {
    struct stat status;
    if (lstat(entry.path().c_str(), &status) != 0) throw SystemError(entry.path().native());
    while (source::is_unsettled(source::stamp_of(status), source::time_now()))
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

Outcome Scratch::run(const std::vector<std::string>& command) const {
  std::map<std::string, std::string> variables = environment;
  variables.emplace("PATH", std::getenv("PATH"));
  variables.emplace("HOME", home_);
  std::vector<std::string> settings;
  settings.reserve(variables.size());
  for (const auto& [name, value] : variables) settings.push_back((name + '=').append(value));

  const std::string out = base_ + "/out";
  const std::string err = base_ + "/err";
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, path(folder).c_str());
  posix_spawn_file_actions_addopen(&actions, 0, input_file.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, 1, out.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  posix_spawn_file_actions_addopen(&actions, 2, err.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  pid_t child = 0;
  const int error = posix_spawnp(&child, command[0].c_str(), &actions, nullptr, as_argv(command).data(),
                                 as_argv(settings).data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw SystemError(command[0], error);

  int status = 0;
  waitpid(child, &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_file(out), read_file(err)};
}

Outcome Scratch::lode(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), lode_program());
  return run(arguments);
}

std::string Scratch::lode_program() { return LODE_PROGRAM; }

}  // namespace lode::testing
