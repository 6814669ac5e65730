#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace lode::testing {

// What a program did.
struct Outcome {
  int status = 0;  // 128 plus the signal, if one killed it
  std::string out;
  std::string err;

  std::vector<std::string> lines() const;  // of `out`
};

// A temporary tree of files, with a home folder and so an index store of its own.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  ~Scratch();

  const std::string& root() const { return root_; }
  const std::string& home() const { return home_; }
  std::string path(std::string_view name) const { return root_ + '/' + std::string(name); }

  // Makes the folders on the way.
  void write(std::string_view name, std::string_view bytes) const;

  // Until lode trusts the stamps of the files written so far, and so does not read them twice.
  void wait_until_settled() const;

  // Runs a program, found on PATH, in `folder`.
  Outcome run(const std::vector<std::string>& command) const;
  Outcome lode(std::vector<std::string> arguments) const;

  static std::string lode_program();

  std::string folder = ".";                        // below the root
  std::string input_file = "/dev/null";            // standard input
  std::map<std::string, std::string> environment;  // beside PATH and HOME

 private:
  std::string base_;
  std::string root_;
  std::string home_;
};

}  // namespace lode::testing
