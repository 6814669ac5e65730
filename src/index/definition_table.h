#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "index/part.h"
#include "symbols/definition.h"

namespace lode::index {

// Reads what DefinitionWriter wrote.
class DefinitionTable {
 public:
  // Takes its description from `record`.
  DefinitionTable(const Part& part, uint32_t block_count, ByteReader& record);

  // Visits each block that defines `name` in any case, and very few others.
  void find(std::string_view name, const std::function<void(uint32_t block, bool is_main)>& visit) const;

  // Visits each name that is somewhere defined without being a word of that line.
  void each_odd_name(const std::function<void(std::string_view)>& visit) const;

  // Appends a block's definitions; with `carried`, first the functions that are open where it starts. They
  // point into `text`, which is the block's, and into `storage`.
  void read(uint32_t block, std::string_view text, uint32_t first_line, bool carried, std::string& storage,
            std::vector<symbols::Definition>& definitions) const;

 private:
  const Part* part_;
  uint32_t block_count_;
  Table<Extent> records_;
  Table<uint32_t> bucket_starts_;
  Table<uint32_t> names_;
  Extent odd_names_;
};

}  // namespace lode::index
