#include "workspace/access.h"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <nettle/sha2.h>
#include <sys/random.h>

#include <algorithm>
#include <span>

#include "workspace/overlaps.h"
#include "workspace/settings.h"

namespace lode::workspace {
namespace {

std::string hexadecimal(std::span<const uint8_t> bytes) {
  std::string text;
  for (const uint8_t byte : bytes) text += fmt::format("{:02x}", byte);
  return text;
}

}  // namespace

bool is_user_name(std::string_view name) {
  return !name.empty() && name != kAnyUser && name != kAnyone && !name.starts_with('@');
}

std::string make_token() {
  uint8_t bytes[32];
  if (::getrandom(bytes, sizeof bytes, 0) != sizeof bytes) throw SystemError("getrandom");
  return "lode_" + hexadecimal(bytes);
}

// A token is too long to guess, so the hash needs neither salt nor slowness.
std::string hash_token(std::string_view token) {
  sha256_ctx state{};
  uint8_t digest[SHA256_DIGEST_SIZE];
  sha256_init(&state);
  sha256_update(&state, token.size(), reinterpret_cast<const uint8_t*>(token.data()));
  sha256_digest(&state, sizeof digest, digest);
  return "sha256:" + hexadecimal(digest);
}

std::optional<std::string> normal_address(const std::string& text) {
  in6_addr address{};
  char normal[INET6_ADDRSTRLEN] = "";
  const std::string wide = text.find(':') == text.npos ? "::ffff:" + text : text;
  if (::inet_pton(AF_INET6, wide.c_str(), &address) != 1) return std::nullopt;
  return ::inet_ntop(AF_INET6, &address, normal, sizeof normal);
}

bool Access::admits(const AllowList& list, std::string_view user) const {
  return std::ranges::any_of(list, [&](std::string_view entry) {
    if (entry == kAnyone || user.empty()) return entry == kAnyone;
    if (!entry.starts_with('@')) return entry == kAnyUser || entry == user;
    const auto team = teams.find(entry.substr(1));
    return team != teams.end() && std::ranges::count(team->second, user) > 0;
  });
}

std::optional<std::string> Access::user_of_token(std::string_view token) const {
  const auto found = users_by_hash.find(hash_token(token));
  return found != users_by_hash.end() ? std::optional(found->second) : std::nullopt;
}

bool Access::trusts(const std::string& address) const {
  const std::optional<std::string> normal = normal_address(address);
  return normal && std::ranges::count(proxies, *normal) > 0;
}

bool Viewer::is_in(const AllowList& list) const {
  return !settings_->access || settings_->access->admits(list, user_);
}

bool Viewer::may_read_others() const { return !settings_->access || is_in(settings_->access->allow); }
bool Viewer::is_admin() const { return !settings_->access || is_in(settings_->access->admins); }

bool Viewer::may_read(std::string_view project) const {
  const auto found = settings_->projects.find(project);
  if (found == settings_->projects.end() || !found->second.allow) return may_read_others();
  return is_in(*found->second.allow);
}

bool Viewer::may_read_something() const {
  return may_read_others() || std::ranges::any_of(settings_->projects, [&](const auto& project) {
           return may_read(project.first);
         });
}

bool Viewer::may_see_index() const {
  return is_admin() && may_read_others() &&
         std::ranges::all_of(settings_->projects,
                             [&](const auto& project) { return may_read(project.first); });
}

void Viewer::restrict(index::Snapshot& snapshot) const {
  std::vector<std::string> shown, hidden = guarded_paths(*this, snapshot.manifest());
  if (!settings_->access && hidden.empty()) return;
  if (std::erase(hidden, "") == 0 && may_read_others()) shown.emplace_back();
  for (const auto& [name, project] : settings_->projects) {
    if (!may_read(name)) {
      hidden.push_back(name);
    } else if (project.allow && !project.is_listed() && snapshot.manifest().recipe.has_projects()) {
      shown.push_back(name);  // otherwise, a folder of this name below the root is not the project
    }
  }
  for (const index::Mount& mount : snapshot.manifest().mounts) {
    // The index may still hold a project that the settings, and so its allow list, have dropped.
    const bool is_known =
        !settings_->access || !mount.is_listed || settings_->projects.contains(mount.project);
    (is_known && may_read(mount.project) ? shown : hidden).push_back(mount.name);
  }
  snapshot.limit({std::move(shown), std::move(hidden)});
}

}  // namespace lode::workspace
