// Matching lines and their files, in OpenGrok's markup.
#pragma once

#include <functional>
#include <span>

#include "browse/route.h"
#include "pages/html.h"
#include "pages/links.h"
#include "pages/painter.h"
#include "query/line_reader.h"

namespace lode::pages {

enum class Length : uint8_t { Whole, Cut };

// `file` is the address of its source view. A line that is cut keeps its first match in sight.
void write_hit(Html& out, std::string_view file, const query::Line& line, Painter painter, Length length);

// A commit that matches hist:, with a link to the file's log from there.
void write_log_hit(Html& out, const Links& links, std::string_view path, const query::LogHit& hit);

// For the line that `reader` is visiting.
Painter painter_of(query::LineReader& reader);

// The table of files, which are grouped by folder in order of first appearance. `write_lines` is given the
// place of one in `files`. `more` gives the address of all a file's lines, and may be null.
void write_hit_table(Html& out, const browse::Context& context, const Links& links,
                     std::span<const index::FileId> files, const std::function<void(size_t)>& write_lines,
                     const std::function<Url(std::string_view path)>& more = {});

}  // namespace lode::pages
