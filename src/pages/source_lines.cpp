#include "pages/source_lines.h"

#include <algorithm>

namespace lode::pages {
namespace {

constexpr size_t kMarkupPerByte = 12;  // about, for C

}  // namespace

bool SourceLines::write(Html& out, bool all_rich) const {
  const size_t size = source_.text().size();
  out.reserve(std::min(size, kRichBytes) * kMarkupPerByte + size);
  bool is_rich = true;
  for (uint32_t chunk = 0, first = 1; first <= source_.line_count(); ++chunk, first += kChunkLines) {
    is_rich = all_rich || (first <= kRichLines && source_.offset_of(first) < kRichBytes);
    out.trust(is_rich ? R"(<span class="chunk">)" : R"(<span class="chunk bare">)");
    is_rich ? write_rich(out, chunk) : write_bare(out, chunk);
    out.trust("</span>");
  }
  return is_rich;
}

uint32_t SourceLines::end_of(uint32_t chunk) const {
  return std::min<uint64_t>((uint64_t{chunk} + 1) * kChunkLines, source_.line_count()) + 1;
}

void SourceLines::write_rich(Html& out, uint32_t chunk) const {
  for (uint64_t line = uint64_t{chunk} * kChunkLines + 1; line < end_of(chunk); ++line) {
    const std::string number = std::to_string(line);
    out.trust("<span id=\"").trust(number).trust("\"");
    style_.write_attributes(out, line);
    out.trust(line % 10 == 0 ? R"(><a class="hl" name=")" : R"(><a class="l" name=")").trust(number);
    out.trust(R"(" href="#)").trust(number).trust(R"(" tabindex="-1">)").trust(number).trust("</a>");
    if (margin_) margin_(out, line);
    style_.write_line(out, line);
    out.trust("\n</span>");
  }
}

void SourceLines::write_bare(Html& out, uint32_t chunk) const {
  const uint32_t first = chunk * kChunkLines + 1;
  out.trust(R"(<span class="numbers">)");
  for (uint32_t line = first; line < end_of(chunk); ++line) out.put(line).trust("\n");
  out.trust("</span><span>");
  for (uint32_t line = first; line < end_of(chunk); ++line) out.put(source_.line(line)).trust("\n");
  out.trust("</span>");
}

}  // namespace lode::pages
