#include "source/git.h"

#include <gmock/gmock.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <filesystem>
#include <thread>

#include "source/git_url.h"
#include "source/mirror.h"
#include "support/repository.h"

namespace lode::source {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

class Git : public ::testing::Test, public testing::Repository {
 protected:
  Git() {
    init();
    write("a/b", "text");
    write("a.c", std::string(3 << 20, 'x'));
    write("empty", "");
    first_ = commit("first");
  }

  std::string first_;
  const source::Repository repository_ = source::Repository(path(".git"));
};

TEST_F(Git, ListsRefsByGlob) {
  git({"branch", "release/1"});
  git({"tag", "-am", "note", "v1"});
  git({"tag", "-am", "note", "v2", "v1"});
  git({"tag", "v3", "HEAD^{tree}"});
  EXPECT_THAT(repository_.refs({"v*", "release/*"}),
              ElementsAre(Ref{"release/1", first_}, Ref{"v1", first_, true}, Ref{"v2", first_, true}));
  EXPECT_EQ(repository_.refs().size(), 4);
  EXPECT_EQ(repository_.head(), (Ref{"main", first_}));
}

TEST_F(Git, NamesHead) {
  const std::string id = git({"rev-parse", "HEAD"});
  git({"update-ref", "refs/tags/HEAD", id});
  EXPECT_EQ(repository_.head(), (Ref{"main", id}));
  git({"checkout", "--detach", id});
  EXPECT_EQ(repository_.head(), (Ref{"HEAD", id}));
  git({"update-ref", "-d", "refs/tags/HEAD"});
  git({"symbolic-ref", "HEAD", "refs/heads/unborn"});
  EXPECT_EQ(repository_.head(), std::nullopt);
  EXPECT_EQ(repository_.default_ref(), (Ref{"main", id}));
}

TEST_F(Git, ReadsTreesAndBlobs) {
  const std::vector<TreeEntry> files = repository_.files(first_);
  ASSERT_EQ(files.size(), 3);
  EXPECT_EQ(files[1].path, "a/b");
  EXPECT_EQ(files[0].size, 3 << 20);
  EXPECT_EQ(repository_.find(first_, "a")->kind, TreeEntry::Kind::Folder);
  EXPECT_THROW(repository_.files("--help"), Error);

  BlobReader blobs(repository_);
  EXPECT_THROW(blobs.read(std::string(40, 'f')), Error);
  for (const TreeEntry& unread : files) {
    blobs.open(unread.id);
    for (const TreeEntry& file : files) EXPECT_TRUE(blobs.read(file.id) == read_file(path(file.path)));
  }
}

TEST_F(Git, ReadsBlobsOfMoreSubmodulesThanOneVariableHolds) {
  std::map<std::string, std::string> texts;
  for (int number = 0; number < 600; ++number) {
    const std::string module = ".git/modules/" + std::string(240, 'm') + std::to_string(number);
    write(module + "/HEAD", "ref: refs/heads/main\n");
    for (const char* name : {"/objects", "/refs"}) std::filesystem::create_directory(path(module + name));
    if (number % 40 != 0) continue;
    const std::string id = source::Repository(path(module)).run({"hash-object", "-w", "--stdin"}, {module});
    texts[id.substr(0, id.size() - 1)] = module;
  }
  BlobReader blobs(repository_);
  EXPECT_THROW(blobs.read(std::string(40, 'f')), Error);
  for (const auto& [id, text] : texts) EXPECT_EQ(blobs.read(id), text);
}

TEST_F(Git, MirrorsAndFetches) {
  git({"tag", "old"});
  const std::string copy = home() + "/mirrors/copy";
  EXPECT_EQ(mirror(root(), copy).refs(), repository_.refs());
  git({"tag", "-d", "old"});
  git({"commit", "--amend", "-m", "rewritten"});
  git({"checkout", "-b", "next"});
  write("../home/mirrors/copy/refs/heads/main.lock", "");
  const source::Repository mirrored = mirror("file://" + root(), copy);
  EXPECT_EQ(mirrored.refs(), repository_.refs());
  EXPECT_EQ(mirrored.head(), repository_.head());
}

// The repository is its own submodule, by way of a link that can be taken away.
class Submodules : public Git {
 protected:
  Submodules() { std::filesystem::create_symlink(root(), library_); }

  std::string pin(const std::string& id) {
    write(".gitmodules", "[submodule \"lib\"]\npath = lib\nurl = " + library_ + '\n');
    git({"add", ".gitmodules"});
    git({"update-index", "--add", "--cacheinfo", "160000," + id + ",lib"});
    git({"commit", "-m", "pin"});
    return git({"rev-parse", "HEAD"});
  }

  // What went wrong, or "".
  std::string fetch(const std::vector<std::string>& places) const {
    try {
      mirror(root(), copy_.git_dir(), {.submodule_places = places});
      return "";
    } catch (const Error& error) {
      return error.what();
    }
  }

  bool has_library() const { return copy_.find_file(copy_.head().value().commit, "lib/a/b").has_value(); }

