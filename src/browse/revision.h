#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "browse/route.h"
#include "history/history.h"

namespace lode::browse {

// A commit of the repository that holds some path.
struct Revision {
  std::shared_ptr<const history::History> history;
  history::Commit commit;

  // "" is the newest commit. Throws NotFound.
  static Revision named(const View& view, std::string_view path, std::string_view name);
  // The one that `r` asks for. None stands for the working files, which are all there is without history.
  static std::optional<Revision> asked_for(const Context& context, std::string_view path);

  // A file's bytes then, under whatever name it had.
  std::optional<std::string> read(std::string_view path) const;
  // The same. Throws NotFound.
  std::string bytes(std::string_view path) const;
  // The same as UTF-8. Throws NotFound, or Error if it is not text.
  std::string text(const View& view, std::string_view path) const;
  std::string path_then(std::string_view path) const;
};

// What `r` says, unless that is OpenGrok's name for the working file.
std::string_view revision_name(const Context& context);

inline std::string_view short_id(const history::Commit& commit) { return commit.id.substr(0, 8); }

// As each_line(), at a revision unless that is "". Returns how many lines the file has.
uint32_t each_line_at(const View& view, std::string_view path, std::string_view revision, uint64_t first,
                      uint64_t last,
                      const std::function<bool(uint32_t number, std::string_view text)>& visit);

// A file's text, and who last changed each line.
struct Blame {
  // With no revision, of the file as it is indexed. Throws NotFound.
  Blame(const View& view, std::string_view path, std::string_view revision);

  Revision at;
  std::string text;
  std::vector<history::BlameSpan> spans;
};

// What changed in a file, as `diff -u` has it. With no `to`, up to the file as it is indexed.
std::string unified_diff(const View& view, std::string_view path, std::string_view from, std::string_view to);

}  // namespace lode::browse
