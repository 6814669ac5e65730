#include "source/listings.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <random>
#include <thread>

#include "support/scratch.h"

namespace lode::source {
namespace {

class SavedListings : public ::testing::Test, public testing::Scratch {
 protected:
  SavedListings() {
    for (int i = 0; i < 400; ++i) write(name(i), "x\n");
    settle();
  }

  static std::string name(size_t i) {
    return "d" + std::to_string(i % 8) + "/a_file_with_a_long_name_" + std::to_string(i);
  }
  static void settle() { std::this_thread::sleep_for(std::chrono::milliseconds(25)); }

  std::vector<std::string> walked(Listings* listings) {
    std::vector<std::string> lines;
    const auto add = [&](const Entry& entry) {
      lines.push_back(entry.path + static_cast<char>('0' + static_cast<int>(entry.kind)));
    };
    walk(root(), {""}, {}, add, listings);
    return lines;
  }

  std::string saved() {
    Listings listings("");
    walked(&listings);
    EXPECT_TRUE(listings.is_worth_saving());
    return listings.save();
  }
};

}  // namespace

TEST_F(SavedListings, SpareReadingFoldersThatHaveNotChanged) {
  Listings listings(saved());
  EXPECT_EQ(walked(&listings), walked(nullptr));
  EXPECT_FALSE(listings.is_worth_saving());
}

TEST_F(SavedListings, AreDroppedIfDamaged) {
  std::string bytes = saved();
  bytes[bytes.find("long_name")] = 'L';
  for (const std::string& damaged : {bytes, saved().substr(0, 5000), std::string("x")}) {
    Listings listings(damaged);
    EXPECT_EQ(walked(&listings), walked(nullptr));
    EXPECT_TRUE(listings.is_worth_saving());
  }
}

TEST_F(SavedListings, NeverHideAChange) {
  namespace fs = std::filesystem;
  std::mt19937 random(1);
  std::string bytes = saved();
  for (int step = 0; step < 150; ++step) {
    const fs::path file = path(name(random() % 500));
    const fs::path parent = file.parent_path();
    const auto modified = fs::last_write_time(parent);
    std::error_code missing;
    switch (random() % 5) {
      case 0:
        fs::remove_all(file);
        break;
      case 1:
        fs::rename(file, path(name(random() % 500)), missing);
        break;
      case 2:
        fs::remove_all(file);
        write(fs::relative(file / "inner", root()).native(), "x\n");
        break;
      case 3:
        write(fs::relative(parent / ".ignore", root()).native(), "*" + std::to_string(random() % 10) + "\n");
        break;
      default:
        fs::rename(parent, path("aside"));
        fs::rename(path(parent.filename() == "d0" ? "aside" : "d0"), parent);
        fs::rename(path("aside"), path("d0"), missing);
    }
    fs::last_write_time(parent, modified);
    if (step % 10 == 0) settle();

    Listings listings(bytes);
    ASSERT_EQ(walked(&listings), walked(nullptr)) << "at step " << step;
    bytes = listings.save();
  }
}

}  // namespace lode::source
