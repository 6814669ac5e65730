#include "text/unicode.h"

#include <gtest/gtest.h>

namespace lode::text {

TEST(Unicode, FoldsEveryCaseOfALetterAlike) {
  EXPECT_EQ(fold("ПрИвЕт"), "привет");
  EXPECT_EQ(fold("ΟΔΟΣ"), fold("οδος"));
  EXPECT_EQ(fold("\u212A\u017F"), "ks");
  EXPECT_EQ(fold("A\xFFZ"), "a\xFFz");
}

}  // namespace lode::text
