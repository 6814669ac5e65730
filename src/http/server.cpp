#include "http/server.h"

#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <atomic>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/file_body.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <set>

#include "base/parallel.h"
#include "http/outgoing.h"
#include "http/url.h"

namespace lode::http {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;
using Executor = asio::io_context::executor_type;
using Socket = asio::basic_stream_socket<tcp, Executor>;
using Timer = asio::steady_timer::rebind_executor<Executor>::other;
using namespace std::chrono_literals;

class Connection;

// What connections share. All but `count` is for the thread that does the input and output.
struct Hub {
  Limits limits;
  const Server::Handler* handler = nullptr;
  std::set<Connection*> connections;
  std::atomic<size_t> count = 0;
  bool is_draining = false;
  std::function<void()> on_empty;
  asio::io_context io{1};
  asio::thread_pool workers{std::max<size_t>(16, 4 * core_count())};
};

Request request_from(wire::request<wire::string_body> message) {
  Request request{.method = message.method() == wire::verb::head ? "GET" : message.method_string(),
                  .target = message.target(),
                  .body = std::move(message.body())};
  for (const auto& header : message) {
    std::string name = header.name_string();
    for (char& byte : name) byte = static_cast<char>(std::tolower(byte));
    request.headers.add(name, header.value());
  }
  return request;
}

Response failure(const std::exception& error) { return plain(fmt::format("{}\n", error.what()), 500); }

Response answer(const Server::Handler& handler, Request& request) {
  try {
    return decode_target(request) ? handler(request) : plain("the URL is malformed\n", 400);
  } catch (const std::exception& error) {
    return failure(error);
  }
}

// Reads a request, has it handled, writes the response, and starts again. It lives while one of those waits.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Hub& hub, Socket socket) : hub_(hub), socket_(std::move(socket)), timer_(hub.io) {
    error_code ignored;
    peer_ = socket_.remote_endpoint(ignored).address().to_string();
    ignored = socket_.set_option(tcp::no_delay(true), ignored);
    hub_.connections.insert(this);
    ++hub_.count;
  }
  Connection(const Connection&) = delete;
  ~Connection() {
    hub_.connections.erase(this);
    if (--hub_.count == 0 && hub_.on_empty) hub_.on_empty();
  }

  bool is_idle() const { return state_ == State::Reading; }

  void read() {
    state_ = State::Reading;
    if (hub_.is_draining) return close();
    if (input_.size() == 0) input_.shrink_to_fit();
    parser_.emplace();
    parser_->header_limit(hub_.limits.header_size);
    parser_->body_limit(hub_.limits.body_size);
    allow(hub_.limits.idle);
    wire::async_read(socket_, input_, *parser_,
                     [self = shared_from_this()](error_code error, size_t) { self->on_read(error); });
  }

  void close() {
    stop_.request_stop();
    error_code ignored;
    ignored = socket_.close(ignored);
  }

 private:
  enum class State : uint8_t { Reading, Handling, Writing };

  void allow(std::chrono::milliseconds time) {
    timer_.expires_after(time);
    timer_.async_wait([weak = weak_from_this()](error_code error) {
      const auto self = weak.lock();
      if (error || !self || self->timer_.expiry() > Timer::clock_type::now()) return;
      self->state_ == State::Handling ? void(self->stop_.request_stop()) : self->close();
    });
  }

  void on_read(error_code error) {
    framing_ = {};
    if (error == wire::error::header_limit) return respond(plain("the URL and headers are too long\n", 431));
    if (error == wire::error::body_limit) return respond(plain("the request is too large\n", 413));
    if (error == wire::error::end_of_stream || error == wire::error::partial_message) return;
    if (error.category() == make_error_code(wire::error::bad_method).category())
      return respond(plain("the request is not HTTP\n", 400));
    if (error) return;

    framing_ = {.keep_alive = parser_->keep_alive(),
                .head_only = parser_->get().method() == wire::verb::head};
    Request request = request_from(parser_->release());
    stop_ = {};
    request.stop = stop_.get_token();
    request.peer = peer_;
    request.deadline = Timer::clock_type::now() + hub_.limits.handling;
    state_ = State::Handling;
    allow(hub_.limits.handling);
    watch_for_departure();
    // The worker gives `self` back, so a connection ends on the thread where it began.
    asio::post(hub_.workers, [self = shared_from_this(), request = std::move(request),
                              work = asio::make_work_guard(hub_.io)]() mutable {
      Response response = answer(*self->hub_.handler, request);
      asio::post(work.get_executor(), [self = std::move(self), response = std::move(response)]() mutable {
        error_code ignored;
        ignored = self->socket_.cancel(ignored);
        self->respond(std::move(response));
      });
    });
  }

  // If bytes come instead, they are the next request's, and stay for it.
  void watch_for_departure() {
    socket_.async_receive(asio::buffer(&peeked_, 1), Socket::message_peek,
                          [self = shared_from_this(), stop = stop_](error_code error, size_t) {
                            if (error && error != asio::error::operation_aborted) stop.request_stop();
                          });
  }

  void respond(Response response) {
    state_ = State::Writing;
    framing_.keep_alive &= !hub_.is_draining;
    try {
      if (response.file)
        return write(std::make_shared<Outgoing<wire::file_body>>(std::move(response), framing_));
      write(std::make_shared<Outgoing<TextBody>>(std::move(response), framing_));
    } catch (const std::exception& error) {
      write(std::make_shared<Outgoing<TextBody>>(failure(error), framing_));
    }
  }

  // If a file shrinks, so that less is sent than was promised, that is an error and the connection ends.
  template <typename Body>
  void write(const std::shared_ptr<Outgoing<Body>>& output) {
    allow(hub_.limits.idle);
    wire::async_write_some(
        socket_, *output->serializer, [self = shared_from_this(), output](error_code error, size_t) {
          if (error) return;
          const bool is_sent =
              self->framing_.head_only ? output->serializer->is_header_done() : output->serializer->is_done();
          if (!is_sent) return self->write(output);
          self->framing_.keep_alive ? self->read() : self->hang_up();
        });
  }

  // Closing with input unread would reset the connection, and the response could be lost.
  void hang_up() {
    error_code ignored;
    ignored = socket_.shutdown(Socket::shutdown_send, ignored);
    allow(1s);
    discard_input();
  }

  void discard_input() {
    input_.clear();
    socket_.async_read_some(input_.prepare(16 << 10), [self = shared_from_this()](error_code error, size_t) {
      if (!error) self->discard_input();
    });
  }

  Hub& hub_;
  Socket socket_;
  Timer timer_;
  std::string peer_;
  State state_ = State::Reading;
  boost::beast::flat_buffer input_;
  std::optional<wire::request_parser<wire::string_body>> parser_;
  std::stop_source stop_;
  char peeked_ = 0;
  Framing framing_;
};

