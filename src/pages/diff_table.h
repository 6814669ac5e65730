#pragma once

#include <span>

#include "history/diff.h"
#include "pages/html.h"
#include "pages/source_text.h"

namespace lode::pages {

// By their letters in OpenGrok's `format`.
enum class DiffFormat : char { SideBySide = 's', Unified = 'u', Text = 't', Old = 'o', New = 'n' };

// `hunks` are those between the two texts. `whole` is the address that shows the lines left out.
void write_diff_table(Html& out, const SourceText& old_text, const SourceText& new_text,
                      std::span<const history::Hunk> hunks, DiffFormat format, std::string_view whole);

}  // namespace lode::pages
