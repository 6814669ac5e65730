#pragma once

#include <cstdint>
#include <deque>
#include <mutex>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "index/part.h"
#include "symbols/definition.h"

namespace lode::index {

struct BlockText {
  std::string_view text;
  uint32_t first_line;
};

// Writes the definitions of a segment's contents, which may come in any order and from any thread.
class DefinitionWriter {
 public:
  explicit DefinitionWriter(PartWriter& out) : out_(out) {}

  // `definitions` are in line order, and `blocks` are all of the content's.
  void add(uint32_t first_block, std::span<const BlockText> blocks,
           std::span<const symbols::Definition> definitions);

  // Writes the tables, and appends their description to `record`.
  void finish(uint32_t block_count, std::string& record);

 private:
  std::mutex mutex_;
  PartWriter& out_;
  std::vector<Extent> records_;  // by block
  std::deque<uint64_t> names_;   // hash | block << 1 | is_main()
  std::set<std::string, std::less<>> odd_names_;
};

}  // namespace lode::index