  const std::string library_ = home() + "/library";
  const source::Repository copy_ = source::Repository(home() + "/copy");
};

TEST_F(Submodules, HoldBackAParentThatWouldLoseThem) {
  const std::string old = pin(first_);
  git({"branch", "topic"});
  EXPECT_EQ(fetch({library_}), "");
  git({"branch", "--move", "topic", "topic/one"});
  const std::string next = pin(pin(old));
  std::filesystem::remove(library_);
  EXPECT_THAT(fetch({library_}), HasSubstr("held back until its submodule lib can be fetched"));
  EXPECT_EQ(copy_.head(), (Ref{"main", old}));
  EXPECT_TRUE(has_library());

  std::filesystem::create_symlink(root(), library_);
  EXPECT_EQ(fetch({library_}), "");
  EXPECT_EQ(copy_.head(), (Ref{"main", next}));
  EXPECT_EQ(copy_.refs(), repository_.refs());
  EXPECT_TRUE(has_library());
}

TEST_F(Submodules, HoldNothingBackIfNeverFetched) {
  std::filesystem::remove(library_);
  for (int round = 0; round < 2; ++round) {
    const std::string next = pin(git({"rev-parse", "HEAD"}));
    EXPECT_THAT(fetch({library_}), HasSubstr("a submodule is left out"));
    EXPECT_EQ(copy_.head(), (Ref{"main", next}));
  }
}

TEST_F(Submodules, GoWhenForbiddenThoughTheRemoteIsDown) {
  pin(first_);
  EXPECT_EQ(fetch({library_}), "");
  std::filesystem::remove_all(path(".git"));
  EXPECT_THAT(fetch({library_}), HasSubstr("cannot fetch"));
  EXPECT_TRUE(has_library());
  EXPECT_THAT(fetch({library_ + "2"}), HasSubstr("cannot fetch"));
  EXPECT_FALSE(has_library());
}

TEST_F(Git, SendsCredentialsButNeverShowsThem) {
  // A server on loopback that refuses everyone.
  const Descriptor listener(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  ASSERT_EQ(bind(listener.get(), reinterpret_cast<sockaddr*>(&address), size), 0);
  getsockname(listener.get(), reinterpret_cast<sockaddr*>(&address), &size);
  listen(listener.get(), 4);
  std::string requests, message;
  std::jthread server([&] {
    while (const Descriptor client{accept4(listener.get(), nullptr, nullptr, SOCK_CLOEXEC)}) {
      char bytes[4096];
      requests.append(bytes, std::max<ssize_t>(0, recv(client.get(), bytes, sizeof bytes, 0)));
      const std::string_view reply =
          "HTTP/1.1 401 No\r\nWWW-Authenticate: Basic\r\nConnection: close\r\n\r\n";
      send(client.get(), reply.data(), reply.size(), MSG_NOSIGNAL);
    }
  });
  const std::string place = "127.0.0.1:" + std::to_string(ntohs(address.sin_port)) + "/x.git";
  setenv("no_proxy", "127.0.0.1", 1);
  try {
    mirror("http://ann:se%2Fcret@" + place, home() + "/copy");
  } catch (const Error& error) {
    message = error.what();
  }
  shutdown(listener.get(), SHUT_RDWR);
  server.join();
  EXPECT_THAT(requests, HasSubstr("Basic YW5uOnNlL2NyZXQ="));
  EXPECT_THAT(message, HasSubstr("cannot fetch http://" + place));
  EXPECT_THAT(message, Not(HasSubstr("cret")));
}

TEST(PublicUrl, HasNoSecrets) {
  EXPECT_EQ(public_url("https://token@example.com/a.git?key=1"), "https://example.com/a.git");
  EXPECT_EQ(public_url("https://ann:p@s/s@example.com/a.git"), "https://example.com/a.git");
  EXPECT_EQ(public_url("git@example.com:a.git"), "git@example.com:a.git");
}

TEST(SubmoduleUrl, IsWithinThePlacesAllowed) {
  const auto from_https = [](std::string_view url) {
    return submodule_url(url, "https://ann:pw@a.example/team/app.git",
                         {"https://a.example/team", "https://bob:x@b.example/", "https://c.example/one.git"});
  };
  EXPECT_EQ(from_https("../lib.git"), "https://ann:pw@a.example/team/lib.git");
  EXPECT_EQ(from_https("./lib/"), "https://ann:pw@a.example/team/app.git/lib");
  EXPECT_EQ(from_https("https://eve@b.example/lib"), "https://bob:x@b.example/lib");
  EXPECT_EQ(from_https("https://c.example/one.git"), "https://c.example/one.git");
  for (const char* url :
       {"", "../../hr/pay.git", "../../teams/x", "../x/../../hr", "../%2e%2e/hr", "../../../../../../x",
        "/etc", "http://a.example/team/x", "https://b.example.org/x", "https://c.example/one.git2"})
    EXPECT_EQ(from_https(url), std::nullopt) << url;

  EXPECT_EQ(submodule_url("../b.git", "git@host:a.git", {"git@host:"}), "git@host:b.git");
  EXPECT_EQ(submodule_url("git@host:/etc", "git@host:a.git", {"git@host:"}), std::nullopt);
  EXPECT_EQ(submodule_url("../b", "/srv/a", {"/srv"}), "/srv/b");
  EXPECT_EQ(submodule_url("../b", "/srv/a", {}), std::nullopt);
}

}  // namespace
}  // namespace lode::source
