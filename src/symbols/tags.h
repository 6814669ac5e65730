// The tab format of Universal Ctags (tags(5)), with the fields that CtagsChild asks for:
//
//   NAME <tab> FILE <tab> LINE;" <tab> KIND [<tab> scope:KIND:NAME] [<tab> signature:TEXT] [<tab> end:LINE]
//
// Names and values escape backslashes and control characters as C does.
#pragma once

#include <string>
#include <vector>

#include "symbols/definition.h"

namespace lode::symbols {

// Appends the tags that are definitions: not locals, and not the names that ctags makes up for what has
// none. They point into `tags`, which is rewritten in place. Lines that are not tags are passed over.
void read_tags(std::string& tags, std::vector<Definition>& definitions);

}  // namespace lode::symbols
