#include "mcp/session.h"

#include <cstdio>
#include <future>
#include <list>
#include <mutex>

#include "base/output.h"
#include "mcp/protocol.h"
#include "text/cutting.h"

namespace lode::mcp {
namespace {

constexpr size_t kMaxMessageSize = 4 << 20;
constexpr size_t kMostCalls = 64;  // at once

class Session {
 public:
  explicit Session(browse::Tree& tree) : tree_(tree) {}
  Session(const Session&) = delete;
  ~Session() {
    for (const Call& call : calls_) call.stop.request_stop();
  }

  void take(std::string_view line) {
    if (text::is_all_space(line)) return;
    if (line.size() > kMaxMessageSize) return send(Message("").refusal("a message may have 4 MiB at most"));
    Message message(line);
    const std::string cancelled = message.cancelled_id();
    for (const Call& call : calls_) {
      if (!cancelled.empty() && call.id == cancelled) call.stop.request_stop();
    }
    if (!message.is_slow()) return send(message.answer(tree_, {}));

    calls_.remove_if([](Call& call) { return call.has_ended(); });
    if (calls_.size() == kMostCalls) finish_oldest();
    Call& call = calls_.emplace_back(Call{message.id()});
    call.done =
        std::async(std::launch::async, [this, message = std::move(message), stop = call.stop.get_token()] {
          send(message.answer(tree_, stop));
        });
  }

  void finish() {
    while (!calls_.empty()) finish_oldest();
  }

 private:
  struct Call {
    std::string id;
    std::stop_source stop;
    std::future<void> done;

    // Rethrows a failure to write.
    bool has_ended() {
      if (done.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return false;
      done.get();
      return true;
    }
  };

  void finish_oldest() {
    calls_.front().done.get();
    calls_.pop_front();
  }

  void send(const std::string& line) {
    if (line.empty()) return;
    const std::scoped_lock guard(mutex_);
    output_.write(line + '\n');
    output_.flush();
  }

  browse::Tree& tree_;
  std::mutex mutex_;
  Output output_;
  std::list<Call> calls_;
};

}  // namespace

void serve_standard_streams(browse::Tree& tree) {
  Session session(tree);
  std::string line;
  for (int byte = 0; (byte = std::getchar()) != EOF;) {
    if (byte == '\n') {
      session.take(std::exchange(line, {}));
    } else if (line.size() <= kMaxMessageSize) {
      line += static_cast<char>(byte);
    }
  }
  session.take(line);
  session.finish();
}

}  // namespace lode::mcp
