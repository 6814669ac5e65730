#include "pages/wording.h"

#include <fmt/core.h>

#include <ctime>

namespace lode::pages {

std::string grouped(uint64_t number) {
  std::string digits = std::to_string(number);
  for (size_t at = digits.size(); at > 3;) digits.insert(at -= 3, 1, ',');
  return digits;
}

std::string counted(uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(number), noun, number == 1 ? "" : "s");
}

std::string byte_size(uint64_t bytes) {
  if (bytes < 1024) return fmt::format("{} B", bytes);
  const char* unit = "KMGTPE";
  double size = static_cast<double>(bytes) / 1024;
  for (; size >= 1024; size /= 1024) ++unit;
  return fmt::format("{:.1f} {}iB", size, *unit);
}

std::string spaced(std::string_view signature) {
  std::string text;
  for (size_t at = 0; at < signature.size(); ++at) {
    const std::string_view before = signature.substr(0, at), rest = signature.substr(at);
    const bool follows_pointer = before.ends_with(" *") || before.ends_with(" **") || before.ends_with(" &");
    if (!(rest[0] == ' ' && follows_pointer)) text += rest[0];
    if (rest[0] == ',' && !rest.starts_with(", ")) text += ' ';
  }
  return text;
}

std::string format_time(int64_t time, const char* format) {
  const time_t seconds = time;
  tm parts{};
  char text[64];
  if (gmtime_r(&seconds, &parts) == nullptr) return {};
  return {text, strftime(text, sizeof text, format, &parts)};
}

Html date(int64_t time) {
  return Html(R"(<time title="{}">{}</time>)", format_time(time, "%F %T UTC"), format_time(time, "%d-%b-%Y"));
}

Html icon(std::string_view name) {
  return Html(R"(<svg class="icon" aria-hidden="true"><use href="#i-{}"/></svg>)", name);
}

}  // namespace lode::pages
