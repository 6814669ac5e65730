#include "cli/grep_flags.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "base/error.h"
#include "base/file.h"
#include "base/terminal.h"
#include "source/path.h"
#include "source/text_reader.h"
#include "text/cutting.h"

namespace lode::cli {
namespace {

using Case = regex::Options::Case;
using grep::Summary;

mode_t type_of(int fd) {
  struct stat status{};
  return fstat(fd, &status) == 0 ? status.st_mode & S_IFMT : 0;
}

bool is_folder(const std::string& path) {
  struct stat status{};
  return path.empty() || (path != "-" && stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode));
}

grep::Order parse_order(std::string_view name) {
  constexpr std::string_view kNames[] = {"none", "path", "modified", "accessed", "created"};
  const auto* found = std::ranges::find(kNames, name);
  if (found == std::end(kNames))
    throw Error(fmt::format("--sort takes path, modified, accessed, created or none, not '{}'", name));
  return static_cast<grep::Order>(found - kNames);
}

class FlagReader {
 public:
  GrepFlags read(Arguments arguments) {
    declare_patterns();
    declare_files();
    declare_lines();
    declare_summaries();
    flags_.index.add_to(options_);
    std::vector<std::string> operands = options_.parse(arguments);
    if (!flags_.lists_files && !flags_.lists_types) settle_patterns(operands);
    settle_files(std::move(operands));
    settle_summary();
    settle_format();
    return std::move(flags_);
  }

 private:
  template <typename Target, typename Value>
  void choice(std::string_view names, std::string_view help, Target& target, Value value) {
    options_.flag(names, help, [&target, value] { target = value; });
  }

  void list(std::string_view names, std::string_view placeholder, std::string_view help,
            std::vector<std::string>& target) {
    options_.value(names, placeholder, help, [&target](std::string_view text) { target.emplace_back(text); });
  }

  void number(std::string_view names, std::string_view help, uint64_t& target) {
    options_.number(names, help, [&target](uint64_t value) { target = value; });
  }

  void declare_patterns() {
    regex::Options& syntax = flags_.syntax;
    list("e,regexp", "PATTERN", "search for this; may be repeated", flags_.patterns);
    list("f,file", "FILE", "search for each line of FILE; - is standard input", pattern_files_);
    options_.flag("F,fixed-strings", "patterns are plain text", syntax.literal);
    choice("i,ignore-case", "ignore case", syntax.letter_case, Case::Insensitive);
    choice("S,smart-case", "ignore case unless a pattern has a capital", syntax.letter_case, Case::Smart);
    choice("s,case-sensitive", "heed case (the default)", syntax.letter_case, Case::Sensitive);
    options_.flag("w,word-regexp", "match whole words", [&] {
      syntax.whole_word = true;
      syntax.whole_line = false;
    });
    options_.flag("x,line-regexp", "match whole lines", syntax.whole_line);
    options_.flag("U,multiline", "let a match span lines", syntax.multiline);
    options_.flag("v,invert-match", "select the lines that do not match", flags_.request.lines.invert);
    number("m,max-count", "stop after N lines of each file", flags_.request.lines.max_count);
  }

  void declare_files() {
    grep::Request& request = flags_.request;
    list("g,glob", "GLOB", "search only such files; or, after !, all others", globs_);
    list("iglob", "GLOB", "as --glob, ignoring case", folded_globs_);
    list("t,type", "TYPE", "search only files of this type", types_);
    list("T,type-not", "TYPE", "leave out files of this type", excluded_types_);
    options_.flag("type-list", "list the types", flags_.lists_types);
    options_.number("max-depth", "go at most N folders down",
                    [&](uint64_t depth) { request.max_depth = depth; });
    options_.flag("L,follow", "follow symbolic links", request.follow_links);
    options_.flag("a,text", "search binary files as text", request.text);
    options_.flag("no-ignore", "disregard .gitignore and .ignore", request.no_ignore);
    options_.flag("u,unrestricted", "--no-ignore; twice, also .git; three times, also binary files", [&] {
      request.no_ignore = true;
      request.version_control = ++unrestricted_ >= 2;
      request.binary = unrestricted_ >= 3;
    });
    options_.flag(".,hidden", "search dot files (the default)", [] {});
    options_.flag("no-messages", "do not report files that cannot be read", flags_.messages, false);
    options_.flag("no-config", "accepted, since ripgrep's settings are never read", [] {});
  }

  void declare_lines() {
    grep::LineFormat& format = flags_.format;
    grep::LineRules& lines = flags_.request.lines;
    choice("n,line-number", "print line numbers", line_numbers_, true);
    choice("N,no-line-number", "do not print line numbers", line_numbers_, false);
    choice("H,with-filename", "print paths", with_path_, true);
    choice("I,no-filename", "do not print paths", with_path_, false);
    choice("heading", "print each path once, above its lines", heading_, true);
    choice("no-heading", "print the path on each line", heading_, false);
    options_.flag("column", "print the first match's column", format.column);
    options_.flag("vimgrep", "print a line for each match, with its column", format.per_match);
    options_.flag("o,only-matching", "print just the matches", format.only_matching);
    options_.value("r,replace", "TEXT", "print TEXT for each match; $1 or $name is a group",
                   [&](std::string_view text) { format.replacement = text; });
    number("M,max-columns", "omit lines of more than N bytes", format.max_columns);
    // -C and the other two cancel each other.
    const auto one_side = [&](uint64_t& side) {
      return [&](uint64_t count) {
        if (std::exchange(both_sides_, false)) lines.before = lines.after = 0;
        side = count;
      };
    };
    options_.number("A,after-context", "print N lines after each match", one_side(lines.after));
    options_.number("B,before-context", "print N lines before each match", one_side(lines.before));
    options_.number("C,context", "print N lines on each side", [&](uint64_t count) {
      lines.before = lines.after = count;
      both_sides_ = true;
    });
    options_.value("color", "never|auto|always|ansi", "when to use colour", color_);
    options_.flag("0,null", "end each path with a NUL byte", flags_.style.null);
    options_.flag("crlf", "end added lines with CR LF", flags_.style.crlf);
    options_.value("sort", "path|modified|accessed|created|none", "the order of files",
                   [&](std::string_view name) { flags_.request.order = parse_order(name); });
    options_.flag("json", "print ripgrep's JSON Lines", flags_.json);
  }

