#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/file.h"
#include "index/manifest.h"
#include "index/part.h"

namespace lode::index {

enum class PartKind : uint8_t { Segment, Tags, Catalog };

// The folder that holds one root's index. Its calls throw SystemError.
//
// Parts are written and synced before a manifest names them, and the manifest is replaced in one rename. So
// a writer that dies at any moment leaves the index as it was, and some files for the next to remove.
class Folder {
 public:
  enum class Lock : uint8_t {
    Files,  // to create catalogs and segments, and to commit
    Tags,   // to create tags, which can take a while and holds up nothing else
  };

  // Parts are then kept in memory, and there is no manifest.
  Folder() = default;
  explicit Folder(std::string path) : path_(std::move(path)) {}

  const std::string& path() const { return path_; }
  bool is_stored() const { return !path_.empty(); }

  // Whether something has been committed here, be it damaged or not.
  bool exists() const;
  // Whether a writer has written parts here, and has committed nothing.
  bool is_only_begun() const;

  // Throws CorruptData, also if it is missing.
  Manifest read_manifest() const;
  // From whichever copy is sound.
  std::optional<Recipe> read_recipe() const;

  // Null if there is no such file. Throws CorruptData.
  std::shared_ptr<const Part> open(PartKind kind, PartId id) const;
  std::vector<PartId> list(PartKind kind) const;

  // What source::Listings saved, or "". They check themselves, so writers that clash need no lock.
  std::string read_listings() const;
  void write_listings(std::string_view bytes) const;

  // Of all its files.
  uint64_t size() const;
  // Removes it, once no writer is at work.
  void destroy() const;

  // For its owner only, unless it is there.
  void create_folder() const;

  // Held until the descriptor is closed, which is empty if another holds it and `wait` is false. Makes the
  // folder if need be.
  Descriptor lock(Lock which, bool wait) const;

  // These need a lock.
  PartWriter create(PartKind kind) const;
  PartWriter create_tags(PartId segment) const;
  void remove(PartKind kind, PartId id) const;
  void commit(const Manifest& manifest) const;
  // Removes each part that the manifest does not name. Readers that have one mapped keep it.
  void sweep(const Manifest& manifest) const;

 private:
  std::string path_of(std::string_view name) const;
  std::string path_of(PartKind kind, PartId id) const;
  void replace(std::string_view name, std::string_view bytes) const;
  void sync() const;

  std::string path_;
};

}  // namespace lode::index
