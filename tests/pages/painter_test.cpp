#include "pages/painter.h"

#include <gtest/gtest.h>

#include <random>

#include "pages/source_text.h"

namespace lode::pages {
namespace {

// What a browser would show of the markup, with each marked stretch in «».
std::string shown(std::string_view markup) {
  constexpr std::pair<std::string_view, std::string_view> kForms[] = {
      {"&amp;", "&"},  {"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""},
      {"&#13;", "\r"}, {"<b>", "«"},  {"</b>", "»"}};
  std::string text;
  while (!markup.empty()) {
    const auto form =
        std::ranges::find_if(kForms, [&](const auto& each) { return markup.starts_with(each.first); });
    if (form != std::end(kForms)) {
      text += form->second;
      markup.remove_prefix(form->first.size());
    } else if (markup[0] == '<') {
      markup.remove_prefix(markup.find('>') + 1);
    } else {
      EXPECT_EQ(std::string_view("&>\"\r").find(markup[0]), std::string_view::npos) << markup;
      text += markup[0];
      markup.remove_prefix(1);
    }
  }
  return text;
}

class BareLinker : public Linker {
  void write_name(Html& out, std::string_view name, std::string_view) override { out.add("<a>{}</a>", name); }
  void write_include(Html& out, std::string_view target) override { out.add("<a file>{}</a>", target); }
};

std::string painted(std::string_view language, std::string text, uint32_t line = 1) {
  const SourceText source(std::move(text), *text::find_language(language));
  BareLinker linker;
  Html out;
  source.painter(&linker).write(out, source.line(line));
  return std::move(out).take();
}

}  // namespace

TEST(Html, EscapesAllButMarkup) {
  EXPECT_EQ(Html(R"(<a title="{}">{}{}</a>)", "\"<{}>&", Html("<i>{}</i>", 7), "<i>").take(),
            R"(<a title="&quot;&lt;{}&gt;&amp;"><i>7</i>&lt;i&gt;</a>)");
}

TEST(Painter, TakesNoPartOfAnIrNameForANumber) {
  EXPECT_EQ(painted("llvm", "%sum.02, %9, 1.5"),
            R"(%<a>sum</a>.<a>02</a>, %<a>9</a>, <span class="num">1</span>.<span class="num">5</span>)");
}

TEST(Painter, LinksNamesInCodeOnly) {
  EXPECT_EQ(painted("c", "if (a < 1) \"b\"; // c"),
            R"(<span class="kw">if</span> (<a>a</a> &lt; <span class="num">1</span>) )"
            R"(<span class="str">&quot;b&quot;</span>; <span class="note">// c</span>)");
  EXPECT_EQ(painted("c", "/*\nint\n*/", 2), R"(<span class="note">int</span>)");
  EXPECT_EQ(painted("c", "#include <a.h>"),
            R"(#<span class="kw">include</span> <span class="str">&lt;<a file>a.h</a>&gt;</span>)");
  EXPECT_EQ(painted("plain", "Call doIt or do_it"), "Call <a>doIt</a> or <a>do_it</a>");
}

TEST(Painter, ShowsExactlyTheTextAndItsMarks) {
  constexpr std::string_view kPieces[] = {"int", " ",    "x_y", "<b>", "&amp;",     "\"",
                                          "'",   "/*",   "*/",  "//",  "\n",        "\r",
                                          "é",   "\xff", "1",   "(",   "#include ", "https://a.b/\"<c",
                                          ";",   "%i32", "\\"};
  std::mt19937 random(5);
  BareLinker linker;
  for (int round = 0; round < 2000; ++round) {
    std::string text;
    for (size_t count = random() % 30; count > 0; --count) text += kPieces[random() % std::size(kPieces)];
    const SourceText source(text, text::languages()[random() % text::languages().size()]);
    for (uint32_t number = 1; number <= source.line_count(); ++number) {
      const std::string_view line = source.line(number);
      std::vector<regex::Range> marks;
      std::string expected;
      size_t at = 0;
      for (size_t begin = random() % 12; begin < line.size(); begin = at + random() % 12) {
        marks.push_back({begin, std::min<size_t>(begin + 1 + random() % 5, line.size())});
        ((expected += line.substr(at, begin - at)) += "«") += line.substr(begin, marks.back().end - begin);
        expected += "»";
        at = marks.back().end;
      }
      Html out;
      source.painter(&linker).write(out, line, marks);
      ASSERT_EQ(shown(std::move(out).take()), expected += line.substr(at)) << source.language().name;
    }
  }
}

}  // namespace lode::pages
