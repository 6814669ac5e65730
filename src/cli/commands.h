// The commands. Each returns the exit status, or throws Error.
#pragma once

#include "cli/options.h"

namespace lode::cli {

inline constexpr int kExitMatch = 0;
inline constexpr int kExitNoMatch = 1;
inline constexpr int kExitError = 2;

// Runs the command that the first argument names.
int dispatch(Arguments arguments);
// The same, but prints what it throws: its help, or an error.
int run(Arguments arguments);

int run_index(Arguments arguments);
int run_search(Arguments arguments);
int run_lines(Arguments arguments);
int run_grep(Arguments arguments);
int run_ir(Arguments arguments);
int run_serve(Arguments arguments);
int run_mcp(Arguments arguments);
int run_status(Arguments arguments);
int run_token(Arguments arguments);

}  // namespace lode::cli
