#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace lode::pages {

// An address within the site, built in order: path, parameters, fragment. Each is percent-encoded.
class Url {
 public:
  // `prefix` is "" or "/source", and `route` such as "/xref/".
  Url(std::string_view prefix, std::string_view route, std::string_view path = {});

  // An empty value adds nothing.
  Url& with(std::string_view name, std::string_view value);
  Url& with(std::string_view name, uint64_t value) { return with(name, std::to_string(value)); }
  Url& at(std::string_view fragment);
  Url& at(uint64_t line) { return at(std::to_string(line)); }

  operator std::string_view() const { return text_; }

 private:
  std::string text_;
  bool has_parameters_ = false;
};

}  // namespace lode::pages
