// Keeps other sites' pages from reading the tree through a user's browser.
#pragma once

#include <span>
#include <string>

#include "http/message.h"

namespace lode::web {

// A page elsewhere can point a name of its own at this server, so the Host must be an IP address, localhost
// or one of `hosts`. And such a page may only lead the browser here, not load anything. Throws http::Refusal.
void check_origin(const http::Request& request, std::span<const std::string> hosts);

// Adds those that the response does not have already.
void add_safety_headers(http::Response& response);

}  // namespace lode::web
