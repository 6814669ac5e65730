#pragma once

#include <string>
#include <string_view>

#include "base/file.h"
#include "source/walk.h"

namespace lode::source {

// Opens a regular file below the folder `root` without blocking, and without following a link in any
// part of `path`. Throws SystemError.
Descriptor open_beneath(int root, const std::string& path);

// Reads files as UTF-8, in chunks of whole lines. One reader serves many files in turn, with one buffer.
// It never maps a file, so one that grows or shrinks meanwhile is read as far as it goes.
class TextReader {
 public:
  // A regular file up to this size comes as one chunk. From a pipe, lines come as they arrive.
  static constexpr size_t kChunkSize = 32 << 20;

  // Starts on `fd`, which stays the caller's. A byte-order mark says the encoding, and is dropped; without
  // one, `encoding` (iconv's name for it) does; else the bytes come as they are, valid or not.
  void open(int fd, std::string_view path, std::string_view encoding = {});

  // The next chunk, or nothing at the end; valid until the next call. Throws Error.
  std::string_view next();

  // Whether the chunk just returned is known to be the last. True for a file that came as one chunk.
  bool done() const;

  // As it was before reading began.
  const Stamp& stamp() const;
};

}  // namespace lode::source
