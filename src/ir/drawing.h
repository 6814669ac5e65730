// A function's control-flow graph, with loops boxed and back edges marked. The file's text is escaped, so the
// SVG can go into a page as it is.
#pragma once

#include <string>
#include <string_view>

#include "ir/module.h"

namespace lode::ir {

// Each block links to `link` followed by its line number, such as "#" or "/xref/a.ll#"; with none, nowhere.
std::string draw_dot(const Module& module, const Function& function, std::string_view link = {});

// One <svg> element, from Graphviz's `dot`. Throws Error if that is missing, fails or takes over 30 s, and at
// once for a function of over 3,000 blocks or 10,000 edges.
std::string draw_svg(const Module& module, const Function& function, std::string_view link = {});

}  // namespace lode::ir
