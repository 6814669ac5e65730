#pragma once

#include <string>
#include <vector>

#include "support/scratch.h"

namespace lode::testing {

// A scratch tree to run git in. While it lives, this process has its home folder too.
class Repository : public Scratch {
 public:
  Repository();
  ~Repository();

  // Runs git in `folder`, and returns its output less the last newline. Throws if it fails.
  std::string git(std::vector<std::string> arguments) const;

  // Makes `folder` a work tree, on the branch main.
  void init() const { git({"init", "--initial-branch=main"}); }

  // Commits every change, a minute after the last commit, and returns the commit's id.
  std::string commit(const std::string& message);

 private:
  std::string outer_home_;
  long time_ = 1'700'000'000;
};

}  // namespace lode::testing
