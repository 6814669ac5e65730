#include "pages/revision.h"

#include "pages/wording.h"

namespace lode::pages {

Html describe(const history::Commit& commit) {
  return Html(R"({} <span class="dim">· {} · {}</span>)", commit.summary(), commit.author,
              date(commit.authored));
}

Html revision_notice(const Revision& revision, const std::optional<Url>& now) {
  Html notice("At <code>{}</code>: {}", short_id(revision.commit), describe(revision.commit));
  if (now) notice.add(R"( · <a href="{}">See it as it is now</a>)", *now);
  return notice;
}

}  // namespace lode::pages
