#include "http/server.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/socket.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <semaphore>
#include <thread>

#include <filesystem>
#include "http/url.h"
#include "support/scratch.h"

namespace lode::http {
namespace {

using namespace std::chrono_literals;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::StartsWith;

std::string get(const std::string& target) {
  return "GET " + target + " HTTP/1.1\r\nHost: localhost\r\n\r\n";
}
std::string get_last(const std::string& target) {
  return "GET " + target + " HTTP/1.1\r\nConnection: close\r\n\r\n";
}

class HttpServer : public ::testing::Test {
 protected:
  void start(const Limits& limits = {}) {
    server_.emplace("127.0.0.1", 0, limits);
    thread_ =
        std::jthread([this] { server_->run([this](const Request& request) { return handle(request); }); });
  }
  void TearDown() override { server_->drain(); }

  Descriptor send(const std::string& bytes) {
    Descriptor client(socket(AF_INET, SOCK_STREAM, 0));
    const sockaddr_in address{AF_INET, htons(server_->port()), {htonl(INADDR_LOOPBACK)}};
    EXPECT_EQ(connect(client.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
    write_all(client.get(), bytes, "socket");
    return client;
  }
  static std::string receive(const Descriptor& client) { return read_all(client.get(), "socket"); }
  std::string exchange(const std::string& bytes) { return receive(send(bytes)); }

  Response handle(const Request& request) {
    if (request.path == "/fail") throw Error("broken");
    if (request.path == "/file") return {.file = open_file(scratch_.path("file"), O_RDONLY)};
    if (request.path == "/away") return redirect(request.parameters["to"]);
    if (request.path == "/slow") {
      has_started_.release();
      while (!may_finish_ && !request.stop.stop_requested()) std::this_thread::sleep_for(1ms);
      if (request.stop.stop_requested()) has_stopped_.release();
    }
    return plain(request.path + '?' + std::string(request.parameters["q"]) + request.body);
  }

  testing::Scratch scratch_;
  std::counting_semaphore<> has_started_{0}, has_stopped_{0};
  std::atomic<bool> may_finish_ = false;
  std::optional<Server> server_;
  std::jthread thread_;
};

TEST_F(HttpServer, DecodesTargetsAsBrowsersSendThem) {
  start();
  EXPECT_THAT(exchange(get_last("/gtk+/C%23/a|b?q=a+b%2B[c]^&q=2")),
              EndsWith("\r\n\r\n/gtk+/C#/a|b?a b+[c]^"));
  const std::string odd = "100% \"&=+#?\xFF\n";
  EXPECT_THAT(exchange(get_last('/' + encoded(odd) + '?' + query_string({{"q", odd}}))),
              EndsWith(odd + '?' + odd));
}

TEST_F(HttpServer, AnswersRequestsOfOneConnectionInOrder) {
  start();
  EXPECT_THAT(
      exchange(get("/a") + "HEAD /b HTTP/1.1\r\n\r\nPOST /c HTTP/1.1\r\nContent-Length: 2\r\n\r\nhi" +
               get_last("/d")),
      ::testing::MatchesRegex("[^?]*/a\\?HTTP[^?]*Length: 3[^?]*\r\n\r\nHTTP[^?]*/c\\?hiHTTP[^?]*/d\\?"));
}

TEST_F(HttpServer, RefusesWhatIsMalformedOrTooLarge) {
  start({.header_size = 1000, .body_size = 10});
  EXPECT_THAT(exchange("nonsense\r\n\r\n"), StartsWith("HTTP/1.1 400"));
  EXPECT_THAT(exchange(get_last("/100%.txt")), StartsWith("HTTP/1.1 400"));
  EXPECT_THAT(exchange(get('/' + std::string(50'000, 'a'))), StartsWith("HTTP/1.1 431"));
  EXPECT_THAT(exchange("POST / HTTP/1.1\r\nContent-Length: 11\r\n\r\n"), StartsWith("HTTP/1.1 413"));
  EXPECT_THAT(exchange(get_last("/fail")), StartsWith("HTTP/1.1 500"));
}

TEST_F(HttpServer, KeepsAValueWithinItsHeader) {
  start();
  EXPECT_THAT(exchange(get_last("/away?to=a%0D%0AExtra:%201")), HasSubstr("\r\nLocation: a  Extra: 1\r\n"));
  EXPECT_THAT(exchange(get_last("/away?to=" + std::string(70'000, 'a'))), StartsWith("HTTP/1.1 500"));
}

TEST_F(HttpServer, SendsALargeFileWhole) {
  std::string content;
  for (int i = 0; content.size() < 3'000'000; ++i) content += std::to_string(i);
  scratch_.write("file", content);
  start();
  EXPECT_TRUE(exchange(get_last("/file")).ends_with("\r\n\r\n" + content));
}

TEST_F(HttpServer, SendsAnEmptyFileAndJustTheHeadOfAnother) {
  scratch_.write("file", "");
  start();
  EXPECT_THAT(exchange(get("/file") + get_last("/a")),
              ::testing::MatchesRegex(".*Length: 0\r.*\r\n\r\nHTTP.*/a\\?"));
  scratch_.write("file", "text");
  EXPECT_THAT(exchange("HEAD /file HTTP/1.1\r\n\r\n" + get_last("/a")),
              ::testing::MatchesRegex(".*Length: 4\r.*\r\n\r\nHTTP.*/a\\?"));
}

TEST_F(HttpServer, EndsTheConnectionIfAFileShrinks) {
  constexpr size_t kSize = 256 << 20;  // more than a socket holds
  scratch_.write("file", "");
  std::filesystem::resize_file(scratch_.path("file"), kSize);
  start();
  const Descriptor client = send(get("/file"));
  char first = 0;
  ASSERT_EQ(read(client.get(), &first, 1), 1);
  std::filesystem::resize_file(scratch_.path("file"), 0);
  EXPECT_LT(receive(client).size(), kSize);
}

TEST_F(HttpServer, IdleAndSlowRequestsHoldUpNoOther) {
  start();
  std::vector<Descriptor> clients(208);
  for (size_t i = 0; i < clients.size(); ++i) clients[i] = send(i < 8 ? get("/slow") : "GET /half");
  for (int i = 0; i < 8; ++i) has_started_.acquire();
  EXPECT_THAT(exchange(get_last("/quick")), EndsWith("/quick?"));
}

TEST_F(HttpServer, StopsARequestWhoseClientHasLeft) {
  start();
  {
    const Descriptor client = send(get("/slow"));
    has_started_.acquire();
    EXPECT_FALSE(has_stopped_.try_acquire_for(20ms));
  }
  EXPECT_TRUE(has_stopped_.try_acquire_for(20s));
}

TEST_F(HttpServer, LimitsTime) {
  start({.idle = 300ms, .handling = 20ms});
  EXPECT_EQ(exchange("GET /never-ends"), "");
  EXPECT_THAT(exchange(get_last("/slow")), EndsWith("/slow?"));
  EXPECT_TRUE(has_stopped_.try_acquire());
}

TEST_F(HttpServer, DrainingFinishesTheRequestsInHand) {
  start();
  const Descriptor idle = send("");
  const Descriptor busy = send(get("/slow"));
  has_started_.acquire();
  ASSERT_EQ(raise(SIGTERM), 0);
  EXPECT_EQ(receive(idle), "");
  may_finish_ = true;
  EXPECT_THAT(receive(busy), ::testing::AllOf(HasSubstr("Connection: close"), EndsWith("/slow?")));
  EXPECT_FALSE(has_stopped_.try_acquire());
}

TEST_F(HttpServer, DrainingGivesUpInTime) {
  start({.draining = 20ms});
  const Descriptor busy = send(get("/slow"));
  has_started_.acquire();
  server_->drain();
  thread_.join();
  EXPECT_TRUE(has_stopped_.try_acquire());
}

TEST(Request, FindsACookie) {
  const Request request{.headers = {{"cookie", "ab=1; a=2;b="}}};
  EXPECT_EQ(request.cookie("a"), "2");
  EXPECT_EQ(request.cookie("b"), "");
  EXPECT_EQ(request.cookie("c"), std::nullopt);
}

}  // namespace
}  // namespace lode::http
