// No pattern is expanded to a list of the words that it matches.

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <malloc.h>

#include <fstream>

#include "base/file.h"
#include "query/search.h"
#include "workspace/tree.h"

namespace lode::workspace {
namespace {

// How far the process's memory rises while `work` runs, in KiB.
int64_t peak_growth(const std::function<void()>& work) {
  const auto peak = [] {
    const std::string status = read_file("/proc/self/status");
    return std::stoll(status.substr(status.find("VmHWM:") + 6));
  };
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << "5";  // resets the peak
  const int64_t before = peak();
  work();
  return peak() - before;
}

TEST(Expansion, MemoryDoesNotGrowWithTheWordsThatMatch) {
  // A sanitizer has a heap of its own, which holds on to what is freed.
  if (mallinfo2().arena == 0) GTEST_SKIP();
  constexpr int kFiles = 100, kWordsInFile = 10'000;
  Tree tree;
  for (int file = 0; file < kFiles; ++file) {
    std::string text;
    for (int i = 0; i < kWordsInFile; ++i) text += fmt::format("word{:02}{:04}.next\n", file, i);
    tree.write(fmt::format("{}.txt", file), text);
  }
  tree.open()->read({}, [&](const index::Snapshot& snapshot) {
    for (const index::Part* part : snapshot.parts()) part->verify();
    for (const char* text : {"word*", "*rd*", "/w.+/", "[word TO x]", "refs:w*", "word*.next",
                             "word000000~2 OR next", "defs:word* OR next", "re:/word\\d+.next/"}) {
      const auto search = [&] {
        EXPECT_EQ(query::Search(snapshot, query::parse(text), snapshot.findable_files()).files().count(),
                  kFiles)
            << text;
      };
      search();  // which maps what it reads
      // The million words would take over 30 MB as strings, and 16 as views.
      EXPECT_LT(peak_growth(search), 8 << 10) << text;
    }
  });
}

}  // namespace
}  // namespace lode::workspace
