#include "pages/pages.h"

#include "pages/handlers.h"

namespace lode::pages {

std::span<const browse::Route> routes() {
  using enum browse::Route::Index;
  static constexpr browse::Route kRoutes[] = {
      {"/", home_page},
      {"/index.jsp", home_page},
      {"/search", search_page},
      {"/s", definition_page},
      {"/more/*", more_page},
      {"/ir", pattern_page},
      {"/find", finder_page},
      {"/xref/*", xref_page},
      {"/graph/*", graph_page},
      {"/raw/*", raw_file},
      {"/download/*", download_file},
      {"/history/*", history_page},
      {"/rss/*", history_feed},
      {"/diff/*", diff_page},
      {"/part/chunk/*", chunk_part},
      {"/part/name/*", name_card_part},
      {"/part/value/*", value_card_part},
      {"/part/completions", completions_part, IfReady},
      {"/help.jsp", help_page, IfReady},
      {"/status.jsp", status_page, IfReady},
      {"/settings.jsp", settings_page, IfReady},
      {"/settings.jsp", save_settings, Unused, "POST"},
      {"/opensearch", opensearch_description, IfReady},
      {"/static/*", static_asset, Unused},
  };
  return kRoutes;
}

}  // namespace lode::pages
