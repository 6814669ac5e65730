#include "query/ir_files.h"

#include "index/builder.h"
#include "index/passage.h"
#include "ir/extractor.h"
#include "query/narrow.h"

namespace lode::query {

std::vector<index::FileId> files_for(const index::Snapshot& snapshot, const ir::Pattern& pattern,
                                     const index::FileSet& within) {
  index::FileSet files = files_with_features(snapshot, pattern.features(), within);
  for (const index::FileId file : within) {
    if (index::is_ir(snapshot.language(file)) && snapshot.document(file).size() > index::kMaxIrSize)
      files.insert(file);
  }
  return files.members();
}

std::string_view facts_of(const index::Document& document, std::string& storage) {
  if (document.segment == nullptr) return {};
  if (document.size() <= index::kMaxIrSize) return document.segment->facts_of(document.content);
  index::Passage whole;
  whole.load(*document.segment, document.blocks);
  return storage = ir::Extractor().extract(whole.text()).facts;
}

}  // namespace lode::query
