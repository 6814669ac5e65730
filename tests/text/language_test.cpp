#include "text/language.h"

#include <gmock/gmock.h>

#include <set>

#include "base/error.h"

namespace lode::text {
namespace {

using testing::Contains;
using testing::Not;

std::string_view detected(std::string_view path, std::string_view start = "") {
  return detect_language(path, start).name;
}

std::vector<std::string_view> types_of(std::string_view path) {
  const auto types = detect_language(path, "").types();
  return {types.begin(), types.end()};
}

TEST(Language, IsKnownByNameInAnyCase) {
  EXPECT_EQ(detected("a.b/x.c"), "c");
  EXPECT_EQ(detected("boot/HEAD.S"), "asm");
  EXPECT_EQ(detected("Makefile.am"), "make");
  EXPECT_EQ(detected("src/CMakeLists.txt"), "cmake");
  EXPECT_EQ(detected("Kconfig.debug"), "kconfig");
  EXPECT_EQ(detected("kconfig.py"), "python");
  EXPECT_EQ(detected("x.c/README"), "plain");
  EXPECT_EQ(detected("c"), "plain");
}

TEST(Language, IsKnownByItsFirstLine) {
  EXPECT_EQ(detected("run", "#!/usr/bin/env -S python3.11 -u\n"), "python");
  EXPECT_EQ(detected("run", "#! /usr/bin/perl -w\r\n"), "perl");
  EXPECT_EQ(detected("run", "\xEF\xBB\xBF#!/usr/bin/node"), "javascript");
  EXPECT_EQ(detected("run", "#!/bin/unheard-of\n"), "sh");
  EXPECT_EQ(detected("run.py", "#!/bin/sh\n"), "python");
  EXPECT_EQ(detected("icon.svg", "<?xml version"), "xml");
  EXPECT_EQ(detect_binary("a.out", "\177ELF").name, "elf");
  EXPECT_EQ(detect_binary("a.c", "\1\2").name, "file");
}

TEST(Language, HeadersAreBothCAndCxxWithTheKeywordsOfC) {
  EXPECT_THAT(types_of("x.h"), testing::IsSupersetOf({"c", "cxx", "cpp"}));
  EXPECT_THAT(types_of("x.c"), Not(Contains("cxx")));
  EXPECT_TRUE(detect_language("x.h", "").is_keyword("struct"));
  EXPECT_FALSE(detect_language("x.h", "").is_keyword("class"));
  EXPECT_TRUE(detect_language("x.h", "").looks_like_keyword("class"));
  EXPECT_TRUE(detect_language("x.cpp", "").is_keyword("class"));
  EXPECT_FALSE(detect_language("x.cpp", "").is_keyword("nullptr"));
}

TEST(Language, PlainCoversWhatItDidInOpenGrok) {
  for (const char* path :
       {"x.ll", "x.td", "x.inc", "x.def", "x.m", "x.mm", "x.tsx", "x.jsx", "x.md", "x.cmake"}) {
    EXPECT_EQ(types_of(path).front(), "plain") << path;
  }
  EXPECT_THAT(types_of("x.ll"), Contains("llvm"));
  EXPECT_TRUE(detect_language("x.ll", "").every_word_is_reference());
}

TEST(Language, EachNameBelongsToOneLanguage) {
  for (const Language& language : languages()) EXPECT_EQ(find_language(language.name), &language);
  EXPECT_EQ(find_language("Go"), find_language("golang"));
  EXPECT_EQ(find_language("bogus"), nullptr);
}

TEST(LanguageMap, ComesBeforeTheTable) {
  LanguageMap map;
  std::set digests{map.digest()};
  for (const auto& [files, language] :
       {std::pair{".inc", "c"}, {"*.H.in", "cpp"}, {"BUILD", "py"}, {".inc", "php"}}) {
    map.add(files, language);
    EXPECT_TRUE(digests.insert(map.digest()).second);
  }
  EXPECT_EQ(map.detect("a/x.INC", "").name, "php");
  EXPECT_EQ(map.detect("config.h.in", "").name, "cxx");
  EXPECT_EQ(map.detect("a/BUILD", "").name, "python");
  EXPECT_EQ(map.detect("a/REBUILD", "").name, "plain");
  EXPECT_EQ(map.detect("x.go", "").name, "golang");
}

TEST(LanguageMap, RefusesWhatItCannotFollow) {
  EXPECT_THAT([] { LanguageMap().add(".x", "bogus"); },
              testing::ThrowsMessage<Error>(testing::StrEq("no language is named \"bogus\"")));
  EXPECT_THROW(LanguageMap().add("src/*.x", "c"), Error);
}

}  // namespace
}  // namespace lode::text