  void declare_summaries() {
    choice("c,count", "print how many lines of each file match", count_, Summary::LineCount);
    choice("count-matches", "print how many matches each file has", count_, Summary::MatchCount);
    choice("l,files-with-matches", "print the files that match", listing_, Summary::FilesWithMatches);
    choice("files-without-match", "print the files that do not match", listing_, Summary::FilesWithoutMatch);
    options_.flag("files", "print the files that would be searched", flags_.lists_files);
    options_.flag("q,quiet", "print nothing, and stop at the first match", flags_.request.first_file_only);
  }

  void settle_patterns(std::vector<std::string>& operands) {
    if (flags_.patterns.empty() && pattern_files_.empty()) {
      if (operands.empty()) options_.fail("no pattern given");
      flags_.patterns.push_back(std::move(operands[0]));
      operands.erase(operands.begin());
    }
    for (const std::string& path : pattern_files_) {
      const std::string text =
          source::decode_text(path == "-" ? read_all(STDIN_FILENO, path) : read_file(path));
      for (std::string_view rest = text; !rest.empty();) {
        const std::string_view line = source::take_until(rest, '\n');
        flags_.patterns.emplace_back(text::without_return(line));
      }
    }
  }

  void settle_files(std::vector<std::string> operands) {
    grep::Request& request = flags_.request;
    if (std::ranges::count(operands, "") > 0) options_.fail("a path is empty");
    const mode_t input = type_of(STDIN_FILENO);
    if (!operands.empty()) {
      request.paths = std::move(operands);
    } else if ((input == S_IFREG || input == S_IFIFO || input == S_IFSOCK) && !flags_.lists_files &&
               std::ranges::count(pattern_files_, "-") == 0) {
      request.paths = {"-"};
    }
    request.refresh = flags_.index.refresh;
    if (type_of(STDOUT_FILENO) == S_IFREG) request.output = STDOUT_FILENO;
    for (const std::string& glob : globs_) request.filter.add_glob(glob);
    for (const std::string& glob : folded_globs_) request.filter.add_glob(glob, true);
    for (const std::string& type : types_) request.filter.add_type(type);
    for (const std::string& type : excluded_types_) request.filter.add_type(type, false);
  }

  void settle_summary() {
    grep::LineRules& lines = flags_.request.lines;
    if (flags_.lists_files && !(flags_.patterns.empty() && pattern_files_.empty()))
      options_.fail("--files takes no pattern");
    if (flags_.json && (count_ || listing_ || flags_.lists_files))
      options_.fail("--json cannot be used with a count or a list of files");
    if (count_ && flags_.format.only_matching) count_ = Summary::MatchCount;
    if (count_ && lines.invert) count_ = Summary::LineCount;
    flags_.summary = flags_.request.first_file_only ? Summary::Nothing
                     : flags_.lists_files           ? Summary::Files
                     : count_                       ? count_
                                                    : listing_;
    if (flags_.summary) lines.before = lines.after = 0;
  }

  void settle_format() {
    const grep::Request& request = flags_.request;
    grep::LineFormat& format = flags_.format;
    grep::Style& style = flags_.style;
    style.terminal = is_terminal(STDOUT_FILENO);
    style.color = parse_color(color_);
    style.with_path = with_path_
                          ? *with_path_
                          : format.per_match || request.paths.size() > 1 || is_folder(request.paths[0]);
    style.crlf &= !flags_.lists_files;
    format.column |= format.per_match;
    format.heading = heading_.value_or(style.terminal) && !format.per_match;
    format.context = request.lines.before > 0 || request.lines.after > 0;
    const bool is_input = request.paths.size() == 1 && request.paths[0] == "-";
    format.line_numbers =
        line_numbers_.value_or(flags_.json || format.column || (style.terminal && !is_input));
  }

  Options options_{"lode grep [OPTIONS] PATTERN [PATH...]",
                   "Searches for a regex, with ripgrep's flags, output and exit codes."};
  GrepFlags flags_;
  std::vector<std::string> pattern_files_, globs_, folded_globs_, types_, excluded_types_;
  std::optional<bool> line_numbers_, with_path_, heading_;
  std::optional<Summary> count_, listing_;
  std::string color_ = "auto";
  size_t unrestricted_ = 0;
  bool both_sides_ = false;
};

}  // namespace

GrepFlags read_grep_flags(Arguments arguments) { return FlagReader().read(arguments); }

}  // namespace lode::cli
