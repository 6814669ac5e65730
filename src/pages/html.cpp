#include "pages/html.h"

#include <array>

#include "base/output.h"

namespace lode::pages {
namespace {

// A parser would take a bare carriage return for a line feed, and drop a NUL.
constexpr std::string_view entity_for(char byte) {
  switch (byte) {
    case '&':
      return "&amp;";
    case '<':
      return "&lt;";
    case '>':
      return "&gt;";
    case '"':
      return "&quot;";
    case '\r':
      return "&#13;";
    case '\0':
      return "&#9216;";
    default:
      return {};
  }
}

constexpr auto kNeedsEntity = [] {
  std::array<bool, 256> table{};
  for (size_t byte = 0; byte < table.size(); ++byte)
    table[byte] = !entity_for(static_cast<char>(byte)).empty();
  return table;
}();

}  // namespace

Html& Html::put(std::string_view text) {
  size_t copied = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    if (!kNeedsEntity[static_cast<uint8_t>(text[at])]) continue;
    bytes_.append(text, copied, at - copied) += entity_for(text[at]);
    copied = at + 1;
  }
  bytes_.append(text, copied);
  return *this;
}

void Html::copy_to_hole(std::string_view& rest) {
  const size_t hole = rest.find("{}");
  bytes_.append(rest.data(), hole);
  rest.remove_prefix(hole + 2);
}

Html& Html::put_number(uint64_t number) {
  append_number(bytes_, number);
  return *this;
}

}  // namespace lode::pages
