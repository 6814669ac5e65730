#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "browse/route.h"
#include "history/history.h"
#include "pages/html.h"

namespace lode::pages {

// That of the repository which holds a path. Null if there is none, or it has not been read yet.
std::shared_ptr<const history::History> history_of(const browse::Context& context, std::string_view path);

// A commit of the repository that holds some path.
struct Revision {
  std::shared_ptr<const history::History> history;
  history::Commit commit;

  // "" is the newest commit. Throws NotFound.
  static Revision named(const browse::Context& context, std::string_view path, std::string_view name);
  // The one that `r` asks for. None stands for the working files, which are all there is without history.
  static std::optional<Revision> asked_for(const browse::Context& context, std::string_view path);

  // A file's bytes then, under whatever name it had.
  std::optional<std::string> read(std::string_view path) const;
  std::string path_then(std::string_view path) const;
};

// What `r` says, unless that is OpenGrok's name for the working file.
std::string_view revision_name(const browse::Context& context);

inline std::string_view short_id(const history::Commit& commit) { return commit.id.substr(0, 8); }

// "Fix the parser · Ann Author · 03-Jan-2027".
Html describe(const history::Commit& commit);

}  // namespace lode::pages
