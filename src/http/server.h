#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "http/message.h"

namespace lode::http {

struct Limits {
  size_t header_size = 256 << 10;  // with the target: the longest query fits, percent-encoded
  size_t body_size = 1 << 20;
  std::chrono::milliseconds idle = std::chrono::seconds(120);  // to send a whole request, or take any bytes
  std::chrono::milliseconds handling = std::chrono::seconds(60);  // then Request::stop fires
  std::chrono::milliseconds draining = std::chrono::seconds(10);
};

// An HTTP/1.1 server. One thread does all the input and output, so a connection that is idle or slow holds
// none. Handlers run on many more threads than there are cores, so that slow ones do not queue the quick.
class Server {
 public:
  // Called on many threads at once. An exception is a 500.
  using Handler = std::function<Response(const Request&)>;

  // Listens at once; port 0 is any free one. From now on SIGTERM and SIGINT call drain(). Throws Error.
  Server(const std::string& address, uint16_t port, const Limits& limits = {});
  Server(const Server&) = delete;
  ~Server();

  uint16_t port() const;
  size_t connections() const;

  // Serves until drained. `give_up` is called if requests outlast the time for that.
  void run(const Handler& handler, const std::function<void()>& give_up = {});

  // Takes no more requests, and finishes those in hand. Any thread may call it.
  void drain();

 private:
  class State;
  std::unique_ptr<State> state_;
};

enum class Host : uint8_t { Name, Address, Loopback };

// What "example.org", "192.0.2.1", "::1" or "localhost" is, without looking it up.
Host kind_of_host(std::string_view host);

}  // namespace lode::http
