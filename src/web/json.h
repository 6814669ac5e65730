#pragma once

#include <concepts>
#include <string>
#include <string_view>

#include "base/output.h"
#include "http/message.h"

namespace lode::web {

// Writes an answer from front to back: json.open('{').field("a", 1).key("b").open('[').close(']').close('}').
class Json {
 public:
  // An answer is held whole until it is sent, so one past this size is refused.
  static constexpr size_t kMaxSize = 256 << 20;

  Json& open(char bracket);
  Json& close(char bracket);
  Json& key(std::string_view name);

  Json& value(std::string_view text);
  Json& value(std::nullptr_t) { return raw("null"); }
  Json& value(const char* text) { return value(std::string_view(text)); }
  template <std::integral Number>
  Json& value(Number number) {
    if constexpr (std::same_as<Number, bool>) return raw(number ? "true" : "false");
    if constexpr (std::signed_integral<Number>) return raw(std::to_string(number));
    append_number(next(), number);
    return *this;
  }
  // Text that is JSON already.
  Json& raw(std::string_view json);

  template <typename Value>
  Json& field(std::string_view name, const Value& content) {
    return key(name).value(content);
  }
  // Null, unless `is_known`.
  template <typename Value>
  Json& field_if(bool is_known, std::string_view name, const Value& content) {
    return is_known ? field(name, content) : field(name, nullptr);
  }
  Json& field_or_null(std::string_view name, std::string_view text) {
    return field_if(!text.empty(), name, text);
  }

  // An array of what `write(item)` writes for each item.
  template <typename Items, typename Write>
  Json& array(const Items& items, const Write& write) {
    open('[');
    for (const auto& item : items) write(item);
    return close(']');
  }
  template <typename Items>
  Json& array(const Items& items) {
    return array(items, [this](const auto& item) { this->value(item); });
  }
  // An array with an object for each item, whose fields `write(item)` writes.
  template <typename Items, typename Write>
  Json& objects(const Items& items, const Write& write) {
    return array(items, [&](const auto& item) {
      open('{');
      write(item);
      close('}');
    });
  }

  http::Response response(int status = 200) { return http::json(std::move(out_), status); }

 private:
  std::string& next();

  std::string out_;
  bool needs_comma_ = false;
};

}  // namespace lode::web
