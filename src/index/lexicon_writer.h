#pragma once

#include <string>

#include "index/part.h"
#include "index/postings.h"
#include "index/term_pool.h"

namespace lode::index {

// Writes the lexicon of the terms that `log` posts to blocks, and appends its description to `record`.
void write_lexicon(const TermPool& pool, PostingLog log, PartWriter& out, std::string& record);

}  // namespace lode::index
