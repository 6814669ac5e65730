#include "index/definition_writer.h"

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>

#include "index/definition_format.h"
#include "index/packing.h"
#include "index/terms.h"

namespace lode::index {
namespace {

using symbols::Definition;

constexpr size_t kNamesInBucket = 16;

// Where `name` stands in `line` as a whole word, or npos. Only the start of a long line is tried, which
// keeps the time linear in a minified file.
size_t column_of(std::string_view name, std::string_view line) {
  constexpr size_t kReach = 1024;
  if (name.empty() || name.size() > kMaxTermSize || text::is_digit(name[0])) return line.npos;
  if (!std::ranges::all_of(name, text::is_word_byte)) return line.npos;
  const auto is_apart = [&](size_t at) {
    return at >= line.size() || (text::is_ascii(line[at]) && !text::is_word_byte(line[at]));
  };
  const std::string_view start = line.substr(0, kReach);
  size_t at = start.find(name);
  while (at != line.npos && !(is_apart(at - 1) && is_apart(at + name.size()))) at = start.find(name, at + 1);
  return at;
}

// Makes one block's records.
class RecordEncoder {
 public:
  explicit RecordEncoder(const BlockText& block) : rest_(block.text), line_(block.first_line) {
    find_line_end();
  }

  const std::string& bytes() const { return bytes_; }

  // Returns whether its name is odd.
  bool add(const Definition& definition) {
    const bool carried = definition.line < line_;
    const uint32_t distance = carried ? line_ - definition.line : definition.line - line_;
    for (; line_ < definition.line; ++line_) {
      rest_.remove_prefix(std::min(rest_.size(), line_size_ + 1));
      find_line_end();
    }
    const size_t column = carried ? rest_.npos : column_of(definition.name, rest_.substr(0, line_size_));
    const bool is_odd = column == rest_.npos;
    const bool new_kind = definition.kind != previous_.kind;
    const bool new_scope = definition.scope != previous_.scope;
    const bool has_body = definition.last_line >= definition.line;
    bytes_ += static_cast<char>(
        (carried ? DefinitionFlag::kCarried : 0) | (is_odd ? DefinitionFlag::kOddName : 0) |
        (new_kind ? DefinitionFlag::kNewKind : 0) | (new_scope ? DefinitionFlag::kNewScope : 0) |
        (definition.signature.empty() ? 0 : DefinitionFlag::kSignature) |
        (has_body ? DefinitionFlag::kBody : 0));
    put_varint(bytes_, distance);
    is_odd ? put_string(bytes_, definition.name) : put_varint(bytes_, column);
    if (new_kind) put_string(bytes_, definition.kind);
    if (new_scope) put_string(bytes_, definition.scope);
    if (!definition.signature.empty()) put_string(bytes_, definition.signature);
    if (has_body) put_varint(bytes_, definition.last_line - definition.line);
    previous_ = definition;
    return is_odd;
  }

 private:
  void find_line_end() { line_size_ = std::min(rest_.find('\n'), rest_.size()); }

  std::string_view rest_;  // from the start of line `line_`
  uint32_t line_;
  size_t line_size_ = 0;
  Definition previous_;
  std::string bytes_;
};

}  // namespace

void DefinitionWriter::add(uint32_t first_block, std::span<const BlockText> blocks,
                           std::span<const Definition> definitions) {
  std::vector<Definition> open;
  std::vector<uint64_t> names;
  std::vector<std::string_view> odd_names;
  std::string packed;
  for (uint32_t i = 0; i < blocks.size(); ++i) {
    const uint32_t block = first_block + i;
    const uint32_t end_line = i + 1 < blocks.size() ? blocks[i + 1].first_line : UINT32_MAX;
    std::erase_if(open,
                  [&](const Definition& function) { return function.last_line < blocks[i].first_line; });
    if (open.empty() && (definitions.empty() || definitions[0].line >= end_line)) continue;

    RecordEncoder encoder(blocks[i]);
    for (const Definition& function : open) encoder.add(function);
    names.clear();
    odd_names.clear();
    for (; !definitions.empty() && definitions[0].line < end_line; definitions = definitions.subspan(1)) {
      const Definition& definition = definitions[0];
      if (encoder.add(definition)) odd_names.push_back(definition.name);
      names.push_back(name_hash(definition.name) | block << 1 | (is_main(definition) ? 1 : 0));
      if (definition.last_line >= end_line && is_function_body(definition)) open.push_back(definition);
    }
    packed.clear();
    put_packed(packed, encoder.bytes());

    const std::scoped_lock lock(mutex_);
    if (records_.size() <= block) records_.resize(block + 1);
    records_[block] = out_.append(packed);
    names_.insert(names_.end(), names.begin(), names.end());
    for (const std::string_view name : odd_names) {
      if (!odd_names_.contains(name)) odd_names_.emplace(name);
    }
  }
}

void DefinitionWriter::finish(uint32_t block_count, std::string& record) {
  std::vector<uint64_t> names(names_.begin(), names_.end());
  names_ = {};
  boost::sort::pdqsort_branchless(names.begin(), names.end());
  names.erase(std::unique(names.begin(), names.end()), names.end());

  const size_t bucket_count = std::bit_ceil(names.size() / kNamesInBucket + 1);
  const NameLayout layout(bucket_count, block_count);
  std::vector<uint32_t> starts;
  std::vector<uint32_t> entries;
  entries.reserve(names.size());
  for (const uint64_t name : names) {
    const uint64_t place = name & ~uint64_t{0} >> NameLayout::kHashBits;
    starts.resize(layout.bucket(name) + 1, entries.size());
    entries.push_back(layout.fingerprint(name - place) << layout.place_bits | place);
  }
  starts.resize(bucket_count + 1, entries.size());

  std::string odd_names;
  for (const std::string& name : odd_names_) put_string(odd_names, name);
  out_.append_table(records_, record);
  out_.append_table(starts, record);
  out_.append_table(entries, record);
  put_fixed(record, out_.append(odd_names));
}

}  // namespace lode::index
