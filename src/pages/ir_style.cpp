#include <algorithm>

#include "ir/document.h"
#include "pages/line_style.h"

namespace lode::pages {
namespace {

using ir::ValueKind;

// The item of `items`, which are in order and apart, whose lines hold `line`; or null.
template <typename Item>
const Item* holder_of(const std::vector<Item>& items, uint32_t line) {
  const auto after =
      std::ranges::upper_bound(items, line, {}, [](const Item& item) { return item.lines.first; });
  return after != items.begin() && after[-1].lines.last >= line ? &after[-1] : nullptr;
}

std::string_view style_of(ValueKind kind) {
  if (kind == ValueKind::kBlock) return "label";
  if (kind == ValueKind::kType) return "type";
  if (kind == ValueKind::kAttributes || kind == ValueKind::kMetadata) return "note";
  return ir::is_global(kind) ? "call" : "local";
}

class IrStyle : public LineStyle {
 public:
  IrStyle(const SourceText& source, const Links& links, const ir::Document& document, Url graphs)
      : source_(source),
        links_(links),
        document_(document),
        graphs_(std::move(graphs)),
        painter_(source.painter()) {}

  // The first line of a fold stands for the rest.
  void write_attributes(Html& out, uint32_t line) override {
    const ir::Fold* fold = holder_of(document_.folds(), line);
    if (fold == nullptr) return;
    out.trust(fold->kind == ir::Fold::kChecks ? R"( class="checks")" : R"( class="metadata")");
    if (line == fold->lines.first) out.add(R"( data-folds="{}")", fold->lines.last - line);
  }

  void write_line(Html& out, uint32_t number) override {
    const ir::FunctionOutline* function = holder_of(document_.functions(), number);
    if (function != nullptr) write_margin(out, *function, number);

    const std::string_view line = source_.line(number);
    const size_t begin = source_.offset_of(number);
    const std::span<const ir::Mention> names = document_.names();
    size_t at = 0;
    for (auto name = std::ranges::lower_bound(names, begin, {}, &ir::Mention::offset);
         name != names.end() && name->offset + name->length <= begin + line.size(); ++name) {
      if (name->offset < begin + at) continue;
      painter_.write(out, line.substr(at, name->offset - begin - at));
      write_name(out, *name);
      at = name->offset - begin + name->length;
    }
    painter_.write(out, line.substr(at));

    if (function != nullptr && function->lines.first == number) {
      out.add(R"(<a class="graph-link" href="{}" aria-label="Control-flow graph of {}"></a>)",
              Url(graphs_).with("function", function->name), function->name);
    }
  }

 private:
  static constexpr uint32_t kDeepestShown = 5;

  // A line between two blocks takes the innermost loop that holds both, so that bars are unbroken.
  static void write_margin(Html& out, const ir::FunctionOutline& function, uint32_t line) {
    const auto& blocks = function.blocks;
    const auto next =
        std::ranges::lower_bound(blocks, line, {}, [](const auto& block) { return block.lines.last; });
    if (next == blocks.end() || (next == blocks.begin() && line < next->lines.first)) return;
    const ir::BlockOutline& previous = line < next->lines.first ? next[-1] : *next;
    if (previous.irreducible && next->irreducible) {
      out.trust(R"(<i class="loop irreducible" title="In an irreducible cycle"></i>)");
      return;
    }
    uint32_t loop = previous.loop, other = next->loop;
    while (loop != other && loop != ir::kNone && other != ir::kNone) {
      uint32_t& deeper = function.loops[loop].depth > function.loops[other].depth ? loop : other;
      deeper = function.loops[deeper].parent;
    }
    if (loop != other || loop == ir::kNone) return;
    const ir::LoopOutline& shared = function.loops[loop];
    out.add(R"(<i class="loop depth{}" title="In loop {}, at depth {}"></i>)",
            std::min(shared.depth, kDeepestShown), shared.header, shared.depth);
  }

  void write_name(Html& out, const ir::Mention& mention) const {
    const std::string_view name = source_.text().substr(mention.offset, mention.length);
    const ir::Value& value = document_.module().values[mention.value];
    const bool is_shared = ir::is_global(value.kind) || value.kind == ValueKind::kType;
    out.add(R"(<a class="intelliWindow-symbol {}" data-value="{}" )", style_of(value.kind), mention.value);
    if (mention.defines) out.trust(R"(data-definition-place="def" )");
    if (mention.defines && is_shared) {
      out.add(R"(name="{}" href="{}")", value.name, links_.references(name));
    } else if (value.line > 0) {
      out.add(R"(href="#{}")", value.line);
    } else if (is_shared) {
      out.add(R"(href="{}")", links_.definition(name));
    }
    out.add(">{}</a>", name);
  }

  const SourceText& source_;
  const Links& links_;
  const ir::Document& document_;
  Url graphs_;
  Painter painter_;
};

}  // namespace

std::unique_ptr<LineStyle> make_ir_style(const SourceText& source, const Links& links,
                                         const ir::Document& document, Url graphs) {
  return std::make_unique<IrStyle>(source, links, document, std::move(graphs));
}

}  // namespace lode::pages
