// The routes that answer programs. docs/openapi.yaml describes each.
#pragma once

#include <span>

#include "browse/results.h"
#include "browse/route.h"
#include "query/query.h"

namespace lode::web {

class Json;

// Under /api/v1.
std::span<const browse::Route> opengrok_routes();
// Under /api/lode.
std::span<const browse::Route> search_routes();
std::span<const browse::Route> browse_routes();
std::span<const browse::Route> ir_routes();
// Under both.
std::span<const browse::Route> history_routes();
std::span<const browse::Route> project_routes();

// A path as OpenGrok's API gives it, and takes it.
inline std::string from_root(std::string_view path) { return '/' + std::string(path); }
std::string_view path_parameter(const browse::Context& context);

// Its fields, less its whole message.
void write_commit(Json& json, const history::Commit& commit);

// That of the request's boxes. Throws Error if there is none.
query::Query query_of(const browse::Context& context);

// From `start` and `count`.
browse::Paging paging_of(const browse::Context& context, size_t usual_count);

}  // namespace lode::web
