// One for each route, in a file named for its page.
#pragma once

#include "browse/route.h"

namespace lode::pages {

using Handler = http::Response(const browse::Context& context);

Handler home_page, help_page, status_page, settings_page, save_settings, opensearch_description, static_asset;
Handler search_page, definition_page, more_page, pattern_page, finder_page;
Handler xref_page, file_page, folder_page, graph_page, raw_file, download_file;
Handler history_page, history_feed, diff_page;

// The pieces of markup that scripts fetch.
Handler chunk_part, completions_part, name_card_part, value_card_part;

}  // namespace lode::pages
