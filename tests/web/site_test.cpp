#include "web/site.h"

#include <gmock/gmock.h>

#include <filesystem>
#include <future>

#include "http/url.h"
#include "support/scratch.h"
#include "workspace/locator.h"

namespace lode::web {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class SiteTest : public ::testing::Test {
 protected:
  void start(workspace::Workspace::Notify notify = [](auto) {}) {
    tree_.emplace(workspace::Locator(files_.home(), "/dev/null", std::move(notify)).rooted_at(files_.root()));
    site_.emplace(*tree_, SiteOptions{.hosts = {"Code.example"}});
  }
  void await_index() {
    while (tree_->stage() != browse::Tree::Stage::Ready)
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }

  http::Response get(const std::string& target, http::Fields headers = {}, std::string_view method = "GET") {
    if (!headers.has("host")) headers.add("host", "localhost:8080");
    http::Request request{.method = std::string(method), .target = target, .headers = std::move(headers)};
    EXPECT_TRUE(http::decode_target(request));
    http::Response response = site_->answer(request);
    if (response.file) response.body = read_all(response.file.get(), target);
    return response;
  }

  // Asks a route for `path` in each way that one may take it.
  http::Response ask(const browse::Route& route, const std::string& prefix, const std::string& path) {
    std::string target = prefix + std::string(route.path);
    if (const size_t star = target.find('*'); star != target.npos)
      target.replace(star, 1, http::encoded(path));
    const http::Fields parameters{{"path", path}, {"file", path},      {"in", path},     {"full", "word"},
                                  {"q", "word"},  {"pattern", "word"}, {"name", "word"}, {"field", "full"}};
    return get(target + '?' + http::query_string(parameters), {}, route.method);
  }

  testing::Scratch files_;
  std::optional<browse::Tree> tree_;
  std::optional<Site> site_;
};

TEST_F(SiteTest, NoRouteShowsWhatTheIndexLeavesOut) {
  files_.write("a.c", "int word; // public\n");
  for (const char* path : {"ignored.c", ".hg/store.c", "../outside.c"})
    files_.write(path, "int word; // classified\n");
  files_.write(".ignore", "ignored.c\n");
  std::filesystem::create_symlink("../outside.c", files_.path("link.c"));
  std::filesystem::create_symlink("..", files_.path("up"));
  start();
  await_index();
  size_t showing = 0;
  for (const browse::Route& route : site_->routes()) {
    for (const std::string& path :
         std::vector<std::string>{"ignored.c", ".hg/store.c", "../outside.c", "link.c", "up/outside.c",
                                  files_.path("../outside.c"), std::string("a.c\0", 4), ""}) {
      const http::Response response = ask(route, "", path);
      EXPECT_LT(response.status, 500) << route.path << ' ' << path;
      EXPECT_THAT(response.body, Not(HasSubstr("classified"))) << route.path << ' ' << path;
    }
    const http::Response response = ask(route, "", "a.c");
    showing += response.body.find("public") != std::string::npos ? 1 : 0;
    EXPECT_EQ(ask(route, "/source", "a.c").status, response.status) << route.path;
    EXPECT_EQ(response.headers["X-Content-Type-Options"], "nosniff") << route.path;
    EXPECT_TRUE(response.headers.has("Content-Security-Policy")) << route.path;
    EXPECT_FALSE(response.headers.has("Access-Control-Allow-Origin")) << route.path;
  }
  EXPECT_GE(showing, 6);
}

// So no handler has a way to the tree but Site::with_view().
TEST_F(SiteTest, EveryRouteAnswersWithoutTheTreeWhileItIsIndexed) {
  files_.write("a.c", "int word; // classified\n");
  std::promise<void> gate;
  start([opened = gate.get_future().share()](auto) { opened.wait(); });
  {
    std::vector<std::jthread> clients;
    for (const browse::Route& route : site_->routes()) {
      clients.emplace_back([&] {
        const http::Response response = ask(route, "", "a.c");
        EXPECT_EQ(response.status == 503, route.index == browse::Route::Index::Needed) << route.path;
        EXPECT_EQ(response.status == 503, response.headers.has("Retry-After")) << route.path;
        EXPECT_THAT(response.body, Not(HasSubstr("classified"))) << route.path;
      });
    }
  }
  gate.set_value();
  await_index();
  EXPECT_THAT(get("/api/v1/search?def=word").body, HasSubstr("classified"));
}

TEST_F(SiteTest, RefusesOtherHostsAndOrigins) {
  start();
  const auto status = [&](http::Fields headers) {
    return get("/api/v1/system/ping", std::move(headers)).status;
  };
  for (const char* host : {"localhost", "127.0.0.1:80", "[::1]:8080", "code.EXAMPLE:443"})
    EXPECT_EQ(status({{"host", host}}), 200) << host;
  for (const char* host : {"other.example", "localhost.other.example", "127.0.0.1.other.example:80", ""})
    EXPECT_EQ(status({{"host", host}}), 421) << host;
  EXPECT_EQ(status({{"host", "localhost"}, {"host", "other.example"}}), 400);
  EXPECT_EQ(status({{"origin", "http://localhost:8080"}}), 200);
  EXPECT_EQ(status({{"origin", "http://localhost:3000"}}), 403);
  EXPECT_EQ(status({{"origin", "null"}}), 403);
  EXPECT_EQ(status({{"sec-fetch-site", "same-site"}, {"sec-fetch-dest", "script"}}), 403);
  EXPECT_EQ(status({{"sec-fetch-site", "cross-site"}, {"sec-fetch-dest", "iframe"}}), 403);
  EXPECT_EQ(status({{"sec-fetch-site", "cross-site"}, {"sec-fetch-dest", "document"}}), 200);
}

TEST_F(SiteTest, MapsErrorsToStatusesAndCountsThem) {
  start();
  await_index();
  EXPECT_EQ(get("/api/v1/search?full=%22a").body,
            R"({"message":"this quote is not closed at column 1\n  \"a\n  ^"})");
  for (const std::string query : {"", "full=a&start=-1", "full=a&maxresults=2147483648", "full=re:/(/"})
    EXPECT_EQ(get("/api/v1/search?" + query).status, 400) << query;
  EXPECT_EQ(get("/api/v1/file/content").status, 406);
  EXPECT_EQ(get("/api/v1/file/content?path=absent").status, 404);
  EXPECT_EQ(get("/sourcery").status, 404);
  EXPECT_EQ(get("/api/v1/search", {}, "DELETE").headers["Allow"], "GET, HEAD");
  EXPECT_THAT(get("/metrics/prometheus").body,
              HasSubstr("\nlode_http_requests_total{route=\"/api/v1/search\",status=\"400\"} 5\n"));
}

}  // namespace
}  // namespace lode::web
