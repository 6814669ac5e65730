#include "web/guard.h"

#include <fmt/core.h>

#include <algorithm>

#include "http/server.h"
#include "text/unicode.h"

namespace lode::web {
namespace {

constexpr std::pair<std::string_view, std::string_view> kSafetyHeaders[] = {
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
     "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"},
    {"X-Content-Type-Options", "nosniff"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Referrer-Policy", "same-origin"},
    {"Cache-Control", "private, no-cache"},
};

// "::1" for "[::1]:8080".
std::string_view without_port(std::string_view host) {
  return host.starts_with('[') ? host.substr(1, host.find(']') - 1) : host.substr(0, host.find(':'));
}

bool is_cross_origin(const http::Request& request) {
  const http::Fields& headers = request.headers;
  // Browsers send this to loopback and over HTTPS. Unlike Origin, it holds behind a proxy that changes Host.
  if (const std::string_view site = headers["sec-fetch-site"]; !site.empty()) {
    const bool is_link = request.method == "GET" && headers["sec-fetch-dest"] == "document";
    return site != "same-origin" && site != "none" && !is_link;
  }
  return headers.has("origin") && !headers["origin"].ends_with(fmt::format("://{}", headers["host"]));
}

}  // namespace

void check_origin(const http::Request& request, std::span<const std::string> hosts) {
  if (request.headers.all("host").size() != 1) throw http::Refusal(400, "a request needs one Host header");
  const std::string host = text::fold(without_port(request.headers["host"]));
  const auto is_it = [&](const std::string& known) { return text::fold(known) == host; };
  if (http::kind_of_host(host) == http::Host::Name && std::ranges::none_of(hosts, is_it))
    throw http::Refusal(
        421, fmt::format("this server is not '{0}'; `lode serve --host {0}` would make it so", host));
  if (is_cross_origin(request)) throw http::Refusal(403, "pages of other sites may not read this one");
}

void add_safety_headers(http::Response& response) {
  for (const auto& [name, value] : kSafetyHeaders) {
    if (!response.headers.has(name)) response.headers.add(name, value);
  }
}

}  // namespace lode::web
