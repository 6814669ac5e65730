#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/file_printing.h"
#include "query/search.h"

namespace lode::cli {

// The output of a search with several scopes, kept until all are searched so that it has one order.
class HeldResults {
 public:
  explicit HeldResults(query::Order order) : order_(order) {}

  // Adds all of these files; or none, if the index proves damaged.
  void add(const Scope& scope, query::Search& search, std::span<const index::FileId> files,
           const Render& render);

  // Prints the first `most`, and returns how many that was.
  size_t print(size_t most, std::string_view separator, Output& output);

 private:
  struct File {
    double rank;       // the lowest is first
    std::string path;  // whole
    std::string text;
  };

  query::Order order_;
  std::vector<File> files_;
};

}  // namespace lode::cli
