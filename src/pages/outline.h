#pragma once

#include "pages/html.h"
#include "pages/source_text.h"

namespace lode::ir {
class Document;
}

namespace lode::pages {

// The pane that lists a file's definitions; empty if it has none. `ir` is null unless the file is IR.
Html outline_of(const SourceText& source, const ir::Document* ir);

}  // namespace lode::pages
