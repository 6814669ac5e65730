#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/index_options.h"
#include "cli/options.h"
#include "grep/printer.h"
#include "grep/search.h"

namespace lode::cli {

// The command line of `lode grep`, with ripgrep's rules for which flag overrides which already applied.
struct GrepFlags {
  std::vector<std::string> patterns;
  regex::Options syntax;
  grep::Request request;  // lacks its regex and callbacks
  grep::Style style;
  grep::LineFormat format;
  std::optional<grep::Summary> summary;
  bool json = false;
  bool lists_files = false;
  bool lists_types = false;
  bool messages = true;
  IndexOptions index;
};

// Reads pattern files too. Throws Error, or Help.
GrepFlags read_grep_flags(Arguments arguments);

}  // namespace lode::cli
