// The source view.

#include <fmt/core.h>

#include "ir/document.h"
#include "pages/bar.h"
#include "pages/blame_margin.h"
#include "pages/handlers.h"
#include "pages/opened_file.h"
#include "pages/outline.h"
#include "pages/pattern_form.h"
#include "pages/wording.h"
#include "source/path.h"
#include "text/unicode.h"

namespace lode::pages {
namespace {

// A file's text, read in the way that suits its language.
struct Reading {
  Reading(const OpenedFile& file, const Links& links) {
    const SourceText& source = file.text();
    if (is_ir(source.language()) && file.kind != index::FileKind::Archive)
      ir = std::make_unique<ir::Document>(source.text());
    style = ir ? make_ir_style(source, links, *ir, file.address(links, "/graph/"))
               : make_code_style(source, links);
  }

  std::unique_ptr<ir::Document> ir;
  std::unique_ptr<LineStyle> style;
};

// OpenGrok's `mo` counts characters.
uint32_t line_at_character(const SourceText& source, uint64_t characters) {
  const std::string_view text = source.text();
  size_t at = 0;
  for (; characters > 0 && at < text.size(); --characters) at += text::decode(text.substr(at)).size;
  return source.line_at(at);
}

class FilePage {
 public:
  FilePage(const Context& context, const OpenedFile& file)
      : context_(context),
        file_(file),
        revision_(file.revision ? file.revision->commit.id : ""),
        is_blamed_(context.request.parameters["a"] == "true"),
        page_(context, {.title = title(), .style = "file", .folder = source::parent_of(file.path)}),
        links_(page_.links()) {}

  http::Response respond() && {
    file_.source ? write_text() : write_no_text();
    return std::move(page_).respond();
  }

 private:
  std::string title() const {
    return fmt::format("{}{} - lode cross reference for /{}", source::base_name(file_.path),
                       file_.revision ? fmt::format(" (revision {})", short_id(file_.revision->commit)) : "",
                       file_.path);
  }

  void write_top(Html actions) {
    if (context_.has_history(file_.path)) {
      actions.put(action(file_.address(links_, "/history/"), "history", "History", "H"));
      const Url blame = file_.address(links_, "/xref/").with("a", is_blamed_ ? "" : "true");
      if (file_.source) actions.put(action(blame, "person", "Blame", "B", is_blamed_));
    }
    actions.put(action(file_.address(links_, "/raw/"), "raw", "Raw"));
    actions.put(action(file_.address(links_, "/download/"), "download", "Download"));
    write_bar(page_, context_,
              {.path = file_.path,
               .revision = revision_,
               .middle = Html(R"(<a id="current-scope" class="chip wide" hidden></a>)"),
               .actions = std::move(actions)});

    if (file_.revision) {
      const bool is_still_there = context_.snapshot.find(file_.path).has_value();
      page_.notice(
          revision_notice(*file_.revision, is_still_there ? links_.file(file_.path) : std::optional<Url>()));
    } else if (!revision_name(context_).empty()) {
      page_.notice(Html("There is no history here, so this is the working file, not revision {}.",
                        revision_name(context_)));
    }
    if (file_.kind == index::FileKind::Compressed)
      page_.notice(Html("This is the text inside a compressed file."));
    if (file_.kind == index::FileKind::Archive) page_.notice(Html("These are the members of an archive."));
  }

  void write_no_text() {
    write_top({});
    page_.add(
        R"(<div class="blank"><h1>{}</h1><p class="dim">{}, {}.</p><a class="button primary" href="{}">Download</a></div>)",
        source::base_name(file_.path),
        file_.kind == index::FileKind::Binary ? "A binary file"
                                              : "Too large to show here, though it is searched",
        byte_size(file_.size), file_.address(links_, "/download/"));
  }

