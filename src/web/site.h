#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "browse/route.h"
#include "browse/tree.h"
#include "web/metrics.h"

namespace lode::web {

struct SiteOptions {
  std::vector<std::string> hosts;       // the names that it answers to, beside localhost and IP addresses
  std::function<size_t()> connections;  // for the metrics
};

// The pages and the API, at / and again under /source. Threads may share one.
class Site {
 public:
  Site(browse::Tree& tree, SiteOptions options);

  std::span<const browse::Route> routes() const { return routes_; }

  http::Response answer(const http::Request& request);

 private:
  // Where a request leads.
  struct Destination {
    const http::Request& request;
    std::string_view prefix;
    std::string_view path;  // after that
    const browse::Route* route = nullptr;
    std::string_view rest;
    std::string user;

    browse::Context context(const browse::View& view, bool is_ready) const {
      return {view, request, prefix, rest, is_ready};
    }
  };

  void find_route(Destination& to) const;
  void sign_in(Destination& to) const;
  http::Response respond(Destination& to);
  http::Response handle(const Destination& to);
  void with_view(const Destination& to, const std::function<void(const browse::View&)>& use);
  browse::View empty_view(const Destination& to) const;
  http::Response refuse(const Destination& to, int status, std::string_view message) const;
  http::Response ask_to_wait(const Destination& to, std::string_view message) const;

  browse::Tree& tree_;
  const SiteOptions options_;
  const index::Snapshot nothing_;
  std::vector<browse::Route> routes_;
  Metrics metrics_;
};

}  // namespace lode::web
