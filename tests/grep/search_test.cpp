#include "grep/search.h"

#include <gtest/gtest.h>

#include <filesystem>

#include "grep/printer.h"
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

}  // namespace lode::grep
