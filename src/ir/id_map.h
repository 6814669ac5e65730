#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace lode::ir {

// An index that points at nothing.
inline constexpr uint32_t kNone = UINT32_MAX;

// Folds one more number into a hash.
inline uint64_t mix(uint64_t hash, uint64_t number) {
  hash = (std::rotl(hash, 29) ^ 0x2545F4914F6CDD1D) * 0x9E3779B97F4A7C15 + number;
  hash = (hash ^ (hash >> 32)) * 0xD6E8FEB86659FD93;
  return hash ^ (hash >> 32);
}

// Maps 64-bit hashes, which stand for names, types and constants, to indexes. It is cleared for every
// function, so clearing takes constant time however large it once grew.
class IdMap {
 public:
  IdMap() { clear(); }

  void clear() {
    slots_.assign(kFirstSize, Slot());
    mask_ = kFirstSize - 1;
    used_ = 0;
  }

  // kNone for a new hash, which the caller then replaces. The reference lasts until the next call.
  uint32_t& operator[](uint64_t hash) {
    Slot* slot = &slots_[place(hash)];
    if (slot->id == kNone) {
      if (++used_ > mask_ / 2) [[unlikely]] {
        grow();
        slot = &slots_[place(hash)];
      }
      slot->hash = hash;
    }
    return slot->id;
  }

  uint32_t find(uint64_t hash) const { return slots_[place(hash)].id; }

 private:
  static constexpr size_t kFirstSize = 64;

  struct Slot {
    uint64_t hash = 0;
    uint32_t id = kNone;
  };

  size_t place(uint64_t hash) const {
    size_t at = hash & mask_;
    while (slots_[at].id != kNone && slots_[at].hash != hash) at = (at + 1) & mask_;
    return at;
  }

  [[gnu::noinline]] void grow() {
    old_.assign(slots_.begin(), slots_.end());
    slots_.assign(old_.size() * 4, Slot());
    mask_ = slots_.size() - 1;
    for (const Slot& slot : old_) {
      if (slot.id != kNone) slots_[place(slot.hash)] = slot;
    }
  }

  std::vector<Slot> slots_, old_;
  size_t mask_ = 0;
  size_t used_ = 0;
};

}  // namespace lode::ir
