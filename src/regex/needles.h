// The fixed-length strings that a pattern cannot match without.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "regex/scan.h"
#include "regex/syntax.h"

namespace lode::regex {

struct Needle {
  struct Check {
    size_t offset;
    Assertion assertion;
  };

  std::vector<ByteSet> bytes;  // what each position allows
  std::vector<Check> checks;
};

// Every match holds one of the needles, or one of the strays.
struct Needles {
  std::vector<Needle> any;
  // Rare cases of letters, such as ſ for s, left out of the needles because they are longer.
  std::vector<std::string> strays;
  // Wherever a needle is found, it is a whole match.
  bool exact = false;
};

// Whether they are best found with a WindowTable.
bool suit_a_table(const std::vector<Needle>& needles);

// Nothing, if there are none rare enough to repay looking for.
std::optional<Needles> find_needles(const Node& root);

}  // namespace lode::regex
