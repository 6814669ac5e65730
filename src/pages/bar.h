// The bar below the header: where a page is in the tree, and the other views of that place.
#pragma once

#include <cstdint>
#include <string_view>

#include "pages/page.h"

namespace lode::pages {

enum class Subject : uint8_t { File, Folder };

struct Bar {
  std::string_view path;
  Subject subject = Subject::File;
  std::string_view revision;  // which its links keep to, or ""
  Html middle;
  Html actions;
};

void write_bar(Page& page, const Context& context, const Bar& bar);

// A button for Bar::actions. `key` is the one that presses it.
Html action(const Url& url, std::string_view icon_name, std::string_view label, std::string_view key = "",
            bool is_current = false);

// One of several, of which one is chosen.
Html choice(const Url& url, std::string_view label, bool is_chosen);

// OpenGrok's H, A and D: history, annotate and download.
Html quick_links(const Context& context, const Links& links, std::string_view path, Subject subject,
                 std::string_view revision = "");

}  // namespace lode::pages
