// Compressed files and archives, known by their first bytes.
//
//   reader.open(fd, path);
//   if (is_packed(reader.peek())) {
//     const Unpacked unpacked = unpack(fd, path);
//     reader.open(unpacked.bytes, path);
//   }
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "source/text_reader.h"

namespace lode::source {

// A file may unpack to this many times its size, or to kFreeExpansion bytes if that is more.
// Source code shrinks to a fifth or so, and logs to a fiftieth.
inline constexpr uint64_t kMostExpansion = 250;
inline constexpr uint64_t kFreeExpansion = 64 << 20;

// Whether a file that starts so is gzip, bzip2, xz, zstd, zip or tar. It looks at 512 bytes.
bool is_packed(std::string_view start);

struct Unpacked {
  // "zip", "tar" (compressed or not), "gzip", "bzip2", "xz" or "zstd".
  std::string_view format;
  bool is_archive = false;
  // The path of what is compressed, to tell its language by: "a/b.c" for "a/b.c.gz". Empty for an archive.
  std::string inner_path;
  // What is compressed, or an archive's member names, one on each line. What is packed within that stays so.
  // Throws Error, with the cause, if the file is damaged or expands past the limit.
  ByteSource bytes;
};

// Starts on a file for which is_packed() holds. `fd` stays the caller's, and must stay open while the bytes
// are read. Throws Error.
Unpacked unpack(int fd, std::string_view path);

}  // namespace lode::source
