#include "pages/revision.h"

#include "pages/wording.h"

namespace lode::pages {

Html describe(const history::Commit& commit) {
  return Html(R"({} <span class="dim">· {} · {}</span>)", commit.summary(), commit.author,
              date(commit.authored));
}

}  // namespace lode::pages
