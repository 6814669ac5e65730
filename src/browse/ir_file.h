#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "browse/view.h"
#include "ir/document.h"

namespace lode::browse {

// A text file of the view, read as LLVM IR. Throws NotFound.
class IrFile {
 public:
  IrFile(const View& view, std::string_view path);
  IrFile(const IrFile&) = delete;

  std::string_view path() const { return path_; }
  const ir::Module& module() const { return document_.module(); }

  // With or without its sigil.
  const ir::Function& function(std::string_view name) const;
  // The one of that name, or all for "".
  std::span<const ir::Function> functions(std::string_view name) const;

  // Of the name, such as "%i" or "@f", as it is meant on that line.
  ir::Card card(std::string_view name, uint64_t line) const;

 private:
  std::string_view path_;
  std::string text_;
  ir::Document document_;
};

}  // namespace lode::browse
