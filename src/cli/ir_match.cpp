#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <mutex>

#include "base/error.h"
#include "base/output.h"
#include "base/parallel.h"
#include "cli/commands.h"
#include "cli/ir_commands.h"
#include "ir/extractor.h"
#include "ir/pattern.h"
#include "source/path.h"
#include "source/scan.h"
#include "text/json.h"

namespace lode::cli {
namespace {

enum class HitFormat { kHits, kCounts, kFiles };

// Matches one file after another, and words the results.
class HitPrinter {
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
  std::vector<std::string> keys_;  // what goes before each binding
  std::string start_;              // of each line about this file
};

std::vector<std::string> list_ir_files(const std::vector<std::string>& paths) {
  std::vector<std::string> files;
  std::mutex mutex;
  for (const std::string& path : paths) {
    if (!path.empty() && !std::filesystem::is_directory(path)) {
      files.push_back(path);
      continue;
    }
    const size_t first = files.size();
    source::scan(path.empty() ? "." : path, {}, [&](const source::ScannedFile& file, size_t /*worker*/) {
      const std::lock_guard lock(mutex);
      if (file.path.ends_with(".ll")) files.push_back(source::join(path, file.path));
    });
    std::sort(files.begin() + first, files.end());
  }
  return files;
}

}  // namespace

int run_ir_match(Arguments arguments) {
  bool json = false, exact_types = false;
  HitFormat format = HitFormat::kHits;
  Options options(
      "lode ir match [OPTIONS] PATTERN [PATH...]",
      "Prints each instruction that matches a pattern, such as 'and(add(%x, -1), %x)' or pasted IR.");
  options.flag("json", "print a JSON object for each hit", json);
  options.flag("c,count", "print each file's number of hits", [&] { format = HitFormat::kCounts; });
  options.flag("l,files-with-matches", "print only the files", [&] { format = HitFormat::kFiles; });
  options.flag("types", "hold pasted IR to its types", exact_types);
  std::vector<std::string> paths = options.parse(arguments);
  if (paths.empty()) options.fail("no pattern given");
  const ir::Pattern pattern(paths.front(), exact_types);
  paths.erase(paths.begin());
  if (paths.empty()) paths.emplace_back();

  const std::vector<std::string> files = list_ir_files(paths);
  std::vector<HitPrinter> printers;
  for (size_t i = 0; i < core_count(); ++i) printers.emplace_back(pattern, format, json);
  std::vector<WholeFileReader> readers(core_count());
  std::vector<ir::Extractor> extractors(core_count());
  std::atomic<bool> matched = false;
  print_in_order(files.size(), 2, [&](size_t item, size_t worker, std::string& out) {
    const ir::Extract extract = extractors[worker].extract(readers[worker].read(files[item]));
    if (printers[worker].print(files[item], extract.facts, out)) matched = true;
  });
  return matched ? kExitMatch : kExitNoMatch;
}

}  // namespace lode::cli
