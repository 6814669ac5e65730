#pragma once

#include <string>
#include <string_view>

namespace lode::query {

// These give a regex for regex::Regex, to be matched against a whole token.

// From Lucene's dialect, in which `^` and `$` are plain characters, `@` is any string, `"…"` quotes and
// `<1-5>` is a range of numbers. Throws Error for its intersection and complement.
std::string translate_token_regex(std::string_view lucene);

// From a wildcard, in which `\` escapes.
std::string translate_wildcard(std::string_view wildcard);

}  // namespace lode::query
