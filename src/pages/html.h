// Markup is built from templates that are fixed at compile time. Whatever fills one is escaped, unless it is
// markup itself, so users' text stays text:
//
//   page.add(R"(<a href="{}">{}</a>)", url, name);
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace lode::pages {

// A literal with one `{}` for each of kValues values.
template <size_t kValues>
struct Template {
  consteval Template(const char* literal) : text(literal) {
    size_t holes = 0;
    for (size_t i = 0; i + 1 < text.size(); ++i) holes += text[i] == '{' && text[i + 1] == '}';
    if (holes != kValues) throw "a template needs one {} for each value";
  }

  std::string_view text;
};

class Html {
 public:
  Html() = default;
  template <typename... Values>
  explicit Html(Template<sizeof...(Values)> markup, const Values&... values) {
    add(markup, values...);
  }

  template <typename... Values>
  Html& add(Template<sizeof...(Values)> markup, const Values&... values) {
    std::string_view rest = markup.text;
    ((copy_to_hole(rest), put(values)), ...);
    return trust(rest);
  }

  // Safe between tags, and in an attribute within double quotes.
  Html& put(std::string_view text);
  Html& put(const Html& markup) { return trust(markup.bytes_); }
  Html& put(std::integral auto number) { return put_number(number); }

  // For markup that is known to be harmless.
  Html& trust(std::string_view markup) {
    bytes_ += markup;
    return *this;
  }

  bool empty() const { return bytes_.empty(); }
  size_t size() const { return bytes_.size(); }
  void reserve(size_t more) { bytes_.reserve(bytes_.size() + more); }
  std::string take() && { return std::move(bytes_); }

 private:
  void copy_to_hole(std::string_view& rest);
  Html& put_number(uint64_t number);

  std::string bytes_;
};

// `markup` if the condition holds, else nothing: for attributes such as ` selected`.
inline Html only_if(bool condition, Template<0> markup) { return condition ? Html(markup) : Html(); }

}  // namespace lode::pages
