#include "index/part.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>

#include "index/folder.h"
#include "support/scratch.h"

namespace lode::index {
namespace {

class PartTest : public ::testing::Test {
 protected:
  PartTest() {
    for (size_t i = 0; body_.size() < 3 * 4096; ++i) body_ += std::to_string(i);
    PartWriter out = folder_.create(PartKind::Segment);
    extent_ = out.append(body_);
    id_ = out.finish("root")->id();
    name_ = std::filesystem::directory_iterator(scratch_.root())->path().filename();
    stored_ = read_file(scratch_.path(name_));
  }

  std::shared_ptr<const Part> open() const { return folder_.open(PartKind::Segment, id_); }

  // What a reader would get if the file held `bytes`.
  std::string read_as(std::string_view bytes) const {
    scratch_.write(name_, bytes);
    const auto part = open();
    return std::string(part->read(extent_)) += part->root().rest();
  }

  testing::Scratch scratch_;
  Folder folder_{scratch_.root()};
  std::string body_, name_, stored_;
  Extent extent_;
  PartId id_ = 0;
};

TEST_F(PartTest, ReadsWhatWasWritten) { EXPECT_EQ(read_as(stored_), body_ + "root"); }

TEST_F(PartTest, NoticesAnyAlteredByte) {
  for (size_t at = 0; at < stored_.size(); at += at < body_.size() - 97 ? 97 : 1) {
    std::string altered = stored_;
    altered[at] ^= 1;
    EXPECT_THROW(read_as(altered), CorruptData) << at;
  }
}

TEST_F(PartTest, NoticesAnyCut) {
  for (size_t size = 0; size < stored_.size(); size += size < body_.size() - 97 ? 97 : 1) {
    EXPECT_THROW(read_as(stored_.substr(0, size)), CorruptData) << size;
  }
}

TEST_F(PartTest, NoticesAnotherPartInItsPlace) {
  PartWriter other = folder_.create(PartKind::Catalog);
  other.append(body_);
  const PartId id = other.finish("root")->id();
  EXPECT_THROW(Part(open_file(scratch_.path(name_), 0), "", id), CorruptData);
}

TEST_F(PartTest, RefusesToReadOutsideItsBody) {
  EXPECT_THROW(open()->read({0, stored_.size()}), CorruptData);
  EXPECT_THROW(open()->read({UINT64_MAX, 2}), CorruptData);
}

TEST_F(PartTest, SurvivesACutUnderItsMapping) {
  const auto part = open();
  const std::string_view checked = part->read({4096, 100});
  ASSERT_EQ(truncate(scratch_.path(name_).c_str(), 0), 0);
  EXPECT_EQ(checked[0], '\0');
  EXPECT_THROW(part->read({8192, 100}), CorruptData);
  EXPECT_FALSE(part->is_intact());
}

TEST_F(PartTest, OutlivesItsName) {
  const auto part = open();
  folder_.remove(PartKind::Segment, id_);
  EXPECT_EQ(part->read(extent_), body_);
  EXPECT_TRUE(part->is_intact());
}

}  // namespace
}  // namespace lode::index
