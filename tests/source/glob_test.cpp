#include "source/glob.h"

#include <gmock/gmock.h>

#include "base/error.h"

namespace lode::source {

using ::testing::ElementsAre;

TEST(Glob, IsAnchoredByASlash) {
  EXPECT_TRUE(Glob("*.c").matches("a/b.c", false));
  EXPECT_FALSE(Glob("/*.c").matches("a/b.c", false));
  EXPECT_FALSE(Glob("b/*.c").matches("a/b/c.c", false));
  EXPECT_TRUE(Glob("src/**/x*.h").matches("src/x.h", false));
  EXPECT_TRUE(Glob("src/**/x*.h").matches("src/a/b/xy.h", false));
  EXPECT_FALSE(Glob("src/**").matches("src", true));
}

TEST(Glob, CoversWhatIsInAFolder) {
  EXPECT_TRUE(Glob("build/").covers("a/build/b.c"));
  EXPECT_FALSE(Glob("build/").covers("a/build"));
}

TEST(Glob, IgnoresCaseOnRequest) {
  EXPECT_TRUE(Glob("[a-c]*.C", true).matches("Bx.c", false));
  EXPECT_FALSE(Glob("[!a]", true).matches("A", false));
}

TEST(Glob, MatchesNothingIfMalformed) {
  for (const char* pattern : {"[a", "a\\", "[[:nope:]]", "[a-"}) {
    EXPECT_FALSE(Glob(pattern).valid()) << pattern;
    EXPECT_FALSE(Glob(pattern).matches(pattern, false)) << pattern;
  }
}

TEST(Glob, DoesNotBacktrackForEver) {
  std::string stars, folders, path;
  for (int i = 0; i < 50; ++i) {
    stars += "*a";
    folders += "**/a/";
    path += "a/a/";
  }
  EXPECT_FALSE(Glob(stars + "b*").matches(std::string(200, 'a'), false));
  EXPECT_FALSE(Glob(folders + "b/*").matches(path + "a", false));
}

TEST(Glob, ExpandsBraces) {
  EXPECT_THAT(expand_braces("*.{c,h{,pp}}"), ElementsAre("*.c", "*.h", "*.hpp"));
  EXPECT_THAT(expand_braces("[{]a,\\{"), ElementsAre("[{]a,\\{"));
  EXPECT_THROW(expand_braces("{a"), Error);
  std::string many;
  for (int i = 0; i < 40; ++i) many += "{a,b}";
  EXPECT_THROW(expand_braces(many), Error);
  EXPECT_THROW(expand_braces(many.substr(0, 50) + std::string(60'000, 'x')), Error);
}

}  // namespace lode::source
