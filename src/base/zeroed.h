#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

namespace lode {

// Pages straight from the kernel. They take no memory until touched, and go back as soon as they are
// freed. Large runs are huge pages, which halves the cost of random access.
void* map_zeroed(size_t bytes);
void unmap_zeroed(void* pages, size_t bytes);

// Gives the kernel the pages that malloc keeps after they are freed. For the end of a large piece of work.
void return_free_memory();

// A fixed array that starts as zeros.
template <typename T>
class Zeroed {
  static_assert(std::is_trivially_destructible_v<T>);

 public:
  Zeroed() = default;
  explicit Zeroed(size_t size) : data_(static_cast<T*>(map_zeroed(size * sizeof(T)))), size_(size) {}
  Zeroed(Zeroed&& other) noexcept
      : data_(std::exchange(other.data_, nullptr)), size_(std::exchange(other.size_, 0)) {}
  Zeroed& operator=(Zeroed other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    return *this;
  }
  ~Zeroed() { unmap_zeroed(data_, size_ * sizeof(T)); }

  size_t size() const { return size_; }
  T* data() const { return data_; }
  T* begin() const { return data_; }
  T* end() const { return data_ + size_; }
  T& operator[](size_t index) const { return data_[index]; }

  // Keeps the contents, and may move them.
  void grow(size_t size);

 private:
  T* data_ = nullptr;
  size_t size_ = 0;
};

void* remap_zeroed(void* pages, size_t bytes, size_t new_bytes);

template <typename T>
void Zeroed<T>::grow(size_t size) {
  data_ = static_cast<T*>(remap_zeroed(data_, size_ * sizeof(T), size * sizeof(T)));
  size_ = size;
}

}  // namespace lode
