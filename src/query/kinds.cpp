#include "query/kinds.h"

#include <algorithm>

#include "text/unicode.h"
#include "text/words.h"

namespace lode::query {
namespace {

constexpr std::string_view kSynonyms[] = {"function func subroutine procedure", "variable var",
                                          "constant const", "enumerator enumconstant", "macro define"};

constexpr std::string_view kOtherKinds =
    "alias annotation chapter class config constructor enum event field generator getter global "
    "implementation interface label member message method module multiclass namespace object package "
    "property protocol record rpc section service setter struct subsection table target trait type "
    "typealias typedef union";

}  // namespace

std::vector<std::string> names_of_kind(std::string_view kind) {
  const std::string folded = text::fold(kind);
  std::vector<std::string> all{folded};
  for (const std::string_view names : kSynonyms) {
    if (!text::words::contains(names, folded)) continue;
    for (const std::string_view name : text::words::split(names)) all.emplace_back(name);
  }
  return all;
}

bool is_usual_kind(std::string_view kind) {
  const auto has_it = [folded = text::fold(kind)](std::string_view names) {
    return text::words::contains(names, folded);
  };
  return has_it(kOtherKinds) || std::ranges::any_of(kSynonyms, has_it);
}

}  // namespace lode::query
