#pragma once

#include <string>
#include <string_view>

#include "http/message.h"

namespace lode::http {

// Percent-encodes all but letters, digits, `-._~` and `/`. The result needs no more escaping in a path, a
// parameter, a fragment, a header or an HTML attribute.
void append_encoded(std::string& out, std::string_view text);
std::string encoded(std::string_view text);

// As in a form, `+` is a space. "" if it is malformed.
std::string decoded(std::string_view text);

// "a=1&b=2"
std::string query_string(const Fields& parameters);

// Fills in a request's path and parameters from its target. False if that is malformed.
bool decode_target(Request& request);

}  // namespace lode::http
