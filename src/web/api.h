// The routes that answer programs. docs/openapi.yaml describes each.
#pragma once

#include <span>

#include "browse/results.h"
#include "browse/route.h"
#include "query/query.h"

namespace lode::web {

// Under /api/v1.
std::span<const browse::Route> opengrok_routes();
// Under /api/lode.
std::span<const browse::Route> search_routes();
std::span<const browse::Route> browse_routes();
std::span<const browse::Route> ir_routes();

// That of the request's boxes. Throws Error if there is none.
query::Query query_of(const browse::Context& context);

// From `start` and `count`.
browse::Paging paging_of(const browse::Context& context, size_t usual_count);

}  // namespace lode::web
