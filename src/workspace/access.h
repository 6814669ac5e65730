// Who may read which project.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "index/snapshot.h"

namespace lode::workspace {

struct Settings;

// Users, "@team", "*" for anyone who is signed in, and "anonymous" for anyone at all.
using AllowList = std::vector<std::string>;

inline constexpr std::string_view kAnyUser = "*";
inline constexpr std::string_view kAnyone = "anonymous";

// The settings' [access].
struct Access {
  AllowList allow{std::string(kAnyUser)};  // for a project with no list of its own, and files in no project
  AllowList admins;                        // who may ask for a fetch, and read the metrics
  std::map<std::string, std::vector<std::string>, std::less<>> teams;
  std::map<std::string, std::string, std::less<>> users_by_hash;  // of their tokens
  std::vector<std::string> proxies;                               // as normal_address() gives them
  std::string header = "x-remote-user";                           // in which those name the user

  bool admits(const AllowList& list, std::string_view user) const;
  std::optional<std::string> user_of_token(std::string_view token) const;
  bool trusts(const std::string& address) const;
};

// Whether an allow list would take it for one user.
bool is_user_name(std::string_view name);

// 256 random bits.
std::string make_token();
// "sha256:" and 64 hexadecimal digits.
std::string hash_token(std::string_view token);

// One spelling for each IP address; none for anything else.
std::optional<std::string> normal_address(const std::string& text);

// Someone who reads a workspace, and the settings that say what they may see.
class Viewer {
 public:
  // `user` is "" for one who is not signed in.
  Viewer(std::shared_ptr<const Settings> settings, std::string user)
      : settings_(std::move(settings)), user_(std::move(user)) {}

  const Settings& settings() const { return *settings_; }
  const std::string& user() const { return user_; }

  bool may_read(std::string_view project) const;
  bool may_read_something() const;
  // Without access control, everyone is.
  bool is_admin() const;
  // Its size, its progress and its time of change, which tell of every project: an admin who may read all.
  bool may_see_index() const;

  // Hides each file that they may not read.
  void restrict(index::Snapshot& snapshot) const;

 private:
  bool is_in(const AllowList& list) const;
  bool may_read_others() const;

  std::shared_ptr<const Settings> settings_;
  std::string user_;
};

}  // namespace lode::workspace
