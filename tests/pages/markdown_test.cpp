#include "pages/markdown.h"

#include <gmock/gmock.h>

namespace lode::pages {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

std::string rendered(std::string_view text) { return render_markdown(text).take(); }

}  // namespace

TEST(Markdown, HasTables) { EXPECT_THAT(rendered("| a |\n|---|\n| b |\n"), HasSubstr("<td>b</td>")); }

TEST(Markdown, DropsMarkupAndScriptLinks) {
  EXPECT_THAT(rendered("<script>a</script>\n\nb <img src=x onerror=c>"), Not(ContainsRegex("<(script|img)")));
  EXPECT_EQ(rendered("[a](javascript:b) ![c](JavaScript:d)"),
            "<p><a href=\"\">a</a> <a href=\"\">c</a></p>\n");
}

TEST(Markdown, MakesLinksOfImages) {
  EXPECT_EQ(rendered("![a *b*](c.png)"), "<p><a href=\"c.png\">a <em>b</em></a></p>\n");
  EXPECT_EQ(rendered("[![passing](badge.svg)](ci)"), "<p><a href=\"ci\">passing</a></p>\n");
}

}  // namespace lode::pages
