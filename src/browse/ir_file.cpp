#include "browse/ir_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "browse/files.h"
#include "source/path.h"

namespace lode::browse {

IrFile::IrFile(const View& view, std::string_view path)
    : path_(view.snapshot.path(view.text_file(path))),
      text_(view.snapshot.text(view.file(path))),
      document_(text_) {}

const ir::Function& IrFile::function(std::string_view name) const {
  try {
    return module().function_named(name);
  } catch (const Error& error) {
    throw NotFound(error.what());
  }
}

std::span<const ir::Function> IrFile::functions(std::string_view name) const {
  return name.empty() ? std::span<const ir::Function>(module().functions) : std::span(&function(name), 1);
}

ir::Card IrFile::card(std::string_view name, uint64_t line) const {
  std::string_view rest = text_;
  for (uint64_t number = 1; number < line && !rest.empty(); ++number) source::take_until(rest, '\n');
  const size_t begin = text_.size() - rest.size();
  const size_t end = begin + source::take_until(rest, '\n').size();
  const std::span<const ir::Mention> names = document_.names();
  for (auto next = std::ranges::lower_bound(names, begin, {}, &ir::Mention::offset);
       next != names.end() && next->offset < end; ++next) {
    // A label is defined without its sigil.
    const std::string_view written = std::string_view(text_).substr(next->offset, next->length);
    if (written == name || (name.starts_with('%') && written == name.substr(1)))
      return document_.card(next->value);
  }
  throw NotFound(fmt::format("line {} of '{}' has no name '{}'", line, path_, name));
}

}  // namespace lode::browse
