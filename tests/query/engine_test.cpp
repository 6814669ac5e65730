// Holds the engine against the naive searcher, on generated trees and queries.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "index/builder.h"
#include "index/tagging.h"
#include "index/terms.h"
#include "index/update.h"
#include "query/line_reader.h"
#include "query/naive.h"
#include "query/text_clause.h"
#include "support/cpu_time.h"
#include "text/tokenizer.h"

namespace lode::query {
namespace {

const std::vector<std::string> kWords = {"foo",
                                         "Foo",
                                         "FOO",
                                         "bar",
                                         "foo_bar",
                                         "foobar",
                                         "x1f",
                                         "0x1f",
                                         "12",
                                         "1.5",
                                         "12ab",
                                         "1.2.3",
                                         "i",
                                         "int",
                                         "return",
                                         "kiss",
                                         "\u212Aiſs",
                                         "Привет",
                                         "привет",
                                         "éfoo",
                                         "日本語",
                                         "本",
                                         "a1",
                                         "mutex_lock",
                                         "mutex_unlock",
                                         "spin_lock_irqsave",
                                         "31"};
const std::vector<std::string> kMarks = {"(",  ")", ".", "->", "<<", ";",  "*",    "=",
                                         "::", "-", "{", "}",  ",",  "📧", "\xFF", "\\"};

class Generator {
 public:
  explicit Generator(unsigned seed) : random_(seed) {}

  size_t below(size_t limit) { return random_() % limit; }
  bool one_in(size_t count) { return below(count) == 0; }
  const std::string& pick(const std::vector<std::string>& choices) { return choices[below(choices.size())]; }
  std::string any(const std::vector<std::string>& choices) { return pick(choices); }

  std::string file() {
    // Each file has a few of the words, so that there is something to rule out.
    std::vector<std::string> words(2 + below(6));
    for (std::string& word : words) word = pick(kWords);
    const std::string line_end = one_in(5) ? "\r\n" : "\n";
    std::string text;
    for (size_t lines = below(25); lines > 0; --lines) {
      for (size_t count = below(5); count > 0; --count) text += item(words) + any({"", " ", " ", "\t"});
      // Much padding puts a block's edge between many pairs of tokens, and leaves some blocks with none.
      if (one_in(4)) text.append(one_in(6) ? 17000 : 5000, ' ') += one_in(3) ? item(words) : "";
      if (one_in(40)) text += filler();
      text += line_end;
    }
    if (one_in(4)) text += pick(words);
    return text;
  }

  std::string query(int depth = 0) {
    std::string text =
        (one_in(8) ? "NOT " : "") + (depth < 2 && one_in(6) ? "(" + query(depth + 1) + ")" : term());
    if (one_in(4)) text += any({" ", " OR "}) + query(depth + 1);
    return text + (one_in(6) ? any({" case:yes", " case:no", " in:code", " in:comment", " in:string"}) : "");
  }

 private:
  std::string item(const std::vector<std::string>& words) {
    if (one_in(60))
      return std::string(index::kMaxTermSize - 8 + below(12), one_in(2) ? '7' : 'z') + pick(words);
    if (one_in(12)) return any({"/* ", " */", "// ", "\"", "# "});
    return one_in(3) ? pick(kMarks) : pick(words);
  }

  // Enough distinct words for a lexicon to have trigrams.
  std::string filler() {
    std::string text;
    for (int i = 0; i < 700; ++i)
      text += fmt::format(" {}{}{}", any({"", "fo", "mu", "_"}), below(5000), any({"", "ba", "_lo", "x"}));
    return text;
  }

