// Responses as Beast writes them.
#pragma once

#include <algorithm>
#include <boost/beast/http/file_body.hpp>
#include <boost/beast/http/serializer.hpp>
#include <boost/beast/http/span_body.hpp>
#include <ctime>
#include <optional>

#include "base/error.h"
#include "http/message.h"

namespace lode::http {

namespace wire = boost::beast::http;

struct Framing {
  bool keep_alive = false;
  bool head_only = false;
};

using TextBody = wire::span_body<const char>;

// A response on its way out.
template <typename Body>
struct Outgoing {
  // Throws std::exception, as for a header of over 64 KiB.
  Outgoing(Response answer, Framing framing) : response(std::move(answer)) {
    if constexpr (std::same_as<Body, TextBody>) {
      const std::string_view text = response.static_body.empty() ? response.body : response.static_body;
      message.body() = {text.data(), text.size()};
    } else {
      boost::beast::file file;
      file.native_handle(response.file.release());
      boost::system::error_code error;
      message.body().reset(std::move(file), error);
      if (error) throw SystemError("cannot send a file", error.value());
    }
    message.result(response.status);
    if (response.status != 204 && response.status != 304) message.content_length(Body::size(message.body()));
    if (!response.type.empty()) message.set(wire::field::content_type, response.type);
    message.set(wire::field::date, date_text(std::time(nullptr)));
    message.set(wire::field::connection, framing.keep_alive ? "keep-alive" : "close");
    for (auto [name, value] : response.headers) {
      // No value can end its header and start another.
      std::ranges::replace_if(value, [](unsigned char byte) { return byte < ' '; }, ' ');
      message.insert(name, value);
    }
    serializer.emplace(message).split(framing.head_only);
  }

  Response response;
  wire::response<Body> message;
  std::optional<wire::response_serializer<Body>> serializer;  // made last, since it notes a file's size
};

}  // namespace lode::http
