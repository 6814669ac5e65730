#include "text/json.h"

#include <fmt/core.h>

#include <algorithm>

#include "text/unicode.h"

namespace lode::text {

bool append_json_string(std::string& out, std::string_view text) {
  constexpr std::string_view kSpecial = "\t\n\"\\\r\b\f";
  bool valid = true;
  out += '"';
  while (true) {
    const auto* odd = std::ranges::find_if(
        text, [](char byte) { return static_cast<int8_t>(byte) < ' ' || byte == '"' || byte == '\\'; });
    out.append(text.data(), odd - text.begin());
    text = {odd, text.end()};
    if (text.empty()) break;
    const auto [code, size] = decode(text);
    if (code == kInvalid) {
      out += "\uFFFD";
      valid = false;
    } else if (size > 1) {
      out += text.substr(0, size);
    } else if (const auto* special = std::ranges::find(kSpecial, *odd); special != kSpecial.end()) {
      (out += '\\') += "tn\"\\rbf"[special - kSpecial.begin()];
    } else {
      out += fmt::format("\\u{:04x}", static_cast<uint32_t>(code));
    }
    text.remove_prefix(size);
  }
  out += '"';
  return valid;
}

}  // namespace lode::text
