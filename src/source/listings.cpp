#include "source/listings.h"

#include <linux/magic.h>
#include <sys/vfs.h>

#include <algorithm>

#include "base/bytes.h"
#include "base/hash.h"

namespace lode::source {

Listings::Listings(std::string saved) : saved_(std::move(saved)) {
  if (saved_.size() < sizeof(uint64_t)) return;
  const std::string_view body(saved_.data(), saved_.size() - sizeof(uint64_t));
  if (hash64_long(body) != load<uint64_t>(&saved_[body.size()])) return;
  for (ByteReader rest(body); !rest.done();)
    known_.push_back({rest.fixed<uint64_t>(), rest.fixed<Stamp>(), rest.string()});
}

// FAT, and some remote and FUSE file systems, leave a folder's times alone when its entries change.
bool Listings::keeps_times(int fd, dev_t device) {
  constexpr uint32_t kZfs = 0x2FC12FC1;
  constexpr uint32_t kTrusted[] = {
      EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC,      BTRFS_SUPER_MAGIC, F2FS_SUPER_MAGIC, kZfs,
      TMPFS_MAGIC,      OVERLAYFS_SUPER_MAGIC};
  const auto [found, is_new] = devices_.try_emplace(device);
  if (struct statfs status; is_new && fstatfs(fd, &status) == 0)
    found->second = std::ranges::count(kTrusted, static_cast<uint32_t>(status.f_type)) != 0;
  return found->second;
}

Listing Listings::of(int fd, std::string_view path) {
  const int64_t read_at = time_now();
  struct stat status;
  if (fstat(fd, &status) != 0) throw SystemError(path);
  const Stamp stamp = stamp_of(status);
  const uint64_t key = hash64(path);
  for (Known& known : std::ranges::equal_range(known_, key, {}, &Known::key)) {
    if (known.stamp != stamp) continue;
    Listing listing = Listing::decode(known.children);
    const std::scoped_lock lock(mutex_);
    known.is_used = true;
    return listing;
  }

  Listing listing = Listing::of(fd, path);
  listing.sort();
  if (is_unsettled(stamp, read_at) || std::ranges::count(listing.children, DT_UNKNOWN, &Child::type) > 0)
    return listing;
  std::string children = listing.encode();
  const std::scoped_lock lock(mutex_);
  if (keeps_times(fd, status.st_dev)) {
    learnt_size_ += sizeof stamp + children.size();
    learnt_.push_back({key, stamp, storage_.emplace_back(std::move(children))});
  }
  return listing;
}

bool Listings::is_worth_saving() const {
  return learnt_size_ > std::max<size_t>(saved_.size() / 16, 8 << 10);
}

std::string Listings::save() const {
  std::vector<Known> kept = learnt_;
  std::ranges::copy_if(known_, std::back_inserter(kept), &Known::is_used);
  std::ranges::sort(kept, {}, &Known::key);
  std::string bytes;
  for (const Known& known : kept) {
    put_fixed(bytes, known.key);
    put_fixed(bytes, known.stamp);
    put_string(bytes, known.children);
  }
  put_fixed(bytes, hash64_long(bytes));
  return bytes;
}

}  // namespace lode::source
