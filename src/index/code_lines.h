#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "text/lexer.h"

namespace lode::index {

// How many of these whole lines hold more than white space and comments: OpenGrok's LOC.
uint32_t count_code_lines(std::string_view lines, std::span<const text::Span> spans);

}  // namespace lode::index
