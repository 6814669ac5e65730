#include "index/records.h"

#include <algorithm>

#include "base/bytes.h"

namespace lode::index {
namespace {

constexpr uint64_t kBatchWeight = 256 << 10;

// Calls `visit(number, the same of the record before)` for each of a record's numbers.
template <typename AnyRecord, typename Visit>
void each_number(AnyRecord& record, const Record& before, const Visit& visit) {
  visit(record.stamp.size, before.stamp.size);
  visit(record.stamp.modified, before.stamp.modified);
  visit(record.stamp.changed, before.stamp.changed);
  visit(record.stamp.inode, before.stamp.inode);
  visit(record.facts.content.segment, before.facts.content.segment);
  visit(record.facts.content.number, before.facts.content.number);
  visit(record.facts.language, before.facts.language);
}

// Makes `before` the record.
void pack_record(const Record& record, Record& before, std::string& out) {
  const size_t shared = std::ranges::mismatch(record.path, before.path).in1 - record.path.begin();
  put_varint(out, shared);
  put_string(out, std::string_view(record.path).substr(shared));
  put_string(out, record.note);
  put_varint(out, static_cast<unsigned>(record.facts.kind) << 3 | (record.facts.is_minor ? 4U : 0) |
                      (record.facts.is_unsettled ? 2U : 0) | (record.is_unread ? 1U : 0));
  each_number(record, before, [&](uint64_t number, uint64_t old) {
    put_varint(out, zigzag(static_cast<int64_t>(number - old)));
  });
  before = record;
}

void unpack_records(std::string_view bytes, const std::function<void(const Record&)>& visit) {
  Record record;
  for (ByteReader rest(bytes); !rest.done(); visit(record)) {
    record.path.resize(rest.varint());
    record.path += rest.string();
    record.note = rest.string();
    const uint64_t flags = rest.varint();
    record.facts.kind = static_cast<FileKind>(flags >> 3);
    record.facts.is_minor = (flags & 4) != 0;
    record.facts.is_unsettled = (flags & 2) != 0;
    record.is_unread = (flags & 1) != 0;
    each_number(record, record, [&]<typename Number>(Number& number, uint64_t old) {
      number = static_cast<Number>(old + unzigzag(rest.varint()));
    });
  }
}

}  // namespace

void Records::push_back(const Record& record) {
  const uint64_t weight = weight_of(record);
  if (weight >= room_) {
    if (!batches_.empty()) batches_.back().bytes.shrink_to_fit();
    batches_.emplace_back();
    last_ = {};
    room_ = kBatchWeight;
  }
  pack_record(record, last_, batches_.back().bytes);
  ++batches_.back().count;
  room_ -= std::min(room_, weight);
}

void Records::append(Records other) {
  std::ranges::move(other.batches_, std::back_inserter(batches_));
  room_ = 0;
}

size_t Records::size() const {
  size_t count = 0;
  for (const Batch& batch : batches_) count += batch.count;
  return count;
}

size_t Records::memory() const {
  size_t bytes = 0;
  for (const Batch& batch : batches_) bytes += sizeof batch + batch.bytes.size();
  return bytes;
}

void Records::each(const std::function<void(const Record&)>& visit) const {
  for (const Batch& batch : batches_) unpack_records(batch.bytes, visit);
}

void Records::edit(const Edit& edit) {
  for (size_t batch = 0; batch < batch_count(); ++batch) edit_batch(batch, edit);
}

void Records::edit_batch(size_t batch, const Edit& edit) {
  Batch edited;
  Record record, before;
  unpack_records(batches_[batch].bytes, [&](const Record& old) {
    record = old;
    if (!edit(record)) return;
    pack_record(record, before, edited.bytes);
    ++edited.count;
  });
  edited.bytes.shrink_to_fit();
  std::swap(batches_[batch], edited);
  if (batch + 1 == batch_count()) room_ = 0;
}

}  // namespace lode::index
