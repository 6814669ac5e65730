#include "index/definition_table.h"

#include <algorithm>

#include "index/definition_format.h"
#include "index/packing.h"
#include "text/unicode.h"

namespace lode::index {

DefinitionTable::DefinitionTable(const Part& part, uint32_t block_count, ByteReader& record)
    : part_(&part),
      block_count_(block_count),
      records_(part, record),
      bucket_starts_(part, record),
      names_(part, record),
      odd_names_(record.fixed<Extent>()) {
  if (!std::has_single_bit(bucket_starts_.size() - 1)) part.fail("its names have no buckets");
}

void DefinitionTable::find(std::string_view name, const std::function<void(uint32_t, bool)>& visit) const {
  if (names_.size() == 0) return;
  const NameLayout layout(bucket_starts_.size() - 1, block_count_);
  const uint64_t hash = name_hash(name);
  const uint32_t bucket = layout.bucket(hash);
  for (uint32_t at = bucket_starts_[bucket], end = bucket_starts_[bucket + 1]; at < end; ++at) {
    const uint32_t entry = names_[at];
    if (entry >> layout.place_bits != layout.fingerprint(hash)) continue;
    const uint32_t block = (entry & ~(~0U << layout.place_bits)) >> 1;
    if (block >= block_count_) part_->fail("a name's block is out of range");
    visit(block, (entry & 1) != 0);
  }
}

void DefinitionTable::each_odd_name(const std::function<void(std::string_view)>& visit) const {
  for (ByteReader names(part_->read(odd_names_)); !names.done();) visit(names.string());
}

void DefinitionTable::read(uint32_t block, std::string_view text, uint32_t first_line, bool carried,
                           std::string& storage, std::vector<symbols::Definition>& definitions) const {
  const Extent extent = block < records_.size() ? records_[block] : Extent();
  if (extent.size == 0) return;
  ByteReader stored(part_->read(extent));
  const Packed packed(stored);
  storage.resize(packed.size());
  packed.unpack(storage.data());

  symbols::Definition definition;
  uint32_t line = first_line;
  for (ByteReader records(storage); !records.done();) {
    const auto flags = records.fixed<uint8_t>();
    const auto distance = static_cast<uint32_t>(records.varint());
    const bool is_carried = (flags & DefinitionFlag::kCarried) != 0;
    definition.line = is_carried ? line - distance : line + distance;
    if (!is_carried) {
      for (uint32_t i = 0; i < distance && !text.empty(); ++i) {
        text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
      }
      line = definition.line;
    }
    if ((flags & DefinitionFlag::kOddName) != 0) {
      definition.name = records.string();
    } else {
      const std::string_view rest = text.substr(std::min<uint64_t>(records.varint(), text.size()));
      definition.name = {rest.begin(), std::ranges::find_if_not(rest, text::is_word_byte)};
    }
    if ((flags & DefinitionFlag::kNewKind) != 0) definition.kind = records.string();
    if ((flags & DefinitionFlag::kNewScope) != 0) definition.scope = records.string();
    definition.signature = (flags & DefinitionFlag::kSignature) != 0 ? records.string() : "";
    definition.last_line = (flags & DefinitionFlag::kBody) != 0 ? definition.line + records.varint() : 0;
    if (carried || !is_carried) definitions.push_back(definition);
  }
}

}  // namespace lode::index
