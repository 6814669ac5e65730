#include "source/packed.h"

#include <fcntl.h>
#include <gmock/gmock.h>

#include "base/error.h"
#include "support/scratch.h"

namespace lode::source {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

class Packed : public ::testing::Test, public testing::Scratch {
 protected:
  void shell(const std::string& command) { ASSERT_EQ(run({"sh", "-c", command}).status, 0) << command; }

  // "format inner-path: text"
  std::string unpacked(const std::string& name) {
    const Descriptor file = open_file(path(name), O_RDONLY);
    TextReader reader;
    reader.open(file.get(), name);
    if (!is_packed(reader.peek())) return "plain";
    const Unpacked inner = unpack(file.get(), name);
    EXPECT_EQ(inner.is_archive, inner.inner_path.empty());
    reader.open(inner.bytes, name);
    return std::string(inner.format) + ' ' + inner.inner_path + ": " + std::string(reader.next());
  }
};

TEST_F(Packed, GivesWhatIsCompressed) {
  write("a.c", "int x;\n");
  shell(
      "gzip -k a.c && bzip2 -k a.c && xz -k a.c && zstd a.c && cat a.c.gz a.c.gz >twice && cp a.c plain.gz");
  EXPECT_EQ(unpacked("a.c.gz"), "gzip a.c: int x;\n");
  EXPECT_EQ(unpacked("a.c.bz2"), "bzip2 a.c: int x;\n");
  EXPECT_EQ(unpacked("a.c.xz"), "xz a.c: int x;\n");
  EXPECT_EQ(unpacked("a.c.zst"), "zstd a.c: int x;\n");
  EXPECT_EQ(unpacked("twice"), "gzip twice: int x;\nint x;\n");
  EXPECT_EQ(unpacked("plain.gz"), "plain");
}

TEST_F(Packed, DecodesWhatIsCompressed) {
  write("wide", std::string("\xFF\xFEx\0", 4));
  shell("gzip wide && gzip </dev/null >empty.GZ");
  EXPECT_EQ(unpacked("wide.gz"), "gzip wide: x");
  EXPECT_EQ(unpacked("empty.GZ"), "gzip empty: ");
}

TEST_F(Packed, UnpacksOneLayerOnly) {
  shell("echo x | gzip >inner && gzip -k inner");
  EXPECT_EQ(unpacked("inner.gz"), "gzip inner: " + read_file(path("inner")));
}

TEST_F(Packed, ListsMembers) {
  write("d/é.c", std::string(200'000, 'x'));
  write("z", "secret");
  environment["LC_ALL"] = "C.UTF-8";
  shell("tar cf a.tar d z && tar --format=pax -czf a.tgz d z && zip -r a.jar d z");
  EXPECT_EQ(unpacked("a.tar"), "tar : d/\nd/é.c\nz\n");
  EXPECT_EQ(unpacked("a.tgz"), "tar : d/\nd/é.c\nz\n");
  EXPECT_EQ(unpacked("a.jar"), "zip : d/\nd/é.c\nz\n");
}

TEST_F(Packed, ListsMembersWhateverFailedBefore) {
  write("é", "");
  write("z", "");
  environment["LC_ALL"] = "C.UTF-8";
  shell("zip a.zip é z && LC_ALL=C sed -i 's/é/\\xC3(/g' a.zip");
  shell("printf '\\10' | dd of=a.zip bs=1 seek=7 conv=notrunc");  // says that the name is UTF-8
  const std::string names = unpacked("a.zip");
  EXPECT_THAT(names, HasSubstr("z\n"));
  errno = ENOMEM;
  EXPECT_EQ(unpacked("a.zip"), names);
}

TEST_F(Packed, NamesADamagedFile) {
  shell("seq 100000 >n && for z in gzip bzip2 xz zstd; do $z <n | head -c 9000 >$z; done");
  shell("tar cz n | head -c 90000 >tar");
  for (const std::string name : {"gzip", "bzip2", "xz", "zstd", "tar"})
    EXPECT_THAT([&] { unpacked(name); }, ThrowsMessage<Error>(HasSubstr(name + ": cannot be unpacked: ")));
}

TEST_F(Packed, RefusesToExpandPastTheLimit) {
  shell("truncate -s 70M zeros && tar c zeros | zstd -1 >big");
  EXPECT_THAT([&] { unpacked("big"); }, ThrowsMessage<Error>("big: unpacks to more than 250 times its size"));
}

}  // namespace
}  // namespace lode::source
