#include "base/error.h"

#include <gtest/gtest.h>

namespace lode {

TEST(SyntaxError, PointsAtTheColumnInCharacters) {
  EXPECT_STREQ(SyntaxError("unclosed quote", "é \"a", 3).what(),
               "unclosed quote at column 3\n  é \"a\n    ^");
}

}  // namespace lode
