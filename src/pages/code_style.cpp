#include <algorithm>
#include <unordered_map>

#include "http/url.h"
#include "index/definition_format.h"
#include "pages/line_style.h"
#include "pages/locals.h"
#include "text/words.h"

namespace lode::pages {
namespace {

using symbols::Definition;

class CodeStyle : public LineStyle, private Linker {
 public:
  CodeStyle(const SourceText& source, const Links& links)
      : source_(source), links_(links), painter_(source.painter(this)), locals_(source.language()) {
    // All of each address but its name, of which "_" holds the place.
    const auto stem_of = [](std::string_view url) {
      return Html(R"(href="{})", url.substr(0, url.size() - 1));
    };
    to_definition_ = stem_of(links.definition("_"));
    to_references_ = stem_of(links.references("_"));

    names_.reserve(source.definitions().size());
    for (const Definition& definition : source.definitions()) {
      Name& name = names_[definition.name];
      const bool is_main = index::is_main(definition);
      if (name.anchor == nullptr || (is_main && name.main_count == 0)) name.anchor = &definition;
      name.main_count += is_main;
    }
  }

  void write_line(Html& out, uint32_t line) override {
    const auto defined = std::ranges::equal_range(source_.definitions(), line, {}, &Definition::line);
    number_ = line;
    line_ = source_.line(line);
    unwritten_.clear();
    // A minified file is one line with thousands of them.
    for (const Definition& definition : defined) {
      if (unwritten_.size() < kMostInLine) unwritten_.push_back(&definition);
      if (line > body_end_ && index::is_function_body(definition)) {
        body_end_ = definition.last_line;
        locals_.clear();
      }
    }
    painter_.write(out, line_);
    for (const Definition* definition : unwritten_) {  // no word spells it, as with `operator==`
      if (is_anchor(definition)) out.add(R"(<a name="{}"></a>)", definition->name);
    }
  }

 private:
  static constexpr size_t kMostInLine = 256;

  struct Name {
    const Definition* anchor = nullptr;  // where #NAME leads
    uint32_t main_count = 0;
  };

  bool is_anchor(const Definition* definition) const {
    return names_.at(definition->name).anchor == definition;
  }

  // Whether this use of a name is sure enough to mean the file's own definition of it.
  bool is_meant(const Name& known, std::string_view use) const {
    return known.main_count == 1 && source_.is_whole() &&
           (!known.anchor->scope.empty() || !leads_to_member({line_.data(), use.data()}));
  }

  std::string_view encoded(std::string_view name) {
    encoded_.clear();
    http::append_encoded(encoded_, name);
    return encoded_;
  }

  void write_name(Html& out, std::string_view name, std::string_view style) override {
    out.trust("<a ");
    const auto known = names_.find(name);
    const auto here =
        known == names_.end() ? unwritten_.end() : std::ranges::find(unwritten_, name, &Definition::name);
    if (here != unwritten_.end()) {
      if (is_anchor(*here)) out.add(R"(name="{}" )", name);
      out.trust(R"(data-definition-place="def" )").put(to_references_).trust(encoded(name));
      style = class_of_kind((*here)->kind);
      unwritten_.erase(here);
    } else if (const uint32_t local = number_ <= body_end_ ? locals_.meet(name, line_, number_) : 0;
               local > 0) {
      out.trust("href=\"#").put(local);
      style = "local";
    } else if (known != names_.end() && is_meant(known->second, name)) {
      out.trust("href=\"#").trust(encoded(name));
    } else {
      out.put(to_definition_).trust(encoded(name));
    }
    out.trust(R"(" class="intelliWindow-symbol)");
    if (!style.empty()) out.trust(" ").trust(style);
    out.trust("\">").trust(name).trust("</a>");
  }

  void write_include(Html& out, std::string_view target) override {
    std::string_view tail = target;
    while (tail.starts_with("../") || tail.starts_with("./")) text::words::take(tail, '/');
    out.add(R"(<a href="{}">{}</a>)", links_.search("/s").with("path", '"' + std::string(tail) + '"'),
            target);
  }

  const SourceText& source_;
  const Links& links_;
  Painter painter_;
  Html to_definition_, to_references_;
  std::unordered_map<std::string_view, Name> names_;
  Locals locals_;
  uint32_t body_end_ = 0;  // of the outermost function so far

  // The line in hand.
  uint32_t number_ = 0;
  std::string_view line_;
  std::vector<const Definition*> unwritten_;
  std::string encoded_;
};

}  // namespace

std::unique_ptr<LineStyle> make_code_style(const SourceText& source, const Links& links) {
  return std::make_unique<CodeStyle>(source, links);
}

std::string_view class_of_kind(std::string_view kind) {
  constexpr std::pair<std::string_view, std::string_view> kClasses[] = {
      {"xf", "function func subroutine procedure prototype"},
      {"xm", "macro define"},
      {"xmb", "member field property"},
      {"xer", "enumerator enumConstant"},
      {"xmt", "method"},
      {"xc", "class"},
      {"xi", "interface trait"},
      {"xs", "struct union"},
      {"xe", "enum"},
      {"xt", "typedef type alias"},
      {"xn", "namespace package module"},
  };
  for (const auto& [name, kinds] : kClasses) {
    if (text::words::contains(kinds, kind)) return name;
  }
  return "xv";
}

}  // namespace lode::pages
