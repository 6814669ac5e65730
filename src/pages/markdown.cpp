#include "pages/markdown.h"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>

#include <cstdlib>
#include <memory>
#include <mutex>
#include <vector>

namespace lode::pages {
namespace {

template <auto kFree>
struct Freeing {
  void operator()(auto* pointer) const { kFree(pointer); }
};
template <typename T, auto kFree>
using Owned = std::unique_ptr<T, Freeing<kFree>>;

std::vector<cmark_node*> images_in(cmark_node* document) {
  std::vector<cmark_node*> images;
  const Owned<cmark_iter, cmark_iter_free> walk(cmark_iter_new(document));
  for (cmark_event_type event; (event = cmark_iter_next(walk.get())) != CMARK_EVENT_DONE;) {
    cmark_node* node = cmark_iter_get_node(walk.get());
    if (event == CMARK_EVENT_EXIT && cmark_node_get_type(node) == CMARK_NODE_IMAGE) images.push_back(node);
  }
  return images;
}

// One within a link, such as a badge, leaves just its words.
void replace_by_link(cmark_node* image) {
  const bool is_in_link = cmark_node_get_type(cmark_node_parent(image)) == CMARK_NODE_LINK;
  cmark_node* link = cmark_node_new(is_in_link ? CMARK_NODE_CUSTOM_INLINE : CMARK_NODE_LINK);
  cmark_node_set_url(link, cmark_node_get_url(image));
  while (cmark_node* child = cmark_node_first_child(image)) {
    if (cmark_node_append_child(link, child) == 0) cmark_node_free(child);
  }
  cmark_node_free(cmark_node_replace(image, link) != 0 ? image : link);
}

}  // namespace

Html render_markdown(std::string_view text) {
  // While it parses, cmark-gfm keeps its extensions' characters in global tables.
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  cmark_gfm_core_extensions_ensure_registered();

  constexpr int kOptions = CMARK_OPT_VALIDATE_UTF8;  // and not CMARK_OPT_UNSAFE
  const Owned<cmark_parser, cmark_parser_free> parser(cmark_parser_new(kOptions));
  for (const char* name : {"table", "strikethrough", "autolink", "tasklist"})
    cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension(name));
  cmark_parser_feed(parser.get(), text.data(), text.size());
  const Owned<cmark_node, cmark_node_free> document(cmark_parser_finish(parser.get()));
  for (cmark_node* image : images_in(document.get())) replace_by_link(image);

  const Owned<char, std::free> markup(
      cmark_render_html(document.get(), kOptions, cmark_parser_get_syntax_extensions(parser.get())));
  Html html;
  html.trust(markup.get());
  return html;
}

}  // namespace lode::pages
