#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "index/builder.h"
#include "index/progress.h"
#include "index/update.h"
#include "source/git.h"
#include "source/text_reader.h"
#include "workspace/layout.h"
#include "workspace/settings.h"

namespace lode::workspace {

// Says whether a text can matter. One that cannot is indexed as if it were empty.
using TextFilter = std::function<bool(std::string_view text)>;

// Reads files into a builder, as one of its workers.
class Intake {
 public:
  Intake(const Layout& layout, const Settings& settings, const TextFilter& filter, index::Builder& builder,
         size_t worker, index::Progress& progress)
      : layout_(layout),
        settings_(settings),
        filter_(filter),
        builder_(builder),
        worker_(worker),
        progress_(progress) {}

  // Completes the record of a file that a sweep has found. What goes wrong with the file goes in the record;
  // a failure to write the index is thrown. False if the file has gone.
  bool take(index::Record& record);

 private:
  void enter(const index::Mount* mount);
  void take_blob(index::Record& record);
  void take_open(int fd, index::Record& record);
  void take_packed(int fd, index::Record& record);
  void store(std::string_view path, const text::Language* language, index::Record& record);
  std::string_view next_lines();

  const Layout& layout_;
  const Settings& settings_;
  const TextFilter& filter_;
  index::Builder& builder_;
  size_t worker_;
  index::Progress& progress_;
  source::TextReader reader_;

  // Where the last file came from.
  const index::Mount* mount_ = nullptr;
  Descriptor folder_;
  std::optional<source::BlobReader> blobs_;

  // Of the file in hand.
  std::string name_;   // its path, but the same on every branch
  std::string start_;  // to tell its type by if it is not text
};

}  // namespace lode::workspace
