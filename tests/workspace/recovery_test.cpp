#include <fcntl.h>
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <filesystem>

#include "workspace/tree.h"

namespace lode::workspace {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

class Recovery : public ::testing::Test {
 protected:
  Recovery() {
    for (int i = 0; i < 40; ++i)
      tree_.write(fmt::format("{}.c", i), fmt::format("int f{0}() {{ return needle{0}; }}\n", i));
    tree_.write("secret.c", "int needle;\n");
    // Otherwise the second build may put every file again, as settled, and so make one new catalog of all.
    tree_.wait_until_settled();
    tree_.open()->build([](index::Recipe& recipe) { recipe.rules.excludes = {"secret.c"}; });
    tree_.write("0.c", "int g() { return needle; }\n");
    tree_.wait_until_settled();
    tree_.open()->build();
    expected_ = answers(*tree_.open());
  }

  static std::string answers(Workspace& workspace) {
    return hits(workspace, "needle*") + hits(workspace, "defs:*");
  }

  static void overwrite(const std::string& path, size_t at, std::string_view bytes) {
    ASSERT_EQ(pwrite(open_file(path, O_WRONLY).get(), bytes.data(), bytes.size(), static_cast<off_t>(at)),
              std::ssize(bytes));
  }

  // Does `harm` to each file of the index in turn, with the others sound.
  void expect_recovery_from(const std::function<void(const std::string& path)>& harm,
                            bool is_running = false) {
    const std::string sound = tree_.home() + "/sound";
    std::filesystem::copy(tree_.index_folder().path(), sound);
    const std::vector<std::string> files = tree_.index_files();
    ASSERT_EQ(files.size(), 8U);  // the manifest and the recipe, and two each of catalogs, segments and tags
    for (const std::string& file : files) {
      std::filesystem::remove_all(tree_.index_folder().path());
      std::filesystem::copy(sound, tree_.index_folder().path());
      const auto workspace = tree_.open();
      if (is_running) answers(*workspace);
      harm(file);
      EXPECT_EQ(answers(*workspace), expected_) << file;
      tree_.notices.clear();
      EXPECT_EQ(answers(*tree_.open()), expected_) << file;
      EXPECT_THAT(tree_.notices, ::testing::IsEmpty()) << file;
    }
  }

  Tree tree_;
  std::string expected_;
};

TEST_F(Recovery, FromACutFile) {
  expect_recovery_from([](const std::string& path) {
    std::filesystem::resize_file(path, std::filesystem::file_size(path) / 2);
  });
}

TEST_F(Recovery, FromAFileCutUnderARunningReader) {
  expect_recovery_from([](const std::string& path) { std::filesystem::resize_file(path, 0); }, true);
}

TEST_F(Recovery, FromAlteredBytes) {
  expect_recovery_from([](const std::string& path) { overwrite(path, 20, "garbage"); });
}

TEST_F(Recovery, FromAMissingFile) {
  expect_recovery_from([](const std::string& path) { std::filesystem::remove(path); });
}

TEST_F(Recovery, SaysSo) {
  for (const std::string& file : tree_.index_files()) {
    if (file.ends_with(".segment")) overwrite(file, 0, "garbage");
  }
  EXPECT_EQ(answers(*tree_.open()), expected_);
  EXPECT_THAT(tree_.notices,
              Contains(::testing::EndsWith("is damaged: the checksum at byte 0 is wrong; repairing it")));
}

TEST_F(Recovery, RebuildsAnIndexOfAnotherFormatWithItsRecipe) {
  index::Manifest manifest = tree_.index_folder().read_manifest();
  manifest.version = 0;
  tree_.index_folder().commit(manifest);
  EXPECT_EQ(answers(*tree_.open()), expected_);
  EXPECT_THAT(tree_.notices, Contains(HasSubstr("made by another version of lode; rebuilding it")));
  EXPECT_EQ(tree_.index_folder().read_manifest().version, index::kFormatVersion);
}

TEST_F(Recovery, DoesNotWaitForAWriterToRepair) {
  const Descriptor lock = tree_.index_folder().lock(index::Folder::Lock::Files, true);
  overwrite(tree_.index_folder().path() + "/manifest", 0, "garbage");
  EXPECT_EQ(answers(*tree_.open()), expected_);
}

}  // namespace
}  // namespace lode::workspace
