#include "pages/wording.h"

namespace lode::pages {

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

Html date(int64_t time) {
  return Html(R"(<time title="{}">{}</time>)", format_time(time, "%F %T UTC"), format_time(time, "%d-%b-%Y"));
}

Html icon(std::string_view name) {
  return Html(R"(<svg class="icon" aria-hidden="true"><use href="#i-{}"/></svg>)", name);
}

}  // namespace lode::pages
