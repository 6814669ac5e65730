#include "pages/url.h"

#include <utility>

#include "http/url.h"

namespace lode::pages {

using http::append_encoded;

Url::Url(std::string_view prefix, std::string_view route, std::string_view path) : text_(prefix) {
  append_encoded(text_ += route, path);
}

Url& Url::with(std::string_view name, std::string_view value) {
  if (value.empty()) return *this;
  text_ += std::exchange(has_parameters_, true) ? '&' : '?';
  append_encoded((text_ += name) += '=', value);
  return *this;
}

Url& Url::at(std::string_view fragment) {
  append_encoded(text_ += '#', fragment);
  return *this;
}

}  // namespace lode::pages
