#include "support/repository.h"

#include <cstdlib>

#include "base/error.h"

namespace lode::testing {

Repository::Repository() {
  if (const char* outer = std::getenv("HOME")) outer_home_ = outer;
  setenv("HOME", home().c_str(), 1);
  unsetenv("XDG_CONFIG_HOME");
  environment = {{"GIT_AUTHOR_NAME", "Author"},
                 {"GIT_AUTHOR_EMAIL", "author@example.com"},
                 {"GIT_COMMITTER_NAME", "Committer"},
                 {"GIT_COMMITTER_EMAIL", "committer@example.com"}};
}

Repository::~Repository() { setenv("HOME", outer_home_.c_str(), 1); }

std::string Repository::git(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), {"git", "-c", "core.fsync=none", "-c", "maintenance.auto=false"});
  Outcome outcome = run(arguments);
  if (outcome.status != 0) throw Error("git failed: " + outcome.out + outcome.err);
  if (outcome.out.ends_with('\n')) outcome.out.pop_back();
  return outcome.out;
}

std::string Repository::commit(const std::string& message) {
  environment["GIT_AUTHOR_DATE"] = environment["GIT_COMMITTER_DATE"] = std::to_string(time_ += 60) + " +0000";
  git({"add", "--all"});
  git({"commit", "--allow-empty", "--message", message});
  return git({"rev-parse", "HEAD"});
}

}  // namespace lode::testing
