#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "base/file.h"
#include "source/walk.h"

namespace lode::source {

// Opens a regular file below the folder `root` without blocking, and without following a link in any
// part of `path`. Throws SystemError.
Descriptor open_beneath(int root, const std::string& path);

// Fills some of a buffer, and returns how much: 0 at the end. Throws Error.
using ByteSource = std::function<size_t(char* buffer, size_t size)>;

// Reads files as UTF-8, in chunks of whole lines. One reader serves many files in turn, with one buffer.
// It never maps a file, so one that grows or shrinks meanwhile is read as far as it goes.
class TextReader {
 public:
  static constexpr size_t kChunkSize = 32 << 20;

  // A regular file up to `chunk_size` comes as one chunk. From a pipe, lines come as they arrive.
  explicit TextReader(size_t chunk_size = kChunkSize) : chunk_size_(chunk_size) {}

  // Starts on `fd`, which stays the caller's. A byte-order mark says the encoding, and is dropped; without
  // one, `encoding` (iconv's name for it) does; else the bytes come as they are, valid or not.
  void open(int fd, std::string_view path, std::string_view encoding = {});
  // The same for other bytes, which come as a regular file's do. The stamp is empty.
  void open(ByteSource source, std::string_view path, std::string_view encoding = {});

  // The first 64 KiB or so of the text, which next() will give again: enough to pass over a binary file
  // without reading it all. Only before next().
  std::string_view peek();

  // The next chunk, or nothing at the end; valid until the next call. Throws Error.
  // A line comes whole, unless it is longer than kChunkSize and holds a NUL: it may be cut after one.
  std::string_view next();

  // Whether the chunk just returned is known to be the last. True for a file that came as one chunk.
  bool done() const { return ended_ && given_ == size_; }

  // As it was before reading began.
  const Stamp& stamp() const { return stamp_; }

 private:
  void start();
  void read_some(size_t most);

  size_t chunk_size_;
  ByteSource source_;
  std::string path_, encoding_;
  Stamp stamp_;
  bool is_stream_ = false;
  bool started_ = false;
  bool ended_ = true;
  uint64_t unread_ = 0;  // by the stamp, while the source is a regular file

  struct Free {
    void operator()(char* bytes) const;
  };
  std::unique_ptr<char, Free> buffer_;
  size_t capacity_ = 0, size_ = 0, given_ = 0;
};

// All of `bytes` as TextReader would give them.
std::string decode_text(std::string_view bytes, std::string_view encoding = {});

}  // namespace lode::source
