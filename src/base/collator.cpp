#include "base/collator.h"

#include <algorithm>

namespace lode {

void Collator::write(size_t turn, std::string& text) {
  std::unique_lock lock(mutex_);
  moved_.wait(lock, [&] { return turn == current_ || stopped(); });
  lock.unlock();
  emit(text);
}

void Collator::finish(size_t turn, std::string& text) {
  constexpr size_t kMaxEarly = 16 << 20;
  std::unique_lock lock(mutex_);
  moved_.wait(lock, [&] { return turn == current_ || early_size_ < kMaxEarly || stopped(); });
  if (turn != current_) {
    early_size_ += text.size();
    early_.emplace(turn, text);  // a copy, so that the thread keeps its warm buffer
    text.clear();
    return;
  }
  for (decltype(early_)::node_type next;;) {
    lock.unlock();
    emit(next ? next.mapped() : text);
    lock.lock();
    next = early_.extract(++current_);
    moved_.notify_all();
    if (!next) return;
    early_size_ -= next.mapped().size();
  }
}

void Collator::stop() {
  const std::scoped_lock lock(mutex_);
  stopped_ = true;
  moved_.notify_all();
}

void Collator::emit(std::string& text) {
  if (!text.empty() && !stopped()) {
    const size_t dropped = std::min(skipped_, text.size());
    skipped_ -= dropped;
    try {
      emit_(std::string_view(text).substr(dropped));
    } catch (...) {
      stop();
      throw;
    }
  }
  text.clear();
}

}  // namespace lode
