// What a snapshot has, and lacks, of the files that a request asks for. These take an origin with a snapshot,
// and `entries` below it. They throw CorruptData.
#pragma once

#include <string>
#include <vector>

#include "grep/request.h"
#include "grep/target.h"

namespace lode::grep {

// Appends the text files that may give a result, in path order, and sets the origin's candidates. With
// `unmatched_too`, appends the others as well. It stops once there are `most` targets.
void add_stored(const Request& request, const index::FileSet& entries, bool unmatched_too, Origin& origin,
                std::vector<Target>& targets, size_t most = SIZE_MAX);

// Whether the request takes any of the files.
bool takes_any(const Request& request, const index::FileSet& entries, const Origin& origin);

// A few dozen, evenly spread.
index::FileSet sample_of(const index::FileSet& entries);

// Roughly what share of them the request takes.
double share_taken(const Request& request, const index::FileSet& entries, const Origin& origin);

// The files, links and folders whose text the snapshot lacks, and that the request brings in. From the
// origin.
std::vector<std::string> brought_in(const Request& request, const index::FileSet& entries,
                                    const Origin& origin);

}  // namespace lode::grep
