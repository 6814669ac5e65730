#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

namespace lode::ir {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

using Strings = std::vector<std::string>;

// `body` within a function of %a, %b (i32), %p (ptr) and %c (i1). Its first line is line 2.
std::string in_function(std::string_view body);

// "3:7: expected ','" for each problem.
Strings problems_in(std::string_view text);

// The lines of the hits. Checks that counting agrees, and that the file has the pattern's features.
std::vector<uint32_t> hit_lines(std::string_view pattern, std::string_view text, bool exact_types = false);
// For each hit, its bindings as "%x=%a %y=1".
Strings bindings(std::string_view pattern, std::string_view text);

// As `lode ir facts` prints them for the file "f".
std::string facts_text(std::string_view text);

}  // namespace lode::ir
