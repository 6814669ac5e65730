#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "base/file.h"
#include "base/process.h"

namespace lode::symbols {

// What `program OPTION` prints. Throws Error.
std::string ask_ctags(const std::string& program, const std::string& option);

// ctags as a filter: it reads a file's name, and writes its tags and then an empty line. It works in a
// private temporary folder, and reads no option files.
class CtagsChild {
 public:
  explicit CtagsChild(std::string program);
  CtagsChild(const CtagsChild&) = delete;
  ~CtagsChild();

  // Replaces `tags` with those of a file called `name` that holds `text`. An empty `parser` leaves the
  // choice to ctags. Throws CtagsFailure.
  void run(const std::string& name, std::string_view parser, std::string_view text,
           std::chrono::milliseconds patience, std::string& tags);

 private:
  void start();
  void receive(Deadline deadline, std::string& tags);

  std::string program_;
  std::string folder_;
  Descriptor lock_;  // on the folder, while it is in use
  std::optional<Process> process_;
};

}  // namespace lode::symbols