  std::string term() {
    switch (below(8)) {
      case 0:
      case 1: {
        std::string phrase = pick(kWords);
        for (size_t count = 1 + below(2); count > 0; --count)
          phrase += ' ' + (one_in(3) ? kMarks[below(13)] : pick(kWords));
        return any({"\"", "\"", "refs:\""}) + phrase + any({"\"", "\"", "\"", "\"~1", "\"~3", "\"~70"});
      }
      case 2:
        return any({"", "refs:", "defs:"}) +
               any({"foo*",     "*bar",        "*oo*",      "f?o",          "*_lock*",
                    "x1*",      "*f",          "1*",        "*5",           "?",
                    "*ис*",     "При*",        "k*s",       "*ab",          "/mutex_(un)?lock/",
                    "/[a-f]+/", "/fo+|ba./",   "/[0-9.]+/", "/x?<10-12>/",  "/.*z12/",
                    "fob~1",    "mutex_lcok~", "1.6~1",     "[bar TO foo]", "{foo TO foobar]",
                    "[x TO *]", "[1 TO 2]"});
      case 3:
        return "re:/" + pattern() + "/";
      case 4:
        return any({"type:c", "type:python", "text:\"<<\"", "text:\"o (\"", "foo.ba*", "*oo()", ".", ";",
                    "z12", "ab", "0", "5"});
      default:
        return any({"", "", "refs:", "defs:"}) +
               any({"foo", "Foo", "bar", "x1f", "i", "int", "kiss", "привет", "本", "mutex_lock", "a1"}) +
               any({"", "", "", " 12", " 1.5", " 日本"});
    }
  }

  std::string pattern() {
    std::string text;
    for (size_t count = 1 + below(3); count > 0; --count) {
      text += any({"foo",      "oo",    "bar",        "_lock",     "(?i:kiss)",    "(?i:ПРИВЕТ)", "本",
                   "📧",       "x1",    "12",         "z{3}",      "\\b",          "^",           "$",
                   " ",        "\\s*",  "\\w+",       ".*",        "\\(",          "\\.",         "<<",
                   "->",       "[a-f]", "[0-9]{2}",   "\\d\\d\\b", "\\b\\w{3}\\W", "(foo|bar|;)", "(o_)?",
                   "(ba|fo)+", "\\W",   "\\s*\\n\\s*"});
    }
    return text;
  }

