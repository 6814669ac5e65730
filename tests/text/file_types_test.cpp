#include "text/file_types.h"

#include <gmock/gmock.h>

#include <algorithm>

namespace lode::text {
namespace {

using testing::ElementsAre;

std::vector<std::string> globs_of(std::string_view name) {
  static const std::vector<FileType> types = file_types();
  const auto found = std::ranges::find(types, name, &FileType::name);
  return found == types.end() ? std::vector<std::string>{} : found->globs;
}

TEST(FileTypes, HaveRipgrepsGlobsUnderItsNames) {
  EXPECT_THAT(globs_of("c"), ElementsAre("*.[chH]", "*.[chH].in", "*.cats"));
  EXPECT_THAT(globs_of("py"), ElementsAre("*.py"));
  EXPECT_THAT(globs_of("cs"), globs_of("csharp"));
}

TEST(FileTypes, HaveOurGlobsUnderOurs) {
  EXPECT_THAT(globs_of("tablegen"), ElementsAre("*.[Tt][Dd]"));
  EXPECT_THAT(globs_of("cxx"), testing::Contains("*.[Hh]"));
  EXPECT_THAT(globs_of("kconfig"), testing::Contains(testing::EndsWith("[Gg]*")));
  EXPECT_TRUE(std::ranges::is_sorted(file_types(), {}, &FileType::name));
}

}  // namespace
}  // namespace lode::text
