#include "text/lexer.h"

#include <gmock/gmock.h>

#include <random>
#include <set>

#include "awkward_samples.h"
#include "plain_lexing.h"
#include "samples.h"

namespace lode::text {
namespace {

const Language& language_of(const Sample& sample) { return detect_language(sample.path, sample.text()); }

std::string mark_up(const Language& language, std::string_view text) {
  std::vector<Span> spans;
  Lexer(language).feed(text, spans);
  std::string marked;
  size_t at = 0;
  for (const Span& span : spans) {
    const bool comment = span.region == Region::Comment;
    marked.append(text.substr(at, span.begin - at)).append(comment ? "«" : "‹");
    marked.append(text.substr(span.begin, span.end - span.begin)).append(comment ? "»" : "›");
    at = span.end;
  }
  return marked.append(text.substr(at));
}

std::string with_crlf(std::string_view text) {
  std::string changed;
  for (const char c : text) changed += c == '\n' ? "\r\n" : std::string(1, c);
  return changed;
}

std::vector<Sample> all_samples() {
  std::vector<Sample> samples(std::begin(kLanguageSamples), std::end(kLanguageSamples));
  samples.insert(samples.end(), std::begin(kAwkwardSamples), std::end(kAwkwardSamples));
  return samples;
}

TEST(Lexer, EveryLanguageHasASample) {
  std::set<LanguageId> sampled;
  for (const Sample& sample : kLanguageSamples) sampled.insert(language_of(sample).id);
  for (const Language& language : languages()) {
    EXPECT_EQ(sampled.contains(language.id), language.id < find_language("file")->id) << language.name;
  }
}

TEST(Lexer, FindsCommentsAndStrings) {
  for (const Sample& sample : all_samples()) {
    EXPECT_EQ(mark_up(language_of(sample), sample.text()), sample.marked) << sample.path;
  }
}

TEST(Lexer, ReadsFilesAsPeopleSaveThem) {
  for (const Sample& sample : all_samples()) {
    const Language& language = language_of(sample);
    const std::string text = sample.text();
    EXPECT_EQ(mark_up(language, with_crlf(text)), with_crlf(sample.marked)) << sample.path;
    EXPECT_EQ(mark_up(language, text.substr(0, text.size() - 1)) + '\n', sample.marked) << sample.path;
  }
}

// Pieces of all the samples, so that each language meets every other's forms, in every state.
TEST(Lexer, NeitherCutsNorVectorsChangeARegion) {
  std::string pool;
  for (const Sample& sample : all_samples()) pool += sample.text();
  std::mt19937 random(1);
  for (const Language& language : languages()) {
    for (int round = 0; round < 40; ++round) {
      std::string text;
      for (int piece = 0; piece < 30; ++piece) text += pool.substr(random() % pool.size(), random() % 30);
      if (round % 4 == 0) text = with_crlf(text);
      ASSERT_EQ(regions(language, text, fastest_pair_finder(), text.size()),
                regions(language, text, stop_everywhere, 0))
          << language.name << '\n'
          << text;
    }
  }
}

TEST(Lexer, SaysWhereTheNextLineStarts) {
  Lexer lexer(*find_language("c"));
  std::vector<Span> spans;
  lexer.feed("a /* b\n", spans);
  EXPECT_EQ(lexer.region(), Region::Comment);
  lexer.feed("c */ d // e\n", spans);
  EXPECT_EQ(lexer.region(), Region::Code);
  EXPECT_THAT(spans, testing::ElementsAre(Span{0, 4, Region::Comment}, Span{7, 11, Region::Comment}));
}

TEST(PairSet, VectorsStopWhereTheTablesSay) {
  std::mt19937 random(2);
  for (int round = 0; round < 300; ++round) {
    const auto bytes = [&](size_t size) {
      std::string text(size, 0);
      for (char& c : text) c = "ab/*\"\n\x80\xFF-------------"[random() % 21];
      return text;
    };
    PairSet set;
    for (int i = round % 11; i > 0; --i) set.add(bytes(1 + random() % 2));
    const std::string text = bytes(random() % 100);
    size_t expected = text.size();
    for (size_t at = text.size(); at-- > 0;) {
      if (set.may_hold(text[at], text[at + 1])) expected = at;
      ASSERT_EQ(fastest_pair_finder()(set, text, at), expected);
    }
  }
}

}  // namespace
}  // namespace lode::text
