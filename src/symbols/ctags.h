#pragma once

#include <chrono>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "base/error.h"
#include "symbols/definition.h"
#include "text/language.h"

namespace lode::symbols {

// ctags hung or died on one file. The message is the reason, without the path: "ctags timed out".
class CtagsFailure : public Error {
 public:
  using Error::Error;
};

struct CtagsOptions {
  std::string program;                        // from find_ctags()
  std::chrono::milliseconds patience{10000};  // for one file, and as much again for each 10 MB of it
  bool outline = true;                        // hand over C and C++ as an Outline, which is faster
};

// The path of Universal Ctags ($LODE_CTAGS, else from PATH). Throws Error, saying what to install.
std::string find_ctags();

// One long-lived ctags child, for one thread. It is handed copies of the text, and never sees the tree.
class Ctags {
 public:
  // Throws Error if the program cannot be run.
  explicit Ctags(CtagsOptions options);
  ~Ctags();

  // Whether a file may have definitions at all. False saves the caller from fetching its text.
  bool wants(std::string_view path, const text::Language& language) const;

  // The file's definitions in line order, without locals, parameters and anonymous names; valid until the
  // next call. After a CtagsFailure, the next call starts a new child.
  std::span<const Definition> definitions(std::string_view path, const text::Language& language,
                                          std::string_view text);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lode::symbols
