#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>

namespace lode::history {

// Keeps the most recently used results of some slow work. Threads may share one, and never wait for each
// other's work.
template <typename Key, typename Value>
class Memo {
 public:
  explicit Memo(size_t capacity) : capacity_(capacity) {}

  std::shared_ptr<const Value> get(const Key& key, const auto& make) {
    std::unique_lock lock(mutex_);
    if (const auto kept = entries_.find(key); kept != entries_.end()) {
      kept->second.used = ++uses_;
      return kept->second.value;
    }
    lock.unlock();
    auto value = std::make_shared<const Value>(make());
    lock.lock();
    if (entries_.size() == capacity_)
      entries_.erase(
          std::ranges::min_element(entries_, {}, [](const auto& kept) { return kept.second.used; }));
    entries_[key] = {value, ++uses_};
    return value;
  }

 private:
  struct Entry {
    std::shared_ptr<const Value> value;
    uint64_t used = 0;
  };

  const size_t capacity_;
  std::mutex mutex_;
  uint64_t uses_ = 0;
  std::map<Key, Entry> entries_;
};

}  // namespace lode::history
