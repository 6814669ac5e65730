#include "web/metrics.h"

#include <fmt/core.h>

#include "browse/status.h"

namespace lode::web {
namespace {

std::string heading(std::string_view name, std::string_view type, std::string_view help) {
  return fmt::format("# HELP lode_{0} {2}\n# TYPE lode_{0} {1}\n", name, type, help);
}

std::string gauge(std::string_view name, uint64_t value, std::string_view help) {
  return heading(name, "gauge", help) + fmt::format("lode_{} {}\n", name, value);
}

}  // namespace

void Metrics::add_route(std::string_view route) {
  const std::scoped_lock guard(mutex_);
  routes_.try_emplace(route);
}

void Metrics::record(std::string_view route, int status, std::chrono::duration<double> time) {
  const std::scoped_lock guard(mutex_);
  Tally& tally = routes_[route];
  ++tally.statuses[status];
  ++tally.count;
  tally.seconds += time.count();
  for (size_t i = 0; i < kBounds.size(); ++i) tally.within[i] += time.count() <= kBounds[i] ? 1 : 0;
}

http::Response Metrics::report(const browse::Context& context, size_t connections) const {
  const browse::Status summary(context);
  std::string out = gauge("ready", context.is_ready ? 1 : 0, "1 once the text has been indexed.");
  out += gauge("files", summary.files, "Files that are searched.");
  out += gauge("text_bytes", summary.text_size, "Their text.");
  out += gauge("index_bytes", summary.index_size, "The size of the index.");
  out += gauge("index_segments", summary.segments, "Its segments.");
  out += gauge("index_updated_timestamp_seconds", summary.updated / 1'000'000'000, "When it last changed.");
  out += gauge("http_connections", connections, "Open connections.");

  const std::scoped_lock guard(mutex_);
  out += heading("http_requests_total", "counter", "Requests answered.");
  for (const auto& [route, tally] : routes_) {
    for (const auto& [status, count] : tally.statuses)
      out += fmt::format("lode_http_requests_total{{route=\"{}\",status=\"{}\"}} {}\n", route, status, count);
  }
  out += heading("http_request_duration_seconds", "histogram", "The time to make a response.");
  for (const auto& [route, tally] : routes_) {
    const auto add = [&, path = route](std::string_view part, std::string_view labels, auto value) {
      out += fmt::format("lode_http_request_duration_seconds_{}{{route=\"{}\"{}}} {}\n", part, path, labels,
                         value);
    };
    for (size_t i = 0; i < kBounds.size(); ++i)
      add("bucket", fmt::format(",le=\"{}\"", kBounds[i]), tally.within[i]);
    add("bucket", ",le=\"+Inf\"", tally.count);
    add("sum", "", tally.seconds);
    add("count", "", tally.count);
  }
  return {200, "text/plain; version=0.0.4; charset=utf-8", std::move(out)};
}

}  // namespace lode::web
