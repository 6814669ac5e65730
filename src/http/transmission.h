#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "http/message.h"

namespace lode::http {

struct Framing {
  bool keep_alive = false;
  bool head_only = false;
};

// A response on its way out, as bytes. A file is read a piece at a time.
class Transmission {
 public:
  Transmission(Response response, std::string_view reason, Framing framing);
  Transmission(const Transmission&) = delete;

  // What to send next, in order. Both are empty at the end.
  std::pair<std::string_view, std::string_view> pending();
  void advance(size_t sent);

  // False at the end if the file has shrunk, so that less was sent than was promised.
  bool is_complete() const { return unread_ == 0; }

 private:
  Response response_;
  std::string head_;
  std::string_view unsent_head_, unsent_body_;
  uint64_t unread_ = 0;  // of the file
};

}  // namespace lode::http
