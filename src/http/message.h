// Requests and responses, free of the library that carries them.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/file.h"

namespace lode::http {

// Parameters or headers, in order. A name may repeat.
class Fields {
 public:
  using Field = std::pair<std::string, std::string>;

  Fields() = default;
  Fields(std::initializer_list<Field> fields) : fields_(fields) {}

  void add(std::string_view name, std::string_view value) { fields_.emplace_back(name, value); }

  bool has(std::string_view name) const;
  // The first value, or "".
  std::string_view operator[](std::string_view name) const;
  std::vector<std::string_view> all(std::string_view name) const;

  // These take an empty value for an absent one, and throw Error, naming the field, for a bad one.
  std::string_view required(std::string_view name) const;
  uint64_t number(std::string_view name, uint64_t absent) const;
  bool flag(std::string_view name) const;  // true, false, 1 or 0

  auto begin() const { return fields_.begin(); }
  auto end() const { return fields_.end(); }

 private:
  std::vector<Field> fields_;
};

struct Request {
  std::string method;  // HEAD comes as GET
  std::string target;  // as it was sent
  std::string path;    // decoded
  Fields parameters;   // decoded
  Fields headers;      // with names in lower case
  std::string body;
  std::string peer;  // the client's address
  std::chrono::steady_clock::time_point deadline;
  std::stop_token stop;  // fires then, or when the client leaves

  std::optional<std::string_view> cookie(std::string_view name) const;
};

struct Response {
  int status = 200;
  std::string type;  // Content-Type
  // The content is one of these.
  std::string body;
  std::string_view static_body;
  Descriptor file;
  Fields headers;

  // Has a browser save it, and not show it.
  void attach_as(std::string_view file_name);
};

inline Response html(std::string body, int status = 200) {
  return {status, "text/html; charset=utf-8", std::move(body)};
}
inline Response plain(std::string body, int status = 200) {
  return {status, "text/plain; charset=utf-8", std::move(body)};
}
inline Response json(std::string body, int status = 200) {
  return {status, "application/json", std::move(body)};
}
inline Response redirect(std::string_view url) {
  return {.status = 302, .headers = {{"Location", std::string(url)}}};
}

// Thrown to answer with this status.
class Refusal : public Error {
 public:
  Refusal(int status, const std::string& message) : Error(message), status_(status) {}
  int status() const { return status_; }

 private:
  int status_;
};

// "Sun, 06 Nov 1994 08:49:37 GMT", from seconds since 1970; and back.
std::string date_text(int64_t seconds);
std::optional<int64_t> read_date(std::string_view text);

}  // namespace lode::http