// The usual soft limit of 1,024 is for the sake of select(), which is not used.
void allow_many_descriptors() {
  if (rlimit limit{}; getrlimit(RLIMIT_NOFILE, &limit) == 0) {
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
  }
}

}  // namespace

class Server::State {
 public:
  State(const tcp::endpoint& endpoint, const Limits& limits) : hub{limits}, acceptor(hub.io, endpoint) {
    signals_.async_wait([this](error_code error, int) {
      if (!error) drain();
    });
  }

  void accept() {
    acceptor.async_accept([this](error_code error, Socket socket) {
      if (hub.is_draining) return;
      if (!error) {
        std::make_shared<Connection>(hub, std::move(socket))->read();
        return accept();
      }
      // Out of descriptors, perhaps.
      timer_.expires_after(100ms);
      timer_.async_wait([this](error_code aborted) {
        if (!aborted) accept();
      });
    });
  }

  void drain() {
    if (std::exchange(hub.is_draining, true)) return;
    acceptor.close();
    signals_.cancel();
    signals_.clear();  // so a second signal ends the process at once
    for (Connection* connection : hub.connections) {
      if (connection->is_idle()) connection->close();
    }
    if (hub.connections.empty()) return;
    hub.on_empty = [this] { timer_.cancel(); };
    timer_.expires_after(hub.limits.draining);
    timer_.async_wait([this](error_code error) {
      if (error) return;
      for (Connection* connection : hub.connections) connection->close();
      if (give_up) give_up();
    });
  }

  Hub hub;
  asio::basic_socket_acceptor<tcp, Executor> acceptor;
  const uint16_t port = acceptor.local_endpoint().port();
  std::function<void()> give_up;

 private:
  asio::basic_signal_set<Executor> signals_{hub.io, SIGTERM, SIGINT};
  Timer timer_{hub.io};
};

Server::Server(const std::string& address, uint16_t port, const Limits& limits) {
  error_code malformed;
  const tcp::endpoint endpoint(
      asio::ip::make_address(address == "localhost" ? "127.0.0.1" : address, malformed), port);
  if (malformed) throw Error(fmt::format("'{}' is not an IP address", address));
  allow_many_descriptors();
  try {
    state_ = std::make_unique<State>(endpoint, limits);
  } catch (const boost::system::system_error& error) {
    throw SystemError(fmt::format("cannot listen on {}, port {}", address, port), error.code().value());
  }
}

Server::~Server() = default;

uint16_t Server::port() const { return state_->port; }
size_t Server::connections() const { return state_->hub.count; }

void Server::run(const Handler& handler, const std::function<void()>& give_up) {
  state_->hub.handler = &handler;
  state_->give_up = give_up;
  state_->accept();
  state_->hub.io.run();
  state_->hub.workers.join();
}

void Server::drain() {
  asio::post(state_->hub.io, [this] { state_->drain(); });
}

Host kind_of_host(std::string_view host) {
  if (host == "localhost" || host.ends_with(".localhost")) return Host::Loopback;
  error_code is_name;
  const asio::ip::address address = asio::ip::make_address(host, is_name);
  return is_name ? Host::Name : address.is_loopback() ? Host::Loopback : Host::Address;
}

}  // namespace lode::http
