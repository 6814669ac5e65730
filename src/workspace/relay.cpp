#include "workspace/relay.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

namespace lode::workspace {
namespace {

constexpr const char* kName = "server.socket";
constexpr int kPatience = 250;  // ms

Descriptor open_folder(const index::Folder& folder) {
  return Descriptor(::open(folder.path().c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC));
}

// A new socket on which bind() or connect() has succeeded, or none. An address holds only 107 bytes, so it
// goes through the folder's descriptor.
Descriptor socket_in(const Descriptor& folder, int (*attach)(int, const sockaddr*, socklen_t), int flags) {
  sockaddr_un address{.sun_family = AF_UNIX};
  fmt::format_to(address.sun_path, "/proc/self/fd/{}/{}", folder.get(), kName);
  Descriptor socket(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | flags, 0));
  if (attach(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) return {};
  return socket;
}

}  // namespace

bool server_has_caught_up(const index::Folder& folder) {
  const Descriptor opened = open_folder(folder);
  if (::faccessat(opened.get(), kName, F_OK, 0) != 0) return false;
  const Descriptor socket = socket_in(opened, ::connect, SOCK_NONBLOCK);
  pollfd waiting{.fd = socket.get(), .events = POLLIN};
  char answer = 0;
  return socket && ::poll(&waiting, 1, kPatience) == 1 && ::read(socket.get(), &answer, 1) == 1 &&
         answer == 'y';
}

Relay::Relay(const index::Folder& folder, std::function<bool()> catch_up) : folder_(open_folder(folder)) {
  if (!folder_ || socket_in(folder_, ::connect, SOCK_NONBLOCK)) return;
  ::unlinkat(folder_.get(), kName, 0);
  socket_ = socket_in(folder_, ::bind, 0);
  if (!socket_ || ::listen(socket_.get(), SOMAXCONN) != 0) return;
  thread_ = std::jthread([this, catch_up = std::move(catch_up)](const std::stop_token& stop) {
    const std::stop_callback wake(stop, [this] { ::shutdown(socket_.get(), SHUT_RDWR); });
    while (!stop.stop_requested()) {
      const Descriptor client(::accept4(socket_.get(), nullptr, nullptr, SOCK_CLOEXEC));
      if (client && catch_up()) ::send(client.get(), "y", 1, MSG_NOSIGNAL);
      // Out of descriptors, perhaps.
      if (!client && !stop.stop_requested())
        std::this_thread::sleep_for(std::chrono::milliseconds(kPatience));
    }
  });
}

Relay::~Relay() {
  if (socket_) ::unlinkat(folder_.get(), kName, 0);
}

}  // namespace lode::workspace
