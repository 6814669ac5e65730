#include "web/json.h"

#include <utility>

#include "text/json.h"

namespace lode::web {

std::string& Json::next() {
  if (out_.size() > kMaxSize)
    throw Error(fmt::format("the answer would be over {} MiB; ask for less at a time", kMaxSize >> 20));
  return std::exchange(needs_comma_, true) ? out_ += ',' : out_;
}

Json& Json::open(char bracket) {
  next() += bracket;
  needs_comma_ = false;
  return *this;
}

Json& Json::close(char bracket) {
  out_ += bracket;
  needs_comma_ = true;
  return *this;
}

Json& Json::key(std::string_view name) {
  value(name);
  out_ += ':';
  needs_comma_ = false;
  return *this;
}

Json& Json::value(std::string_view text) {
  text::append_json_string(next(), text);
  return *this;
}

Json& Json::raw(std::string_view json) {
  next() += json;
  return *this;
}

}  // namespace lode::web
