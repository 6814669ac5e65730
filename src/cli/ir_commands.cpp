#include "cli/ir_commands.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <optional>

#include "base/collator.h"
#include "base/error.h"
#include "base/output.h"
#include "base/parallel.h"
#include "base/terminal.h"
#include "cli/commands.h"
#include "ir/parser.h"
#include "ir/summary.h"
#include "source/packed.h"

namespace lode::cli {
namespace {

constexpr Command kIrCommands[] = {
    {"match", "find the instructions that match a pattern", run_ir_match},
    {"facts", "count each function's blocks, instructions and uses, and list its loops", run_ir_facts},
    {"annotate", "print a file with types, uses and predecessors in comments", run_ir_annotate},
    {"cfg", "draw a function's control-flow graph", run_ir_cfg},
};

}  // namespace

int run_ir(Arguments arguments) {
  return run_command("lode ir", "Reads LLVM IR, from LLVM 2 to 22.", kIrCommands, arguments);
}

std::string_view WholeFileReader::read(const std::string& path) {
  return path == "-" ? read(STDIN_FILENO, path) : read(open_file(path, O_RDONLY).get(), path);
}

std::string_view WholeFileReader::read(int fd, std::string_view path) {
  reader_.open(fd, path);
  std::optional<source::Unpacked> inner;
  if (fd != STDIN_FILENO && source::is_packed(reader_.peek())) {
    if (inner.emplace(source::unpack(fd, path)).is_archive)
      throw Error(fmt::format("{}: this is an archive, not LLVM IR", path));
    reader_.open(inner->bytes, path);
  }
  std::string_view text = reader_.next();
  if (!reader_.done()) {
    for (joined_.clear(); !text.empty(); text = reader_.next()) {
      joined_ += text;
      if (joined_.size() > ir::Parser::kMaxSize)
        throw Error(fmt::format("{}: over 1 GiB, too large to read as IR", path));
    }
    text = joined_;
  }
  if (text.starts_with("BC\xC0\xDE") || text.starts_with("\xDE\xC0\x17\x0B")) {
    throw Error(fmt::format("{}: this is LLVM bitcode; llvm-dis turns it into text", path));
  }
  return text;
}

void warn_of_problems(const ir::Module& module, std::string_view path) {
  constexpr size_t kMaxWarnings = 20;  // for one file
  const size_t count = module.problems.size();
  for (size_t i = 0; i < std::min(count, kMaxWarnings); ++i)
    report("warning: " + ir::describe(module.problems[i], module, path));
  if (count > kMaxWarnings)
    report(fmt::format("warning: {}: {} more parse errors", path, count - kMaxWarnings));
}

void print_text(std::string_view text) {
  print_in_order(1, 1, [&](size_t /*item*/, size_t /*worker*/, std::string& out) { out = text; });
}

void print_in_order(size_t count, size_t items_per_thread,
                    const std::function<void(size_t item, size_t worker, std::string& out)>& work) {
  Output output;
  const bool terminal = is_terminal(STDOUT_FILENO);
  const Emit emit = [&](std::string_view text) {
    std::string safe;
    if (terminal) append_safe_text(safe, text);
    output.write(terminal ? safe : text);
  };
  Collator collator(emit, 0);
  std::vector<std::string> texts(core_count());
  parallel_for(count, items_per_thread, [&](size_t item, size_t worker) {
    std::string text = std::move(texts[worker]);  // apart from the other workers' cache lines
    try {
      work(item, worker, text);
      collator.finish(item, text);
    } catch (...) {
      collator.stop();
      throw;
    }
    texts[worker] = std::move(text);
  });
  output.flush();
}

}  // namespace lode::cli
