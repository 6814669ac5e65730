#pragma once

#include <cstdint>
#include <memory>

#include "pages/html.h"
#include "pages/links.h"
#include "pages/source_text.h"

namespace lode::ir {
class Document;
}

namespace lode::pages {

// How the source view shows the lines of one kind of file.
class LineStyle {
 public:
  virtual ~LineStyle() = default;

  // For the element that holds a line, each with a space before it.
  virtual void write_attributes(Html& /*out*/, uint32_t /*line*/) {}
  // What follows its number.
  virtual void write_line(Html& out, uint32_t line) = 0;
};

// Each name links to its definition, and each definition to its references. The arguments must outlive it.
std::unique_ptr<LineStyle> make_code_style(const SourceText& source, const Links& links);

// Each name links within its own function, loops show in the margin, and lines that may fold are marked.
// `graphs` is the address that draws a function, less the parameter that names it.
std::unique_ptr<LineStyle> make_ir_style(const SourceText& source, const Links& links,
                                         const ir::Document& document, Url graphs);

// OpenGrok's class for a kind of definition: "xf" for a function.
std::string_view class_of_kind(std::string_view kind);

}  // namespace lode::pages
