#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <string_view>

#include "browse/route.h"

namespace lode::web {

// Counts requests by their route, which is never a caller's text. Threads may share one.
class Metrics {
 public:
  // The route is then listed, even if it has no requests. Its text must outlive this.
  void add_route(std::string_view route);
  void record(std::string_view route, int status, std::chrono::duration<double> time);

  // In Prometheus's text format, with the figures of the caller's snapshot.
  http::Response report(const browse::Context& context, size_t connections) const;

 private:
  static constexpr std::array kBounds{0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10.0};  // in seconds

  struct Tally {
    std::map<int, uint64_t> statuses;
    std::array<uint64_t, kBounds.size()> within{};
    uint64_t count = 0;
    double seconds = 0;
  };

  mutable std::mutex mutex_;
  std::map<std::string_view, Tally> routes_;
};

}  // namespace lode::web
