#include "workspace/intake.h"

#include <fcntl.h>

#include <cstring>

#include "index/packing.h"
#include "source/packed.h"
#include "source/path.h"
#include "workspace/minor_files.h"

namespace lode::workspace {
namespace {

using index::FileKind;

// A file's text cannot be indexed. This tells it from an Error of the index's own.
struct Refusal {
  FileKind kind;
  std::string reason;
  int code = 0;  // errno
};

template <typename Read>
auto reading(const Read& read) {
  try {
    return read();
  } catch (const SystemError& error) {
    throw Refusal{FileKind::Unreadable, std::strerror(error.code()), error.code()};
  } catch (const Error& error) {
    throw Refusal{FileKind::Binary, error.what()};
  }
}

void refuse_binary(std::string_view bytes) {
  if (bytes.find('\0') != bytes.npos) throw Refusal{FileKind::Binary, "it has a NUL byte"};
}

bool has_lone_returns(std::string_view text) {
  text.remove_suffix(std::min<size_t>(2, text.size()));
  return text.find('\n') == text.npos && text.find('\r') != text.npos;
}

}  // namespace

bool Intake::take(index::Record& record) {
  const int64_t read_at = source::time_now();
  const index::Mount* mount = layout_.mount_of(record.path);
  const bool is_blob = mount != nullptr && !mount->commit.empty();
  const std::string inside(mount != nullptr ? index::after_first_part(record.path) : record.path);
  name_ = mount != nullptr ? source::join(mount->project, inside) : inside;
  start_.clear();
  record.is_unread = false;
  try {
    reading([&] { enter(mount); });
    if (is_blob) {
      take_blob(record);
    } else {
      const Descriptor file = reading([&] { return source::open_beneath(folder_.get(), inside); });
      take_open(file.get(), record);
    }
  } catch (Refusal& refusal) {
    if (!is_blob && (refusal.code == ENOENT || refusal.code == ENOTDIR)) return false;
    record.facts.language = text::detect_binary(name_, start_).id;
    record.facts.kind = refusal.kind;
    record.note = std::move(refusal.reason);
  }
  // The cause of a failed read may pass without a change to the file.
  record.facts.is_unsettled =
      record.facts.kind == FileKind::Unreadable || (!is_blob && is_unsettled(record.stamp, read_at));
  return true;
}

void Intake::enter(const index::Mount* mount) {
  if (folder_ && mount == mount_) return;
  const std::string source = layout_.source_of(mount);
  folder_ = open_file(source, O_PATH | O_DIRECTORY);
  blobs_.emplace(source::Repository(source));
  mount_ = mount;
}

void Intake::take_blob(index::Record& record) {
  const std::string id = std::exchange(record.note, "");
  source::ByteSource bytes;
  try {
    bytes = blobs_->open(id);
  } catch (const Error& error) {
    throw Refusal{FileKind::Unreadable, error.what()};
  }
  const std::string_view start = reading([&] {
    reader_.open(bytes, name_, settings_.encoding_of(name_));
    return reader_.peek();
  });
  start_ = start.substr(0, 512);
  if (!source::is_packed(start)) return store(name_, nullptr, record);
  take_packed(reading([&] { return memory_file(blobs_->read(id)); }).get(), record);
}

void Intake::take_open(int fd, index::Record& record) {
  const std::string_view start = reading([&] {
    reader_.open(fd, name_, settings_.encoding_of(name_));
    return reader_.peek();
  });
  start_ = start.substr(0, 512);
  record.stamp = reader_.stamp();
  source::is_packed(start) ? take_packed(fd, record) : store(name_, nullptr, record);
}

void Intake::take_packed(int fd, index::Record& record) {
  const text::Language& outer = text::detect_binary(name_, start_);
  const source::Unpacked inner = reading([&] { return source::unpack(fd, name_); });
  reading([&] {
    reader_.open(inner.bytes, name_, inner.is_archive ? "" : settings_.encoding_of(inner.inner_path));
  });
  store(inner.inner_path, inner.is_archive ? &outer : nullptr, record);
  record.facts.kind = inner.is_archive ? FileKind::Archive : FileKind::Compressed;
}

std::string_view Intake::next_lines() {
  const std::string_view lines = reading([&] { return reader_.next(); });
  refuse_binary(lines);
  if (lines.size() > index::kMaxPackedSize / 2)
    throw Refusal{FileKind::Binary, "it has a line of more than 1 GB"};
  progress_.advance(lines.size());
  return lines;
}

void Intake::store(std::string_view path, const text::Language* language, index::Record& record) {
  refuse_binary(reading([&] { return reader_.peek(); }).substr(0, 1024));
  index::Input input{.path = path, .text = next_lines()};
  input.language = language != nullptr ? language : &settings_.languages.detect(path, input.text);
  record.facts.is_minor = is_minor(name_, input.text);
  if (has_lone_returns(input.text))
    record.note = "its lines end in CR alone, so it is one line, as for git and grep";
  if (!reader_.done()) {
    input.more = [&] { return next_lines(); };
  } else if (filter_ && !filter_(input.text)) {
    input.text = {};
  }
  record.facts.content = builder_.add(worker_, input);
  record.facts.language = input.language->id;
}

}  // namespace lode::workspace
