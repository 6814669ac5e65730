#pragma once

#include <string>

#include "ir/module.h"

namespace lode::ir {

// The module's text, with each value's type and uses and each block's predecessors in a comment at the end of
// its line. Such comments that were there are replaced, and all others kept. Lines end in a line feed.
std::string annotate(const Module& module);

}  // namespace lode::ir
