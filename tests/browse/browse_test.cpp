#include <fmt/core.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <random>

#include "browse/boxes.h"
#include "browse/completion.h"
#include "browse/corrections.h"
#include "browse/files.h"
#include "browse/finder.h"
#include "browse/names.h"
#include "browse/tree.h"
#include "support/scratch.h"
#include "workspace/locator.h"

namespace lode::browse {
namespace {

using query::Field;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

class Browse : public ::testing::Test {
 protected:
  // Calls `use` with a view of the tree that hides the folder `hidden`.
  void read(const std::function<void(const View&)>& use) {
    if (!tree_)
      tree_.emplace(workspace::Locator(files_.home(), "/dev/null", [](auto) {}).rooted_at(files_.root()));
    tree_->read(Tree::Patience::Endless, {}, [&](const View& whole) {
      whole.require_definitions();
      index::Snapshot snapshot = whole.snapshot;
      snapshot.restrict_to(snapshot.entries() - snapshot.under("hidden"));
      use({snapshot, whole.workspace, {}, true});
    });
  }

  testing::Scratch files_;
  std::optional<Tree> tree_;
};

TEST_F(Browse, CompletesByField) {
  files_.write("a.c", "int parse_file(int parts) { return parts; } // parrot\n");
  files_.write("part/b.py", "Parse_File = parts\n");
  files_.write("hidden/parcel.c", "int parcel;\n");
  read([](const View& view) {
    EXPECT_THAT(complete(view, Field::Full, "PAR"), ElementsAre("parts", "parrot", "Parse_File"));
    EXPECT_THAT(complete(view, Field::Refs, "par"), ElementsAre("parts", "Parse_File", "parse_file"));
    EXPECT_THAT(complete(view, Field::Defs, "par"), ElementsAre("Parse_File", "parse_file"));
    EXPECT_THAT(complete(view, Field::Path, "par"), ElementsAre("part"));
    EXPECT_THAT(complete(view, Field::Type, "pyt"), ElementsAre("python"));
  });
  files_.write("a.c", "parsley\n");
  read([](const View& view) {
    EXPECT_THAT(complete(view, Field::Full, "par"), ElementsAre("parts", "parsley", "Parse_File"));
  });
}

TEST_F(Browse, CompletesPathsByTheirFilesAfterAnUpdate) {
  for (int i = 0; i < 100; ++i) files_.write(fmt::format("other/{}", i), "x\n");
  for (const char* path :
       {"a/Lib/1", "b/Lib/2", "list/1", "list/2", "list/3", "link", "hidden/lisp", "z/lime"})
    files_.write(path, "x\n");
  files_.wait_until_settled();
  read([](const View& view) {
    EXPECT_THAT(complete(view, Field::Path, "lI"), ElementsAre("list", "Lib", "lime", "link"));
  });
  for (const char* path : {"a/Lib/0", "a/Lib/1", "list/25", "list/3", "b/Lib/3", "c/Lib/1", "lid"})
    files_.write(path, "y\n");
  std::filesystem::remove(files_.path("link"));
  read([](const View& view) {
    EXPECT_THAT(complete(view, Field::Path, "lI"), ElementsAre("Lib", "list", "lid", "lime"));
  });
}

TEST_F(Browse, CompletesWithinSomeFilesOfAnySize) {
  files_.write("a.c", "static int stack; // stop, stop\nint f() { return stream(stack); }\n");
  files_.write("b.c", "int stranger;\n");
  files_.write("big.txt", std::string(3 << 20, '\n'));
  read([](const View& view) {
    using ::testing::UnorderedElementsAre;
    for (const std::vector<std::string>& paths : {std::vector<std::string>{"a.c"}, {"a.c", "big.txt"}}) {
      const auto words = [&](Field field) {
        return complete_within(view, view.snapshot.under(paths), field, "ST", 9);
      };
      EXPECT_THAT(words(Field::Full), UnorderedElementsAre("stack", "stop", "static", "stream"));
      EXPECT_THAT(words(Field::Refs), UnorderedElementsAre("stack", "stream"));
      EXPECT_THAT(words(Field::Defs), ElementsAre("stack"));
    }
  });
}

TEST_F(Browse, CompletionLooksPastManyHiddenWords) {
  std::string many;
  for (int i = 0; i < 30'000; ++i) many += fmt::format("w{}\n", i);
  files_.write("hidden/a.txt", many + many);
  files_.write("b.txt", "wanted_word\n");
  read([](const View& view) { EXPECT_THAT(complete(view, Field::Full, "w"), ElementsAre("wanted_word")); });
}

TEST(WordAtCaret, TakesItsFieldFromTheText) {
  const WordAtCaret word = word_at("a -defs:Foo::bar_x b", 16);
  EXPECT_EQ(std::tuple(word.field, word.begin, word.end, word.prefix),
            std::tuple(Field::Defs, 13, 18, "bar"));
  EXPECT_EQ(word_at("path:src/a-b.c", SIZE_MAX).prefix, "a-b.c");
  EXPECT_EQ(word_at("a ", 2, Field::Refs).field, Field::Refs);
}

TEST_F(Browse, CorrectsWordsThatNoVisibleFileHolds) {
  files_.write("a.c", "int mutex_lock, kfree;\n");
  files_.write("hidden/b.c", "int secret_word;\n");
  read([](const View& view) {
    const auto correct = [&](std::string_view text) {
      const std::vector<Correction> corrections = did_you_mean(view, query::parse(text));
      return corrections.empty() ? "" : corrections[0].typed + '>' + corrections[0].words[0];
    };
    EXPECT_EQ(correct("kfree mutex_lcok"), "mutex_lcok>mutex_lock");
    EXPECT_EQ(correct("mutx_lok"), "mutx_lok>mutex_lock");
    EXPECT_EQ(correct("kfre"), "kfre>kfree");
    EXPECT_EQ(correct("defs:KFree"), "KFree>kfree");
    EXPECT_EQ(correct("KFree"), "");
    EXPECT_EQ(correct("secret_wrod"), "");
  });
}

TEST_F(Browse, FindsFilesByPartsOfTheirPaths) {
  for (const char* path : {"net/ipv4/tcp.c", "net/tcp_input.c", "t/c/p.c", "tools/script.c", "hidden/tcp.c"})
    files_.write(path, "x\n");
  read([](const View& view) {
    std::vector<std::string_view> paths;
    for (const FoundFile& found : find_files(view, "TCP")) paths.push_back(view.snapshot.path(found.file));
    EXPECT_THAT(paths, ElementsAre("net/ipv4/tcp.c", "net/tcp_input.c", "t/c/p.c", "tools/script.c"));
    EXPECT_THAT(find_files(view, "v4 tcp").at(0).marks, ElementsAre(6, 7, 9, 10, 11));
    EXPECT_THAT(find_files(view, "zz"), IsEmpty());
  });
}

TEST_F(Browse, FindsAFolderThatIsSpelledOutBeforeScatteredLetters) {
  for (const char* path : {"LoopDeletion/a.ll", "Unroll/loop-dep.ll"}) files_.write(path, "x\n");
  read([](const View& view) {
    EXPECT_EQ(view.snapshot.path(find_files(view, "loopdel").at(0).file), "LoopDeletion/a.ll");
  });
}

TEST_F(Browse, ListsAndCountsFolders) {
  for (const char* path : {"s/a/x.c", "s/a/b/y.c", "s/a.c", "s/a-b/z.py", "s/ignored", "hidden/x.c"})
    files_.write(path, "word\nmore\n");
  files_.write(".ignore", "ignored\n");
  read([](const View& view) {
    std::vector<std::string> seen;
    for (const Entry& entry : list(view, "/s/"))
      seen.push_back(fmt::format("{} {} {}", entry.name, entry.files, entry.lines));
    const query::Query query = query::parse("word");
    const Results results(view, query, query::Order::Path, {3, 5});
    for (const auto& [path, files] : results.folders()) seen.push_back(fmt::format("{} {}", path, files));
    for (const auto& [language, files] : results.languages())
      seen.push_back(fmt::format("{} {}", language->name, files));
    for (const index::FileId file : results.files()) seen.emplace_back(view.snapshot.path(file));
    EXPECT_THAT(seen,
                ElementsAre("a 2 4", "a-b 1 2", "a.c 1 2", "s/a 2", "s/a-b 1", "c 3", "python 1", "s/a/x.c"));
    EXPECT_THROW(list(view, "hidden"), NotFound);
    EXPECT_THROW(list(view, "s/a.c"), NotFound);
    EXPECT_THROW(view.file("s/ignored"), NotFound);
  });
}

TEST_F(Browse, FollowsLinksOnlyWithinTheView) {
  files_.write("make/tools/x.c", "x\n");
  files_.write("hidden/y.c", "y\n");
  const std::pair<std::string, std::string> links[] = {
      {"tools", "make/tools"}, {"make/up", "../tools"}, {"whole", files_.path("make")},
      {"out", ".."},           {"loop", "loop"},        {"shy", "hidden"}};
  for (const auto& [path, target] : links) std::filesystem::create_symlink(target, files_.path(path));
  read([](const View& view) {
    EXPECT_EQ(follow_links(view, "make/up/x.c"), "make/tools/x.c");
    EXPECT_EQ(follow_links(view, "whole/tools"), "make/tools");
    for (const char* path : {"out", "loop", "shy", "../make"})
      EXPECT_EQ(follow_links(view, path), std::nullopt) << path;
  });
}

TEST_F(Browse, DescribesAName) {
  files_.write("a.h", "int twice(int n);\n");
  files_.write("b.c", "// twice\nint twice(int n) {\n  return 2 * n;\n}\n");
  files_.write("c.c", "int four = twice(2);\n");
  files_.write("hidden/d.c", "int twice(void) {}\n");
  read([](const View& view) {
    const NameCard card = describe_name(view, "twice", "c.c");
    EXPECT_EQ(card.referring_files, 3);
    const Symbol& first = card.definitions.at(0);
    EXPECT_EQ(std::tuple(view.snapshot.path(first.file), first.line, first.last_line, first.signature,
                         first.column),
              std::tuple("b.c", 2, 4, "(int n)", 4));
    EXPECT_EQ(outline(view, first.file).at(0).text, "int twice(int n) {");
    EXPECT_EQ(describe_name(view, "\"\\").referring_files, 0);
  });
}

TEST_F(Browse, RangesAndPagesAgreeWithTheText) {
  std::mt19937 random(1);
  std::vector<std::string> lines(5000);
  std::string text;
  std::vector<size_t> matching;  // as indexes, through both copies of the file
  for (std::string& line : lines) text += (line = std::to_string(random())) + "\r\n";
  for (size_t i = 0; i < 2 * lines.size(); ++i) {
    if (lines[i % lines.size()].ends_with("77")) matching.push_back(i % lines.size());
  }
  files_.write("a.txt", text);
  files_.write("b.txt", text);
  read([&](const View& view) {
    for (int round = 0; round < 30; ++round) {
      const size_t first = 1 + random() % 5100, last = first + random() % 2000;
      size_t next = first;
      each_line(view, view.file("a.txt"), first, last, [&](uint32_t number, std::string_view line) {
        EXPECT_EQ(std::pair(size_t{number}, std::string(line)), std::pair(next, lines.at(next - 1)));
        ++next;
        return true;
      });
      EXPECT_EQ(next, std::max(first, std::min(last, lines.size()) + 1));

      const Paging paging{random() % matching.size(), random() % 70};
      const auto hits = grep_hits(view, {.pattern = "77$", .surround = {2, 2}}, paging);
      EXPECT_EQ(hits.total, matching.size());
      next = paging.start;
      for (const GrepLine& line : hits.page) {
        EXPECT_EQ(line.text, lines[line.is_context ? line.line - 1 : matching.at(next++)]);
      }
      EXPECT_EQ(next, std::min(paging.end(), matching.size()));
    }
  });
}

TEST_F(Browse, AStoppedSearchThrows) {
  files_.write("a.txt", "word\n");
  read([](View view) {
    const std::stop_source source;
    view.stop = source.get_token();
    source.request_stop();
    EXPECT_THROW(grep_hits(view, {.pattern = "w.*d"}, {}), Cancelled);
    EXPECT_THROW(complete(view, Field::Full, "w"), Cancelled);
  });
}

TEST(Boxes, JoinInOpenGroksOrder) {
  EXPECT_EQ(
      to_string(*parse_boxes({{"type", "c"}, {"symbol", "r"}, {"q", "y"}, {"def", "X"}, {"path", "-test"}})),
      "+defs:X +full:y -path:test +refs:r +type:c");
  EXPECT_FALSE(parse_boxes({{"full", " \t"}, {"project", "p"}}));
}

}  // namespace
}  // namespace lode::browse
