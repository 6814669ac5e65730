#pragma once

#include <functional>
#include <span>
#include <string>

#include "base/output.h"
#include "cli/scope.h"

namespace lode::cli {

// The output for one file, as it grows.
struct FileText {
  std::string& bytes;
  // Call this now and then. It prints a large text early, so that memory stays small.
  std::function<void()> spill;
};

// `worker` is below core_count().
using Render = std::function<void(index::FileId, size_t worker, FileText&)>;

// Prints what `render` makes of each file, in order, on as many cores as repay it. If the index proves
// damaged, each file has been printed whole or not at all, and `scope.printed` says which.
void print_files(const Scope& scope, std::span<const index::FileId> files, Output& output,
                 const Render& render, std::string_view separator = {});

}  // namespace lode::cli
