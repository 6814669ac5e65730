// Queries from named parameters, as OpenGrok's search form, the API and MCP give them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "browse/hits.h"
#include "http/message.h"
#include "query/query.h"
#include "query/search.h"

namespace lode::browse {

// The files that match every box: `defs` (or `def`), `full` (or `q`), `hist`, `path`, `refs` (or `symbol`)
// and `type`. A box may repeat. None if all are blank. Throws SyntaxError.
std::optional<query::Query> parse_boxes(const http::Fields& parameters);

// By OpenGrok's name ("relevancy", "fullpath", "lastmodtime") or the command line's.
std::optional<query::Order> find_order(std::string_view name);

// From `before` and `after`, or `context` for both.
Surround read_surround(const http::Fields& parameters);

// From `pattern`, `in`, `case`, `literal`, `word`, `multiline`, `invert`, `glob`, `type` and those above. It
// points into them.
GrepQuery read_grep_query(const http::Fields& parameters);

// `text` in quotes, with what the query language would misread escaped.
std::string quoted(std::string_view text);

}  // namespace lode::browse
