#pragma once

#include <map>
#include <string>

#include "index/builder.h"
#include "index/update.h"

namespace lode::fuzz {

// An index in memory of these paths and texts.
inline index::Snapshot index_of(const std::map<std::string, std::string>& files) {
  const index::Folder memory;
  index::Builder builder(memory, {}, 1, 8 << 20, 0);
  index::Changes changes;
  for (const auto& [path, text] : files) {
    const text::Language& language = text::detect_language(path, text);
    const index::ContentRef content = builder.add(0, {path, &language, text});
    changes.put.push_back({.path = path, .facts = {.content = content, .language = language.id}});
  }
  builder.finish(0);
  changes.segments = builder.segments();
  return index::apply(memory, index::Snapshot(), changes);
}

}  // namespace lode::fuzz
