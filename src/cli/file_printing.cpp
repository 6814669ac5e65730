#include "cli/file_printing.h"

#include "base/collator.h"
#include "base/parallel.h"
#include "index/passage.h"

namespace lode::cli {
namespace {

constexpr size_t kSpillSize = 4 << 20;

void check_whole(const index::Document& document) {
  index::Passage passage;
  for (uint32_t block = document.blocks.begin; block < document.blocks.end; ++block) {
    passage.load(*document.segment, block);
    passage.definitions();
  }
}

}  // namespace

void print_files(const Scope& scope, std::span<const index::FileId> files, Output& output,
                 const Render& render, std::string_view separator) {
  uint64_t emitted = 0;
  const Emit emit = [&](std::string_view bytes) {
    output.write(bytes);
    emitted += bytes.size();
  };
  Collator collator(emit, 0);
  std::vector<uint64_t> sizes(files.size());
  std::vector<std::string> buffers(core_count());
  const auto print = [&](size_t turn, size_t worker) {
    std::string bytes = std::move(buffers[worker]);
    FileText text{bytes, [&] {
                    if (bytes.size() < kSpillSize) return;
                    if (sizes[turn] == 0) check_whole(scope.snapshot.document(files[turn]));
                    sizes[turn] += bytes.size();
                    collator.write(turn, bytes);
                  }};
    if (turn > 0 || !scope.printed.empty()) bytes += separator;
    render(files[turn], worker, text);
    sizes[turn] += bytes.size();
    collator.finish(turn, bytes);
    buffers[worker] = std::move(bytes);
  };
  // Copied first, since the catalog may be what is damaged.
  std::vector<std::string> paths(files.size());
  const auto note_printed = [&] {
    for (size_t turn = 0; turn < files.size() && emitted > 0; emitted -= std::min(emitted, sizes[turn++])) {
      scope.printed.push_back(std::move(paths[turn]));
    }
  };
  try {
    parallel_if_slow(files.size(), [&](size_t turn, size_t worker) {
      try {
        paths[turn] = scope.snapshot.path(files[turn]);
        print(turn, worker);
      } catch (...) {
        collator.stop();
        throw;
      }
    });
  } catch (const CorruptData&) {
    note_printed();
    throw;
  }
  note_printed();
}

}  // namespace lode::cli
