#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "index/file.h"
#include "source/stamp.h"

namespace lode::index {

// A file that owns its text.
struct Record {
  std::string path;
  std::string note;
  File facts;  // its own path and note are unused
  source::Stamp stamp;
  bool is_unread = false;  // so it has no facts yet

  File file() const {
    File whole = facts;
    whole.path = path;
    whole.note = note;
    return whole;
  }
};

// A list of records. A first index has one for every file, so each is packed, as its difference from the one
// before, to about 35 bytes. They are kept in batches, which threads may edit at once.
class Records {
 public:
  // Returns whether to keep the record.
  using Edit = std::function<bool(Record&)>;

  void push_back(const Record& record);
  void append(Records other);

  size_t size() const;
  bool empty() const { return size() == 0; }
  size_t memory() const;

  void each(const std::function<void(const Record&)>& visit) const;
  void edit(const Edit& edit);

  // A batch stands for a few hundred kilobytes of files at most, or for one large one.
  size_t batch_count() const { return batches_.size(); }
  void edit_batch(size_t batch, const Edit& edit);

 private:
  struct Batch {
    std::string bytes;
    size_t count = 0;
  };

  std::vector<Batch> batches_;
  Record last_;        // in the last batch
  uint64_t room_ = 0;  // likewise
};

// Opening a file costs as much as indexing about a kilobyte.
inline uint64_t weight_of(const Record& record) { return record.stamp.size + 1024; }

}  // namespace lode::index
