#pragma once

#include <string>

#include "http/message.h"
#include "workspace/access.h"

namespace lode::web {

// The user that a trusted proxy names, or whose token comes as a bearer's or as a Basic password; else "".
// Throws http::Refusal for credentials that are wrong.
std::string user_of(const http::Request& request, const workspace::Access& access);

// Tells a client that is refused with 401 how to sign in.
void add_challenges(http::Response& response);

}  // namespace lode::web
