#include "workspace/intake.h"

#include <chrono>
#include <cstring>

#include "index/packing.h"
#include "source/packed.h"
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

// A file system stamps a change with a clock that ticks: every few milliseconds, or, where stamps are whole
// seconds, every second or two. Until that clock has moved on, another change may get the same stamp.
bool is_unsettled(const source::Stamp& stamp, std::chrono::system_clock::time_point read_at) {
  using namespace std::chrono_literals;
  const std::chrono::nanoseconds changed(stamp.changed);
  return read_at.time_since_epoch() < changed + (changed % 1s == 0s ? 2020ms : 20ms);
}

}  // namespace

bool Intake::take(int root, index::Record& record) {
  const auto read_at = std::chrono::system_clock::now();
  start_.clear();
  try {
    const Descriptor file = reading([&] { return source::open_beneath(root, record.path); });
    take_open(file.get(), record);
  } catch (Refusal& refusal) {
    if (refusal.code == ENOENT || refusal.code == ENOTDIR) return false;
    record.facts.language = text::detect_binary(record.path, start_).id;
    record.facts.kind = refusal.kind;
    record.note = std::move(refusal.reason);
  }
  // The cause of a failed read may pass without a change to the file.
  record.facts.is_unsettled =
      record.facts.kind == FileKind::Unreadable || is_unsettled(record.stamp, read_at);
  return true;
}

void Intake::take_open(int fd, index::Record& record) {
  const std::string_view start = reading([&] {
    reader_.open(fd, record.path, settings_.encoding_of(record.path));
    return reader_.peek();
  });
  start_ = start.substr(0, 512);
  record.stamp = reader_.stamp();
  if (!source::is_packed(start)) return store(record.path, nullptr, record);

  const text::Language& outer = text::detect_binary(record.path, start);
  const source::Unpacked inner = reading([&] { return source::unpack(fd, record.path); });
  reading([&] {
    reader_.open(inner.bytes, record.path, inner.is_archive ? "" : settings_.encoding_of(inner.inner_path));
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
  record.facts.is_minor = is_minor(record.path, input.text);
  if (!reader_.done()) {
    input.more = [&] { return next_lines(); };
  } else if (filter_ && !filter_(input.text)) {
    input.text = {};
  }
  record.facts.content = builder_.add(worker_, input);
  record.facts.language = input.language->id;
}

}  // namespace lode::workspace
