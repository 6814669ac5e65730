#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <stop_token>
#include <string>
#include <thread>

#include "browse/view.h"
#include "workspace/workspace.h"

namespace lode::browse {

// The text, or the definitions, are being indexed for the first time.
class NotReady : public Error {
 public:
  using Error::Error;
};

// A workspace that is indexed, watched and tended in the background for as long as this lives. It also tells
// other lode processes that the index is current, which spares them a sweep. Threads may share one.
class Tree {
 public:
  enum class Stage : uint8_t { Indexing, Tagging, Ready };
  enum class Patience : uint8_t { Brief, Endless };

  explicit Tree(std::shared_ptr<workspace::Workspace> workspace);
  Tree(const Tree&) = delete;
  ~Tree() { cancel(); }

  workspace::Workspace& workspace() const { return *workspace_; }
  Stage stage() const;

  // Calls `reader` with all of the tree as it is now. Throws NotReady, if patience is brief.
  void read(Patience patience, const std::stop_token& stop, const std::function<void(const View&)>& reader);

  // Stops all indexing, for good.
  void cancel();

 private:
  void keep(const std::stop_token& stop);
  bool catch_up();
  void reach(Stage stage);
  void await(Stage stage, Patience patience, const std::stop_token& stop);

  const std::shared_ptr<workspace::Workspace> workspace_;
  mutable std::mutex mutex_;
  std::condition_variable_any advanced_;
  Stage stage_ = Stage::Indexing;
  std::jthread keeper_;
};

}  // namespace lode::browse
