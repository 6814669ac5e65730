// Queries from named parameters, as OpenGrok's search form, the API and MCP give them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "browse/hits.h"
#include "http/message.h"
#include "query/query.h"
#include "query/search.h"

namespace lode::browse {

struct Box {
  std::string_view name;
  query::Field field;
  std::string_view text;
};

// Those of `defs` (or `def`), `full` (or `q`), `hist`, `path`, `refs` (or `symbol`) and `type` that are not
// blank. A box may repeat.
std::vector<Box> filled_boxes(const http::Fields& parameters);

// The files that match every box. None if all are blank. Throws SyntaxError.
std::optional<query::Query> parse_boxes(const http::Fields& parameters);

// By OpenGrok's name ("relevancy", "fullpath", "lastmodtime") or the command line's.
std::optional<query::Order> find_order(std::string_view name);

// From `sort`; by default, relevance. Throws Error.
query::Order read_order(const http::Fields& parameters);

// From `before` and `after`, or `context` for both.
Surround read_surround(const http::Fields& parameters);

// From `pattern`, `in`, `case`, `literal`, `word`, `multiline`, `invert`, `glob`, `type` and those above. It
// points into them.
GrepQuery read_grep_query(const http::Fields& parameters);

// `text` in quotes, with what the query language would misread escaped.
std::string quoted(std::string_view text);

}  // namespace lode::browse
