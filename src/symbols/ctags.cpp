#include "symbols/ctags.h"

#include <fnmatch.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <mutex>
#include <set>
#include <vector>

#include "symbols/ctags_child.h"
#include "symbols/layout.h"
#include "symbols/outline.h"
#include "symbols/rules.h"
#include "symbols/tags.h"
#include "text/words.h"

namespace lode::symbols {
namespace {

namespace words = text::words;

// The lexer's offsets have 32 bits.
constexpr size_t kLargestFile = size_t{1} << 31;

// The parsers that this ctags has, and the files that it gives them.
class Parsers {
 public:
  explicit Parsers(const std::string& program) {
    const std::string maps = ask_ctags(program, "--list-maps");
    for (std::string_view line : words::split(maps, '\n')) {
      names_.emplace(words::take(line));
      for (const std::string_view glob : words::split(line)) {
        if (glob.starts_with("*.") && glob.find_first_of("*?[.", 2) == std::string_view::npos) {
          extensions_.emplace(glob.substr(1));
        } else {
          globs_.emplace_back(glob);
        }
      }
    }
  }

  bool has(std::string_view parser) const { return names_.contains(parser) || has_rules(parser); }

  bool has_one_for(std::string_view name) const {
    if (extensions_.contains(name.substr(std::min(name.size(), name.rfind('.'))))) return true;
    const std::string whole(name);
    for (const std::string& glob : globs_) {
      if (fnmatch(glob.c_str(), whole.c_str(), 0) == 0) return true;
    }
    // ctags reads a template, config.h.in, as what it makes.
    return name.ends_with(".in") && has_one_for(name.substr(0, name.size() - 3));
  }

 private:
  std::set<std::string, std::less<>> names_;
  std::set<std::string, std::less<>> extensions_;
  std::vector<std::string> globs_;
};

std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

// The copy's name: one that ctags treats as it would the file's, and that cannot pass for an option. Each
// tag repeats it, so it is short when only the extension counts.
std::string name_for_copy(std::string_view path, bool whole) {
  std::string_view name = file_name(path);
  if (!whole) name.remove_prefix(std::min(name.size(), name.rfind('.')));
  std::string copy = whole ? "./" : "f";
  for (const char c : name.substr(name.size() - std::min<size_t>(name.size(), 200))) {
    copy += text::is_word_byte(c) || words::is_any_of(c, ".+-") ? c : '_';
  }
  return copy;
}

// A server asks after each change, so a yes is remembered.
bool is_universal_ctags(const std::string& program) {
  static std::mutex mutex;
  static std::string known;
  const std::scoped_lock lock(mutex);
  try {
    if (program.empty() ||
        (program != known && !ask_ctags(program, "--version").starts_with("Universal Ctags")))
      return false;
    known = program;
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

std::string find_ctags() {
  if (const char* named = std::getenv("LODE_CTAGS"); named != nullptr && *named != '\0') {
    const bool is_path = words::is_any_of('/', named);
    std::string program = find_program(is_path ? std::filesystem::absolute(named).string() : named);
    if (is_universal_ctags(program)) return program;
    throw Error(std::string("LODE_CTAGS names ") + named +
                ", which is not Universal Ctags: install the package universal-ctags");
  }
  // Plain `ctags` may be Emacs's, or Exuberant Ctags.
  for (const char* name : {"ctags", "ctags-universal", "universal-ctags", "uctags"}) {
    if (std::string program = find_program(name); is_universal_ctags(program)) return program;
  }
  throw Error("definitions need Universal Ctags: install the package universal-ctags");
}

struct Ctags::State {
  explicit State(CtagsOptions given)
      : options(std::move(given)), parsers(options.program), child(options.program) {}

  void parse(std::string_view path, std::string_view parser, std::string_view text) {
    const auto patience = options.patience + options.patience * text.size() / 10'000'000;
    child.run(name_for_copy(path, parser.empty()), parser, text, patience, tags);
    read_tags(tags, found);
    std::ranges::sort(found, {}, [](const Definition& d) { return std::pair(d.line, d.name.data()); });
  }

  CtagsOptions options;
  Parsers parsers;
  CtagsChild child;
  Outline outline;
  Layout layout;
  std::string tags;
  std::vector<Definition> found;
};

Ctags::Ctags(CtagsOptions options) : state_(std::make_unique<State>(std::move(options))) {}

Ctags::~Ctags() = default;

bool Ctags::wants(std::string_view path, const text::Language& language) const {
  const std::string_view parser = language.ctags_parser();
  return parser.empty() ? state_->parsers.has_one_for(file_name(path)) : state_->parsers.has(parser);
}

std::span<const Definition> Ctags::definitions(std::string_view path, const text::Language& language,
                                               std::string_view text) {
  State& state = *state_;
  state.found.clear();
  if (text.empty() || !wants(path, language)) return {};
  if (text.size() > kLargestFile) throw CtagsFailure("too large for ctags");
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);

  const std::string_view parser = language.ctags_parser();
  if (has_rules(parser)) {
    state.parse(path, parser, state.layout.read(language, text));
    state.layout.complete(state.found);
  } else if (state.options.outline && words::contains("C C++ CUDA", parser)) {
    const std::string_view outline = state.outline.read(language, text);
    const bool c_header = language.name == "h" && state.outline.is_c_only();
    if (!outline.empty()) state.parse(path, c_header ? "C" : parser, outline);
    state.outline.complete(state.found);
  } else {
    state.parse(path, parser, text);
  }
  return state.found;
}

}  // namespace lode::symbols
