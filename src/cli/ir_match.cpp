#include <unistd.h>
#include <atomic>
#include <filesystem>
#include "base/output.h"
#include "base/parallel.h"
#include "base/terminal.h"
#include "cli/commands.h"
#include "cli/file_printing.h"
#include "cli/ir_commands.h"
#include "ir/extractor.h"
#include "ir/pattern.h"
#include "query/ir_files.h"
#include "text/json.h"

namespace lode::cli {
namespace {

enum class HitFormat { kHits, kCounts, kFiles };

// Matches one file after another, and words the results. Each thread has one, on cache lines of its own.
class alignas(64) HitPrinter {
 public:
  HitPrinter(const ir::Pattern& pattern, HitFormat format, bool json)
      : matcher_(pattern), format_(format), json_(json) {
    for (const std::string& variable : pattern.variables()) {
      std::string& key = keys_.emplace_back(keys_.empty() ? "" : json ? "," : ", ");
      if (json) text::append_json_string(key, variable);
      key += json ? ":" : variable + " = ";
    }
  }

  // Returns whether there was a hit.
  bool print(std::string_view path, std::string_view facts, std::string& out) {
    start_.clear();
    if (json_) text::append_json_string(start_ += "{\"file\":", path);
    if (!json_) start_ += path;
    const size_t before = out.size();
    if (format_ == HitFormat::kHits) {
      matcher_.match(facts,
                     [&](const ir::Hit& hit) { json_ ? append_json(hit, out) : append_text(hit, out); });
    } else if (const size_t count = matcher_.count(facts); count > 0) {
      out += start_;
      if (format_ == HitFormat::kCounts) append_number(out += json_ ? ",\"count\":" : ":", count);
      out += json_ ? "}\n" : "\n";
    }
    if (terminal_) {
      const std::string raw = out.substr(before);
      out.resize(before);
      append_safe_text(out, raw);
    }
    return out.size() > before;
  }

 private:
  void append_text(const ir::Hit& hit, std::string& out) const {
    append_number((out += start_) += ':', hit.line);
    (out += ":@") += hit.function;
    if (!keys_.empty()) out += ": ";
    for (size_t i = 0; i < keys_.size(); ++i)
      (out += keys_[i]) += hit.bindings[i].empty() ? "void" : hit.bindings[i];
    out += '\n';
  }

  void append_json(const ir::Hit& hit, std::string& out) const {
    text::append_json_string((out += start_) += ",\"function\":", hit.function);
    append_number(out += ",\"line\":", hit.line);
    out += ",\"bindings\":{";
    for (size_t i = 0; i < keys_.size(); ++i) text::append_json_string(out += keys_[i], hit.bindings[i]);
    out += "}}\n";
  }

  ir::Matcher matcher_;
  HitFormat format_;
  bool json_;
  bool terminal_ = is_terminal(STDOUT_FILENO);
  std::vector<std::string> keys_;  // what goes before each binding
  std::string start_;              // of each line about this file
};

// Every function with a body has the word, and C's `#define` is not it.
bool may_define_function(std::string_view text) {
  for (size_t at = text.find("define"); at != std::string_view::npos; at = text.find("define", at + 1)) {
    if (at == 0 || text[at - 1] != '#') return true;
  }
  return false;
}

// A file that is named is read as IR, even if the index would not take it for that.
bool needs_reading(const std::string& path) {
  return path == "-" || (!path.ends_with(".ll") && !std::filesystem::is_directory(path));
}

}  // namespace

int run_ir_match(Arguments arguments) {
  IndexOptions index_options;
  bool json = false, exact_types = false;
  HitFormat format = HitFormat::kHits;
  Options options(
      "lode ir match [OPTIONS] PATTERN [PATH...]",
      "Prints each instruction that matches a pattern, such as 'and(add(%x, -1), %x)' or pasted IR.");
  options.flag("json", "print a JSON object for each hit", json);
  options.flag("c,count", "print each file's number of hits", [&] { format = HitFormat::kCounts; });
  options.flag("l,files-with-matches", "print only the files", [&] { format = HitFormat::kFiles; });
  options.flag("types", "hold pasted IR to its types", exact_types);
  index_options.add_to(options);
  std::vector<std::string> paths = options.parse(arguments);
  if (paths.empty()) options.fail("no pattern given");
  const ir::Pattern pattern(paths.front(), exact_types);
  paths.erase(paths.begin());

  std::vector<HitPrinter> printers;
  printers.reserve(core_count());
  for (size_t i = 0; i < core_count(); ++i) printers.emplace_back(pattern, format, json);
  Output output;
  std::atomic<bool> matched = false;

  std::vector<std::string> indexed;
  for (const std::string& path : paths) {
    if (!needs_reading(path)) {
      indexed.push_back(path);
      continue;
    }
    std::string out;
    if (printers[0].print(path, ir::Extractor().extract(WholeFileReader().read(path)).facts, out))
      matched = true;
    output.write(out);
  }

  const auto search = [&](const Scope& scope) {
    const std::vector<index::FileId> files = query::files_for(scope.snapshot, pattern, scope.files);
    print_files(scope, files, output, [&](index::FileId file, size_t worker, FileText& text) {
      const index::Document document = scope.snapshot.document(file);
      if (document.segment == nullptr) return;
      const std::string path = scope.name(scope.snapshot.path(file));
      std::string storage;
      const std::string_view facts = query::facts_of(document, storage);
      if (printers[worker].print(path, facts, text.bytes)) matched = true;
    });
    scope.snapshot.check_intact();
  };
  const bool has_failed = (paths.empty() || !indexed.empty()) &&
                          !read_scopes(index_options, indexed, {.filter = may_define_function}, search);
  output.flush();
  if (has_failed) return kExitError;
  return matched ? kExitMatch : kExitNoMatch;
}

}  // namespace lode::cli
