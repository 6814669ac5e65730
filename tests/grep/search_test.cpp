#include "grep/search.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>

#include "grep/printer.h"
#include "grep/searcher.h"
#include "support/cpu_time.h"
#include "support/scratch.h"
#include "workspace/locator.h"

namespace lode::grep {

TEST(SnapshotSearch, ReadsOnlyTheFilesGivenAndCanBeStopped) {
  const testing::Scratch scratch;
  for (const char* name : {"open/a.c", "open/b.h", "open/c.c", "secret/d.c"})
    scratch.write(name, "hay\nneedle\n");
  scratch.write("../config.toml", "");
  workspace::Locator locator(scratch.home(), scratch.path("../config.toml"), [](std::string_view) {});
  index::Snapshot snapshot;
  locator.rooted_at(scratch.root())->read({}, [&](const index::Snapshot& current) { snapshot = current; });
  std::filesystem::remove_all(scratch.path("open"));

  const regex::Regex regex("ne+dle", {});
  Request request{.regex = &regex};
  request.filter.add_glob("*.c");
  const auto printer = make_line_printer(regex, {}, {.line_numbers = true});
  std::string out;
  const Totals totals = search(snapshot, snapshot.under("open"), request, *printer,
                               [&](std::string_view bytes) { out += bytes; });
  EXPECT_EQ(out, "open/a.c:2:needle\nopen/c.c:2:needle\n");
  EXPECT_EQ(totals.matched_files, 2);
  EXPECT_THROW(
      search(snapshot, snapshot.entries(), request, *printer, [](std::string_view) { throw Cancelled(); }),
      Cancelled);
}

TEST(Searcher, HoldsMuchContextInLinearTime) {
  constexpr size_t kLines = 100'000;
  const regex::Regex regex("needle", {});
  const auto time_for = [&](uint64_t before) {
    const auto printer = make_line_printer(regex, {.with_path = false}, {.line_numbers = true});
    std::string out;
    Searcher searcher(regex, {.before = before}, *printer, out);
    const double time = testing::cpu_time_of([&] {
      searcher.begin("a");
      for (size_t i = 0; i <= kLines; ++i) searcher.feed({i < kLines ? "hay\n" : "needle\n", i + 1, 4 * i});
    });
    EXPECT_EQ(std::ranges::count(out, '\n'), before + 1);
    EXPECT_TRUE(out.starts_with(std::to_string(kLines - before + 1) + "-hay\n"));
    return time;
  };
  EXPECT_LT(time_for(20'000), 0.1 + 20 * time_for(3));
}

}  // namespace lode::grep
