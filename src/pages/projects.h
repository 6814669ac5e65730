// What pages show of projects and branches. On a server without projects, each of these is empty.
#pragma once

#include <string>
#include <string_view>

#include "pages/page.h"

namespace lode::pages {

// The top folders to which this page's searches keep, with commas between them: the one that its path is in,
// or else those that the request names. "" is all projects.
std::string projects_in_hand(const Context& context);

// For the search form.
Html project_picker(const Context& context, const Links& links);

// Leads to `path` on each other branch of its project.
Html branch_switcher(const Context& context, const Links& links, std::string_view path);

// Where each comes from, and what is wrong with it.
Html project_table(const Context& context, const Links& links);

}  // namespace lode::pages
