// A server that watches a tree listens on a socket in its index's folder. To each connection it answers 'y'
// once the stored index has every change made before then, or hangs up.
#pragma once

#include <functional>
#include <thread>

#include "base/file.h"
#include "index/folder.h"

namespace lode::workspace {

// False if there is no server, or it is too busy to answer sooner than a sweep would.
bool server_has_caught_up(const index::Folder& folder);

class Relay {
 public:
  // `catch_up` returns whether the stored index is current. Does nothing if another server answers already,
  // or the folder cannot be written.
  Relay(const index::Folder& folder, std::function<bool()> catch_up);
  Relay(const Relay&) = delete;
  ~Relay();

 private:
  Descriptor folder_, socket_;
  std::jthread thread_;
};

}  // namespace lode::workspace