  std::mt19937 random_;
};

void add_definitions(Generator& generator, NaiveFile& file) {
  const auto lines = static_cast<uint32_t>(std::ranges::count(file.text(), '\n'));
  for (uint32_t line = 1; line <= lines; line += 1 + generator.below(6)) {
    file.definitions.push_back(
        {.name = generator.pick(kWords), .kind = "function", .line = line, .last_line = line + 3});
  }
}

// In two segments, with so little memory that each has several lexicons.
index::Snapshot index_of(const std::vector<NaiveFile>& files) {
  const index::Folder memory;
  index::Builder builder(memory, {}, 2, 1 << 20, 0);
  index::Changes changes;
  std::vector<index::ContentRef> contents;
  for (const NaiveFile& file : files) {
    contents.push_back(builder.add(contents.size() % 2, {file.path(), &file.language(), file.text()}));
    changes.put.push_back(
        {.path = file.path(), .facts = {.content = contents.back(), .language = file.language().id}});
  }
  builder.finish(0);
  builder.finish(1);
  for (const auto& segment : builder.segments()) {
    index::TagWriter tags(memory, segment);
    index::Passage whole;
    for (size_t i = 0; i < files.size(); ++i) {
      if (contents[i].segment != segment->id() || files[i].definitions.empty()) continue;
      whole.load(*segment, segment->blocks_of(contents[i].number));
      tags.add(whole, files[i].definitions);
    }
    changes.segments.push_back(tags.finish());
  }
  return index::apply(memory, index::Snapshot(), changes);
}

std::set<uint32_t> lines_of(LineReader& reader, index::FileId file) {
  std::set<uint32_t> lines;
  reader.read(file, [&](const Line& line) { return lines.insert(line.number).second; });
  return lines;
}

// Returns whether any file matched.
bool compare(const index::Snapshot& snapshot, const std::vector<NaiveFile>& files, const Query& query) {
  bool has_slop = false;
  each_term(query.root, [&](const Node& term) { has_slop |= term.slop > 0; });
  const auto filter = text_filter_for(query);
  Search search(snapshot, query, snapshot.findable_files());
  LineReader reader(search);
  LineReader unmarked(search, {.ranges = false});
  for (index::FileId id = 0; id < files.size(); ++id) {
    const NaiveFile& file = files[id];
    EXPECT_EQ(search.files().contains(id), file.matches(query.root)) << file.path();
    const std::set<uint32_t> lines = lines_of(reader, id);
    EXPECT_EQ(lines_of(unmarked, id), lines) << file.path();
    if (id == std::hash<std::string>()(to_string(query)) % files.size()) {
      Search alone(snapshot, query, snapshot.under(file.path()));
      LineReader own(alone);
      EXPECT_EQ(alone.files().any(), search.files().contains(id)) << file.path();
      EXPECT_EQ(lines_of(own, id), lines) << file.path();
    }
    const std::set<uint32_t> expected = file.lines(query.root);
    // Of the many ways to lay out a sloppy phrase, only the tightest are marked.
    if (has_slop) {
      EXPECT_TRUE(std::ranges::includes(expected, lines) && lines.empty() == expected.empty())
          << file.path() << ::testing::PrintToString(std::pair(lines, expected));
    } else {
      EXPECT_EQ(lines, expected) << file.path();
    }
    EXPECT_TRUE(!filter || filter(file.text()) || expected.empty() || query.uses(Field::Defs)) << file.path();
  }
  return search.files().any();
}

int seed_count() {
  const char* wanted = std::getenv("LODE_TEST_SEEDS");
  return wanted != nullptr ? std::stoi(wanted) : 2;
}

std::string copies_of(std::string_view text, size_t count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

TEST(Engine, ReadsOnlyTheOverlongWordsThatCouldHoldAPattern) {
  const std::string padding(300, '7');
  const index::Snapshot snapshot =
      index_of({NaiveFile("base64", padding + "Zfade"), NaiveFile("hex", "0x" + padding + "FADE"),
                NaiveFile("name", padding + "_zfade")});
  for (const auto& [text, blocks] : {std::pair("*fade", 3), {"*zfade", 2}, {"*_zfade", 1}, {"text:_z", 1}}) {
    const Search search(snapshot, parse(text), snapshot.findable_files());
    EXPECT_EQ(search.shown()[0].clause->candidates().count(), blocks) << text;
  }
}

TEST(Engine, AgreesWithTheNaiveSearcher) {
  size_t matched = 0;
  for (int seed = 1; seed <= seed_count(); ++seed) {
    Generator generator(seed);
    std::vector<NaiveFile> files;
    files.reserve(20);
    while (files.size() < 20) {
      const std::string path = fmt::format("{:02}.{}", files.size(), generator.any({"c", "c", "py", "txt"}));
      add_definitions(generator, files.emplace_back(path, generator.file()));
    }
    const index::Snapshot snapshot = index_of(files);
    for (int i = 0; i < 200 && !HasFailure(); ++i) {
      const std::string text = generator.query();
      SCOPED_TRACE(fmt::format("seed {}: {}", seed, text));
      matched += compare(snapshot, files, parse(text)) ? 1 : 0;
    }
  }
  EXPECT_GT(matched, 150U);
}

// A few blocks in which most pairs of words never meet. Only some of them go beyond ASCII.
std::string text_for_phrases(Generator& generator, size_t line_size) {
  std::string text;
  for (size_t line_start = 0; text.size() < 20'000;) {
    if (generator.one_in(2500)) {
      text += generator.any({"\u212Aiſs", "é", "本", "📧", "\xFF"});
    } else if (generator.one_in(3)) {
      text += generator.any({"kiss", "Kiss", "0x1f", "12", "1.5", "1.5e3", "7up", "_", "a_1", "eight_ch",
                             "nine_char", "(", ".", "->", "\\", "`"});
    } else {
      text += generator.any({"w", "W", "_"}) + std::to_string(generator.below(40));
    }
    text.append(generator.one_in(8) ? 0 : generator.one_in(900) ? 9000 : 1 + generator.below(16), ' ');
    if (text.size() > line_start + line_size) line_start = (text += generator.any({"\n", "\r\n"})).size();
  }
  return text;
}

// Some tokens in a row, as a phrase. Most often they are around the edge of a block, or of a window in one.
std::string phrase_from(Generator& generator, const index::Snapshot& snapshot, index::FileId file) {
  const index::Document document = snapshot.document(file);
  index::Passage whole;
  whole.load(*document.segment, document.blocks);
  const std::string_view text = whole.text();
  const size_t edge = whole.blocks()[generator.below(whole.blocks().size())].text.data() - text.data();
  const size_t at = generator.one_in(3)   ? generator.below(text.size())
                    : generator.one_in(4) ? 16 << 10
                                          : edge;
  text::Tokenizer tokens(text, text::tokens_back(text, at, generator.below(3)));
  std::string phrase;
  for (size_t count = 2 + generator.below(4); count > 0; --count) {
    const std::string token(tokens.next());
    phrase += (token.empty() || generator.one_in(20) ? "kiss"
               : generator.one_in(3)                 ? text::fold(token)
                                                     : token) +
              ' ';
  }
  return '"' + phrase + generator.any({"\"", "\"", "\"", "\" case:yes", "\"~2"});
}

TEST(Engine, FindsPhrasesThroughFiltersAndSeams) {
  size_t matched = 0;
  for (int seed = 1; seed <= seed_count(); ++seed) {
    Generator generator(seed);
    std::vector<NaiveFile> files;
    for (const size_t line_size : {0, 30, 200, 18'000})
      files.emplace_back(fmt::format("{}.txt", files.size()), text_for_phrases(generator, line_size));
    const index::Snapshot snapshot = index_of(files);
    for (int i = 0; i < 300 && !HasFailure(); ++i) {
      const std::string text = phrase_from(generator, snapshot, generator.below(files.size()));
      SCOPED_TRACE(fmt::format("seed {}: {}", seed, text));
      matched += compare(snapshot, files, parse(text)) ? 1 : 0;
    }
  }
  EXPECT_GT(matched, 200U);
}

TEST(Engine, FindsAPhraseAcrossTheWindowsOfALongLine) {
  std::vector<NaiveFile> files;
  for (size_t indent = (16 << 10) - 9; indent <= 16 << 10; ++indent)
    files.emplace_back(fmt::format("{}.txt", indent), std::string(indent, ' ') + "one two\n");
  EXPECT_TRUE(compare(index_of(files), files, parse("\"one two\"")));
}

TEST(Engine, ReadsNoBlockThatHoldsAPhrasesWordsApart) {
  const index::Snapshot snapshot = index_of({NaiveFile("a.txt", copies_of("one two, three\n", 2000))});
  const auto blocks_for = [&](std::string_view text) {
    return Search(snapshot, parse(text), snapshot.findable_files()).shown()[0].clause->candidates().count();
  };
  EXPECT_EQ(blocks_for("\"two, three\""), 5);
  EXPECT_EQ(blocks_for("\"one three\""), 0);
  EXPECT_EQ(blocks_for("\"two one\""), 0);
}

TEST(Engine, LetsSlopPassOverAWordInAnotherRegion) {
  const std::vector files{NaiveFile("a.c", "open(\"file\", file);\n")};
  const index::Snapshot snapshot = index_of(files);
  for (const char* text : {"refs:\"open file\"~3", "\"open file\"~3 in:code"})
    EXPECT_TRUE(compare(snapshot, files, parse(text))) << text;
}

TEST(Engine, FindsPhrasesInALongRunOfTheirWords) {
  Generator generator(1);
  std::string text;
  for (int i = 0; i < 20'000; ++i) text += generator.any({"a\n", "b\n"});
  const std::vector files{NaiveFile("a.txt", text)};
  const index::Snapshot snapshot = index_of(files);
  for (const char* phrase : {"a a b", "a b a", "a b b", "b a a", "b a b", "b b a", "a a a", "b b b"})
    EXPECT_TRUE(compare(snapshot, files, parse(fmt::format("\"{}\"", phrase)))) << phrase;

  const Search search(snapshot, parse("\"a b a b\"~9"), snapshot.findable_files());
  index::Passage whole;
  whole.load(*snapshot.document(0).segment, snapshot.document(0).blocks);
  std::vector<Range> ranges;
  search.shown()[0].clause->find(whole, Wanted::All, ranges);
  EXPECT_GT(ranges.size(), 15'000);
  EXPECT_LE(ranges.size(), 20'000);
}

TEST(Engine, TellsTheInnermostFunctionOfEachLine) {
  std::vector files{NaiveFile("a.c", "x outer\nx inner\nx\nx\nx\nx other\n")};
  files[0].definitions = {{.name = "outer", .kind = "function", .line = 1, .last_line = 4},
                          {.name = "inner", .kind = "function", .line = 2, .last_line = 3},
                          {.name = "other", .kind = "macro", .line = 6, .last_line = 6}};
  const index::Snapshot snapshot = index_of(files);
  const Search search(snapshot, parse("x OR other"), snapshot.findable_files());
  std::string told;
  LineReader(search, {.definitions = true}).read(0, [&](const Line& line) {
    told += fmt::format("{}/{} ", line.scope != nullptr ? line.scope->name : "",
                        line.definition != nullptr ? line.definition->name : "");
    return true;
  });
  EXPECT_EQ(told, "outer/ inner/ inner/ outer/ / /other ");
}

TEST(Engine, TakesLinearTimeOverManyDefinitions) {
  constexpr uint32_t kCount = 60'000;
  std::vector<std::string> names(kCount);
  std::string lines, minified;
  for (uint32_t i = 0; i < kCount; ++i) {
    names[i] = fmt::format("name{}", i);
    lines += names[i] + '\n';
    minified += names[i] + ' ';
  }
  std::vector files{NaiveFile("lines.c", lines), NaiveFile("minified.c", minified)};
  for (uint32_t i = 0; i < kCount; ++i) {
    files[0].definitions.push_back({.name = names[i], .kind = "macro", .line = i + 1, .last_line = i + 1});
    files[1].definitions.push_back({.name = names[i], .kind = "variable", .line = 1});
  }
  const index::Snapshot snapshot = index_of(files);
  const auto time_for = [&](std::string_view text, index::FileId file, size_t expected_lines) {
    const Search search(snapshot, parse(text), snapshot.findable_files());
    size_t count = 0;
    const double time = testing::cpu_time_of([&] {
      LineReader(search, {.definitions = true}).read(file, [&](const Line&) { return ++count > 0; });
    });
    EXPECT_EQ(count, expected_lines) << text;
    return time;
  };
  const double limit = 0.1 + 20 * time_for("defs:name*", 0, kCount);
  EXPECT_LT(time_for(R"(re:/name\d+\n/)", 0, kCount), limit);
  EXPECT_LT(time_for("defs:name*", 1, 1), limit);
}

TEST(Engine, ShowsContextAcrossBlocks) {
  std::string text;
  for (int line = 1; line <= 40; ++line)
    text += fmt::format("{} {}{}\n", line, line % 13 == 1 ? "hit" : "", std::string(3000, ' '));
  const std::vector files{NaiveFile("a.txt", text)};
  const index::Snapshot snapshot = index_of(files);
  const Search search(snapshot, parse("hit"), snapshot.findable_files());
  std::string shown;
  LineReader(search, {.before = 4, .after = 2}).read(0, [&](const Line& line) {
    EXPECT_TRUE(line.text.starts_with(std::to_string(line.number) + ' '));
    shown += fmt::format("{}{}", line.number, line.is_context ? ' ' : ':');
    return true;
  });
  EXPECT_EQ(shown, "1:2 3 10 11 12 13 14:15 16 23 24 25 26 27:28 29 36 37 38 39 40:");
}

TEST(Engine, NeverFindsAHiddenFile) {
  const std::vector files{NaiveFile("a.c", "shared"), NaiveFile("b.c", "shared"), NaiveFile("c.c", "secret")};
  index::Snapshot snapshot = index_of(files);
  snapshot.restrict_to(snapshot.under("a.c"));
  for (const char* text : {"shared OR secret", "s*", "-nothing", "path:c", "re:/s/", "*"}) {
    EXPECT_EQ(Search(snapshot, parse(text), snapshot.findable_files()).files().members(),
              std::vector<uint32_t>{0})
        << text;
  }
}

TEST(Engine, StopsWhenAsked) {
  const index::Snapshot snapshot = index_of({NaiveFile("a.c", "a b")});
  std::stop_source stop;
  Search search(snapshot, parse("\"a b\""), snapshot.findable_files(), stop.get_token());
  stop.request_stop();
  EXPECT_THROW(search.files(), Cancelled);
}

}  // namespace
}  // namespace lode::query
