// "Did you mean": words that some file of the view's selection holds, in place of those that none does.
#pragma once

#include <string>
#include <vector>

#include "browse/view.h"
#include "query/query.h"

namespace lode::browse {

// A word of a query that no file holds.
struct Correction {
  query::Field field;
  std::string typed;
  std::vector<std::string> words;  // the nearest first; never none
};
std::vector<Correction> did_you_mean(const View& whole, const query::Query& query, size_t most = 5);

}  // namespace lode::browse
