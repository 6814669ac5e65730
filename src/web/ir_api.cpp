// What `lode ir` answers, and the source view's cards.

#include "browse/hits.h"
#include "browse/ir_file.h"
#include "ir/annotate.h"
#include "ir/drawing.h"
#include "ir/summary.h"
#include "web/api.h"
#include "web/json.h"

namespace lode::web {
namespace {

using browse::Context;
using browse::Route;

browse::IrFile file_of(const Context& context) {
  return {context, context.request.parameters.required("file")};
}

http::Response match(const Context& context) {
  const http::Fields& parameters = context.request.parameters;
  const ir::Pattern pattern(parameters.required("pattern"), parameters.flag("types"));
  const browse::Paging paging = paging_of(context, 100);
  const auto hits = browse::pattern_hits(context, pattern, context.files_under(parameters["in"]), paging);
  Json json;
  json.open('{').field("total", hits.total).field("files", hits.files);
  json.field_if(paging.end() < hits.total, "next", paging.end());
  json.key("hits").objects(hits.page, [&](const browse::PatternHit& hit) {
    json.field("file", context.snapshot.path(hit.file))
        .field("function", hit.function)
        .field("line", hit.line);
    json.field("text", hit.text).key("bindings").open('{');
    for (size_t i = 0; i < hit.bindings.size(); ++i) json.field(pattern.variables()[i], hit.bindings[i]);
    json.close('}');
  });
  return json.close('}').response();
}

http::Response facts(const Context& context) {
  const browse::IrFile file = file_of(context);
  ir::Summariser summariser;
  Json json;
  json.open('{').key("functions");
  json.array(file.functions(context.request.parameters["function"]), [&](const ir::Function& function) {
    std::string object;
    summariser.summarise(file.module(), function).append_json(object, file.path());
    json.raw(object);
  });
  json.key("problems").array(file.module().problems, [&](const ir::Problem& problem) {
    json.value(ir::describe(problem, file.module(), file.path()));
  });
  return json.close('}').response();
}

http::Response annotate(const Context& context) {
  return http::plain(ir::annotate(file_of(context).module()));
}

http::Response cfg(const Context& context) {
  const browse::IrFile file = file_of(context);
  const ir::Function& function = file.function(context.request.parameters.required("function"));
  if (!context.request.parameters.flag("svg")) return http::plain(ir::draw_dot(file.module(), function));
  return {200, "image/svg+xml", ir::draw_svg(file.module(), function)};
}

http::Response value(const Context& context) {
  const http::Fields& parameters = context.request.parameters;
  const browse::IrFile file = file_of(context);
  const ir::Card card = file.card(parameters.required("name"), parameters.number("line", 1));
  Json json;
  json.open('{').field("name", card.name).field("kind", card.kind).field_or_null("type", card.type);
  json.field_if(card.line > 0, "line", card.line).field_or_null("role", card.role);
  json.field("uses", card.uses).key("useLines").array(card.use_lines);
  json.key("predecessors").objects(card.predecessors, [&](const ir::Card::Predecessor& predecessor) {
    json.field("name", predecessor.name).field("line", predecessor.line);
  });
  return json.close('}').response();
}

constexpr Route kIrRoutes[] = {
    {"/api/lode/ir/match", match}, {"/api/lode/ir/facts", facts}, {"/api/lode/ir/annotate", annotate},
    {"/api/lode/ir/cfg", cfg},     {"/api/lode/ir/value", value},
};

}  // namespace

std::span<const Route> ir_routes() { return kIrRoutes; }

}  // namespace lode::web
