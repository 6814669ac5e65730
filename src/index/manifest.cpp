#include "index/manifest.h"

#include "base/hash.h"

namespace lode::index {
namespace {

std::string sealed(std::string bytes) {
  put_fixed(bytes, hash64(bytes));
  return bytes;
}

ByteReader unsealed(std::string_view bytes) {
  const std::string_view body = bytes.substr(0, bytes.size() - sizeof(uint64_t));
  if (bytes.size() < sizeof(uint64_t) || hash64(body) != load<uint64_t>(&bytes[body.size()])) {
    throw CorruptData("the index's manifest is damaged");
  }
  return ByteReader(body);
}

constexpr std::string Mount::* kMountTexts[] = {&Mount::name,   &Mount::project, &Mount::branch,
                                                &Mount::source, &Mount::commit,  &Mount::submodules};

}  // namespace

std::string encode(const Recipe& recipe) {
  std::string bytes;
  put_string(bytes, recipe.root);
  put_fixed(bytes, recipe.rules.no_ignore);
  put_fixed(bytes, recipe.definitions);
  put_varint(bytes, recipe.rules.excludes.size());
  for (const std::string& exclude : recipe.rules.excludes) put_string(bytes, exclude);
  if (recipe.has_projects()) put_fixed(bytes, recipe.projects);
  return sealed(std::move(bytes));
}

Recipe decode_recipe(std::string_view bytes) {
  ByteReader reader = unsealed(bytes);
  Recipe recipe{.root = std::string(reader.string())};
  recipe.rules.no_ignore = reader.fixed<uint8_t>() != 0;
  recipe.definitions = reader.fixed<uint8_t>() != 0;
  for (uint64_t count = reader.varint(); count > 0; --count)
    recipe.rules.excludes.emplace_back(reader.string());
  if (!reader.done()) recipe.projects = reader.fixed<Recipe::Projects>();
  return recipe;
}

std::string encode(const Manifest& manifest) {
  std::string bytes;
  put_string(bytes, encode(manifest.recipe));
  put_fixed(bytes, manifest.version);
  put_fixed(bytes, manifest.languages);
  put_fixed(bytes, manifest.settings);
  put_fixed(bytes, manifest.updated);
  put_fixed(bytes, manifest.base);
  put_fixed(bytes, manifest.recent);
  if (manifest.recipe.has_projects()) put_varint(bytes, manifest.mounts.size());
  for (const Mount& mount : manifest.mounts) {
    for (const auto text : kMountTexts) put_string(bytes, mount.*text);
    put_fixed(bytes, mount.is_listed);
  }
  for (const PartId segment : manifest.segments) put_fixed(bytes, segment);
  return sealed(std::move(bytes));
}

Manifest decode_manifest(std::string_view bytes) {
  ByteReader reader = unsealed(bytes);
  Manifest manifest{.recipe = decode_recipe(reader.string()), .version = reader.fixed<uint32_t>()};
  if (manifest.version != kFormatVersion) return manifest;
  manifest.languages = reader.fixed<uint64_t>();
  manifest.settings = reader.fixed<uint64_t>();
  manifest.updated = reader.fixed<int64_t>();
  manifest.base = reader.fixed<PartId>();
  manifest.recent = reader.fixed<PartId>();
  for (uint64_t count = manifest.recipe.has_projects() ? reader.varint() : 0; count > 0; --count) {
    Mount& mount = manifest.mounts.emplace_back();
    for (const auto text : kMountTexts) mount.*text = reader.string();
    mount.is_listed = reader.fixed<uint8_t>() != 0;
  }
  while (!reader.done()) manifest.segments.push_back(reader.fixed<PartId>());
  return manifest;
}

}  // namespace lode::index
