#pragma once

#include "pages/opened_file.h"
#include "pages/source_lines.h"

namespace lode::pages {

// Who last changed each line of a file's text, and when. Throws NotFound if it has no history.
SourceLines::Margin blame_margin(const browse::Context& context, const Links& links, const OpenedFile& file);

}  // namespace lode::pages