  Html ir_actions(const ir::Document& document) const {
    Html out;
    const auto toggle = [&](ir::Fold::Kind kind, std::string_view name, std::string_view key) {
      if (std::ranges::count(document.folds(), kind, &ir::Fold::kind) == 0) return;
      out.add(
          R"(<label class="button" data-key="{}"><input type="checkbox" id="fold-{}"><span class="wide">Fold</span> {}</label>)",
          key, name, name);
    };
    toggle(ir::Fold::kChecks, "checks", "z");
    toggle(ir::Fold::kMetadata, "metadata", "Z");
    // The index holds the facts of the working file only.
    out.add(
        R"(<a class="button" id="open-pattern" href="{}" data-key="p" aria-label="Pattern"{}>{}<span class="wide">Pattern</span></a>)",
        links_.to("/ir").with("folder", file_.path), only_if(file_.revision.has_value(), R"( hidden)"),
        icon("search"));
    return out;
  }

  void write_text() {
    const SourceText& source = *file_.source;
    const Reading reading(file_, links_);
    const Html outline = outline_of(source, reading.ir.get());

    Html actions(R"(<span class="facts wide">{} · {} · {}</span>)", source.language().title,
                 counted(source.line_count(), "line"), byte_size(file_.size));
    if (!outline.empty())
      actions.add(R"(<button class="button scripted" id="open-outline" title="Outline">{}</button>)",
                  icon("outline"));
    if (reading.ir) actions.put(ir_actions(*reading.ir));
    write_top(std::move(actions));

    page_.add(
        R"(<div class="file-body">{}<div id="src" class="{} {}" data-lines="{}" data-chunks="{}" data-cards="{}" )"
        R"(data-search="{}"><pre>)",
        outline, reading.ir ? "ir" : "code", is_blamed_ ? "blamed" : "", source.line_count(),
        file_.address_of_part(links_, "/part/chunk/"),
        file_.address_of_part(links_, reading.ir ? "/part/value/" : "/part/name/"), links_.search("/s"));
    const SourceLines lines(source, *reading.style,
                            is_blamed_ ? blame_margin(context_, links_, file_) : nullptr);
    const bool is_rich = lines.write(page_, is_blamed_ || context_.request.parameters.has("rich"));
    page_.trust("</pre></div>");
    if (reading.ir) {
      page_.add(
          R"(<aside id="side-panel" hidden><header><h3></h3><button class="button close">Close</button></header>)"
          "{}<output></output></aside>",
          pattern_form(links_, file_.path));
    }
    page_.trust("</div>");
    if (!is_rich) {
      page_.add(
          R"(<noscript><p class="notice floating"><a href="{}">Link and colour all of this long file</a></p></noscript>)",
          file_.address(links_, "/xref/").with("rich", "1"));
    }
    page_.trust(
        R"(<div id="name-card" role="dialog" aria-label="About this name" hidden></div>)"
        R"(<dialog id="line-dialog"><form method="dialog">)"
        R"(<input placeholder="A line, a range such as 10-20, or a name" aria-label="Line"></form></dialog>)");
  }

  const Context& context_;
  const OpenedFile& file_;
  std::string_view revision_;
  bool is_blamed_;
  Page page_;
  const Links& links_;
};

}  // namespace

http::Response file_page(const Context& context) {
  const OpenedFile file(context);
  if (const http::Fields& parameters = context.request.parameters; file.source && !parameters["mo"].empty()) {
    const uint32_t line = line_at_character(*file.source, parameters.number("mo", 0));
    return http::redirect(file.address(links_for(context), "/xref/").with("fi", line).at(line));
  }
  return FilePage(context, file).respond();
}

http::Response chunk_part(const Context& context) {
  const uint32_t chunk =
      std::min<uint64_t>(context.request.parameters.number("chunk", 0), OpenedFile::kLargest / kChunkLines);
  const OpenedFile file(context, {chunk * kChunkLines + 1, (chunk + 1) * kChunkLines});
  const Links links = links_for(context);
  const Reading reading(file, links);
  Html out;
  SourceLines(file.text(), *reading.style).write_rich(out, chunk);
  return http::html(std::move(out).take());
}

}  // namespace lode::pages
