// What the subcommands of `lode ir` share.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "cli/options.h"
#include "ir/module.h"
#include "source/text_reader.h"

namespace lode::cli {

int run_ir_facts(Arguments arguments);
int run_ir_annotate(Arguments arguments);
int run_ir_cfg(Arguments arguments);
int run_ir_match(Arguments arguments);

// Reads whole files in turn, as UTF-8.
class WholeFileReader {
 public:
  // "-" is standard input. The text lasts until the next call. Throws Error.
  std::string_view read(const std::string& path);

 private:
  std::string_view read(int fd, std::string_view path);
  source::TextReader reader_;
  std::string joined_;
};

void warn_of_problems(const ir::Module& module, std::string_view path);

// These write to standard output, and keep a file's text from driving a terminal.
void print_text(std::string_view text);
// Calls `work` for each item on every core, as parallel_for() does, and prints what it appends to `out`.
void print_in_order(size_t count, size_t items_per_thread,
                    const std::function<void(size_t item, size_t worker, std::string& out)>& work);

}  // namespace lode::cli
