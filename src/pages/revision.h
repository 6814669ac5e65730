#pragma once

#include "browse/revision.h"
#include "pages/html.h"

namespace lode::pages {

using browse::Revision;
using browse::revision_name;
using browse::short_id;

// "Fix the parser · Ann Author · 03-Jan-2027".
Html describe(const history::Commit& commit);

}  // namespace lode::pages
