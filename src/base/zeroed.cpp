#include "base/zeroed.h"

#include <malloc.h>
#include <sys/mman.h>

#include <cstring>
#include <new>

namespace lode {
namespace {

constexpr size_t kHugePage = 2 << 20;

// The kernel aligns a mapping for huge pages only if its size is a multiple of theirs.
size_t rounded(size_t bytes) {
  return bytes < kHugePage ? bytes : (bytes + kHugePage - 1) & ~(kHugePage - 1);
}

void* advised(void* pages, size_t bytes) {
  if (pages == MAP_FAILED) throw std::bad_alloc();
  if (bytes >= kHugePage) ::madvise(pages, rounded(bytes), MADV_HUGEPAGE);
  return pages;
}

}  // namespace

void* map_zeroed(size_t bytes) {
  if (bytes == 0) return nullptr;
  constexpr int kFlags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
  return advised(::mmap(nullptr, rounded(bytes), PROT_READ | PROT_WRITE, kFlags, -1, 0), bytes);
}

void* remap_zeroed(void* pages, size_t bytes, size_t new_bytes) {
  if (pages == nullptr) return map_zeroed(new_bytes);
#ifdef LODE_THREAD_SANITIZER  // which does not follow mremap, and so takes an address's next use for a race
  void* copy = std::memcpy(map_zeroed(new_bytes), pages, bytes);
  unmap_zeroed(pages, bytes);
  return copy;
#else
  return advised(::mremap(pages, rounded(bytes), rounded(new_bytes), MREMAP_MAYMOVE), new_bytes);
#endif
}

void return_free_memory() { ::malloc_trim(0); }

void unmap_zeroed(void* pages, size_t bytes) {
  if (pages != nullptr) ::munmap(pages, rounded(bytes));
}

}  // namespace lode
