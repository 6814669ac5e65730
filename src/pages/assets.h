// The files of assets/, which embed.cmake compiles into the program.
#pragma once

#include <span>
#include <string_view>

namespace lode::pages {

struct Asset {
  std::string_view name;
  std::string_view bytes;
};

std::span<const Asset> assets();

// Changes whenever any of them does. It is part of their addresses, so browsers may keep them for ever.
std::string_view assets_version();

// Null if there is none.
inline const Asset* find_asset(std::string_view name) {
  for (const Asset& asset : assets()) {
    if (asset.name == name) return &asset;
  }
  return nullptr;
}

}  // namespace lode::pages
