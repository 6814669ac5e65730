#pragma once

#include "browse/revision.h"
#include "pages/html.h"
#include "pages/url.h"

namespace lode::pages {

using browse::Revision;
using browse::revision_name;
using browse::short_id;

// "Fix the parser · Ann Author · 03-Jan-2027".
Html describe(const history::Commit& commit);

// Says which revision a page shows, and where the same path is `now`, unless it is gone.
Html revision_notice(const Revision& revision, const std::optional<Url>& now);

}  // namespace lode::pages
