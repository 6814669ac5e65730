// The lines of the source view. They come in chunks, which a browser lays out only while they are in sight.
// The first chunks are rich: each line has an anchor, colours and links. The rest of a long file is bare
// text, quick to load and still there to be searched, and a script swaps in rich chunks as they come near.
#pragma once

#include <cstdint>
#include <functional>

#include "pages/html.h"
#include "pages/line_style.h"
#include "pages/source_text.h"

namespace lode::pages {

inline constexpr uint32_t kChunkLines = 200;  // source.css and lines.js know this too

// Chunks that start past either limit are bare.
inline constexpr uint32_t kRichLines = 6'000;
inline constexpr size_t kRichBytes = 512 << 10;

class SourceLines {
 public:
  // Writes what stands between a line's number and its text, such as blame.
  using Margin = std::function<void(Html& out, uint32_t line)>;

  SourceLines(const SourceText& source, LineStyle& style, Margin margin = {})
      : source_(source), style_(style), margin_(std::move(margin)) {}

  // Returns whether every chunk is rich, which `all_rich` asks for.
  bool write(Html& out, bool all_rich) const;
  // The inside of a rich chunk, which is empty past the end. They count from 0.
  void write_rich(Html& out, uint32_t chunk) const;

 private:
  void write_bare(Html& out, uint32_t chunk) const;
  uint32_t end_of(uint32_t chunk) const;

  const SourceText& source_;
  LineStyle& style_;
  Margin margin_;
};

}  // namespace lode::pages
