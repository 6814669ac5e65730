#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

#include "browse/view.h"
#include "workspace/workspace.h"

namespace lode::browse {

using workspace::NotReady;

struct Caller {
  std::string user;  // "" if they are not signed in
  Selection selection;
};

// A workspace that is indexed, watched and tended in the background for as long as this lives. It also tells
// other lode processes that the index is current, which spares them a sweep. Threads may share one.
class Tree {
 public:
  enum class Stage : uint8_t { Indexing, Tagging, Ready };
  enum class Patience : uint8_t { Brief, Endless };

  // `user` is the caller where a call names none. Throws as Workspace::check_guard() does.
  explicit Tree(std::shared_ptr<workspace::Workspace> workspace, std::string user = {});
  Tree(const Tree&) = delete;
  ~Tree() { cancel(); }

  workspace::Workspace& workspace() const { return *workspace_; }
  Stage stage() const;

  // Calls `reader` with all that the caller may see of the tree as it is now. This is the only way to it, and
  // so the one place where access is enforced. Throws NotReady, if patience is brief.
  void read(Patience patience, const std::stop_token& stop, const std::function<void(const View&)>& reader,
            const std::optional<Caller>& caller = {});

  // Stops all indexing, for good.
  void cancel();

 private:
  void keep(const std::stop_token& stop);
  void keep_histories(const std::stop_token& stop);
  void keep_mirrors(const std::stop_token& stop);
  bool rest(std::chrono::milliseconds time, const std::stop_token& stop);
  bool catch_up();
  void reach(Stage stage);
  void await(Stage stage, Patience patience, const std::stop_token& stop);

  const std::shared_ptr<workspace::Workspace> workspace_;
  const Caller usual_caller_;
  mutable std::mutex mutex_;
  std::condition_variable_any advanced_;
  Stage stage_ = Stage::Indexing;
  std::vector<std::jthread> keepers_;
};

}  // namespace lode::browse
