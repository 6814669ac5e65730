#pragma once

#include "browse/tree.h"

namespace lode::mcp {

// Answers the messages on standard input, one a line, until it ends and each is answered. Tools run side by
// side, and may be cancelled.
void serve_standard_streams(browse::Tree& tree);

}  // namespace lode::mcp
