// /diff: a file at two revisions.

#include <fmt/core.h>

#include "browse/files.h"
#include "pages/bar.h"
#include "pages/diff_table.h"
#include "pages/handlers.h"
#include "pages/opened_file.h"
#include "source/path.h"

namespace lode::pages {
namespace {

constexpr std::pair<DiffFormat, std::string_view> kFormats[] = {
    {DiffFormat::SideBySide, "Split"}, {DiffFormat::Unified, "Unified"}, {DiffFormat::Text, "Patch"},
    {DiffFormat::Old, "Old"},          {DiffFormat::New, "New"},
};

// From "/PATH@REVISION", or a revision alone. A file that was not there is empty.
struct Side {
  Side(const Context& context, std::string_view name) {
    const size_t at = name.rfind('@');
    path = browse::trim_path(at == name.npos ? context.rest : name.substr(0, at));
    revision = Revision::named(context, path, name.substr(at + 1));
    const std::optional<std::string> bytes = revision.read(path);
    exists = bytes.has_value();
    if (exists && bytes->size() > OpenedFile::kLargest)
      throw Error(fmt::format("{} is too large to compare", path));
    std::optional<std::string> text = browse::text_of(context, path, bytes.value_or(""));
    if (!text) throw Error(fmt::format("{} is a binary file, which cannot be compared by lines", path));
    const text::Language& language = text::detect_language(path, *text);
    source.emplace(std::move(*text), language);
  }

  std::string name_in_patch(char letter) const {
    return exists ? fmt::format("{}/{}", letter, path) : "/dev/null";
  }

  std::string_view path;
  Revision revision;
  bool exists = false;
  std::optional<SourceText> source;
};

Html describe_side(const Links& links, const Side& side) {
  const history::Commit& commit = side.revision.commit;
  if (!side.exists) return Html(R"(<p><code>{}</code> has no such file</p>)", short_id(commit));
  return Html(R"(<p><a class="mono" href="{}" title="{}">{}</a> {}</p>)",
              links.file(side.path).with("r", commit.id), side.path, short_id(commit), describe(commit));
}

DiffFormat format_of(std::string_view letter) {
  for (const auto& [format, label] : kFormats) {
    if (letter.starts_with(static_cast<char>(format))) return format;
  }
  return DiffFormat::SideBySide;
}

}  // namespace

http::Response diff_page(const Context& context) {
  const http::Fields& parameters = context.request.parameters;
  const Side before(context, parameters.required("r1")), after(context, parameters.required("r2"));
  if (!before.exists && !after.exists)
    throw browse::NotFound(fmt::format("neither revision has {}", after.path));
  const DiffFormat format = format_of(parameters["format"]);
  const bool is_whole = parameters["full"] == "1";
  history::DiffOptions options;
  if (is_whole) options.context = history::kWholeFile;
  const std::vector<history::Hunk> hunks =
      history::diff(before.source->text(), after.source->text(), options);
  const auto patch = [&] {
    return fmt::format("--- {}\n+++ {}\n{}", before.name_in_patch('a'), after.name_in_patch('b'),
                       history::unified_text(hunks));
  };

  if (parameters["action"] == "download") {
    http::Response response = http::plain(patch());
    response.attach_as(fmt::format("{}.diff", source::base_name(after.path)));
    return response;
  }

  Page page(context,
            {.title = fmt::format("{} - Diff", source::base_name(after.path)), .shows_query = false});
  const Links& links = page.links();
  const auto address = [&](DiffFormat other, bool whole) {
    const char letter = static_cast<char>(other);
    return links.to("/diff/", after.path)
        .with("r1", parameters["r1"])
        .with("r2", parameters["r2"])
        .with("format", {&letter, 1})
        .with("full", whole ? "1" : "");
  };
  Html actions;
  for (const auto& [other, label] : kFormats)
    actions.put(choice(address(other, is_whole), label, other == format));
  actions.put(action(address(format, !is_whole), "outline", "All lines", "", is_whole));
  actions.put(action(links.to("/history/", after.path), "history", "History", "H"));
  actions.put(action(address(DiffFormat::Text, false).with("action", "download"), "download", "Download"));
  write_bar(page, context, {.path = after.path, .actions = actions});

  page.add(R"(<div class="revisions">{}{}</div><div id="difftable">)", describe_side(links, before),
           describe_side(links, after));
  if (hunks.empty()) {
    page.notice(Html("The text is the same in both."));
  } else if (format == DiffFormat::Text) {
    page.add("<pre>{}</pre>", patch());
  } else {
    write_diff_table(page, *before.source, *after.source, hunks, format, address(format, true));
  }
  page.trust("</div>");
  return std::move(page).respond();
}

}  // namespace lode::pages
