#include "history/diff.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <filesystem>

#include "source/git.h"
#include "source/path.h"

namespace lode::history {
namespace {

using source::take_until;

class TemporaryFolder {
 public:
  TemporaryFolder()
      : path_(std::filesystem::absolute(std::filesystem::temp_directory_path()) / "lode-XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr) throw SystemError(path_);
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  std::string write(std::string_view name, std::string_view bytes) const {
    std::string file = source::join(path_, name);
    write_all(open_file(file, O_WRONLY | O_CREAT).get(), bytes, file);
    return file;
  }

 private:
  std::string path_;
};

// The lines from `begin` up to `end`, counted from 0.
struct Range {
  uint32_t begin = 0, end = 0;
};

// Takes "-FIRST,COUNT ", and returns how many lines come before. With a count of 0, FIRST is the last of
// them.
uint32_t take_start(std::string_view& rest) {
  const std::string_view field = take_until(rest, ' ');
  uint32_t first = 0;
  std::from_chars(field.data() + 1, field.data() + field.size(), first);
  return field.ends_with(",0") ? first : first - 1;
}

// Pairs of the lines removed and the lines added in their place.
std::vector<std::pair<Range, Range>> find_edits(std::string_view old_text, std::string_view new_text,
                                                bool ignore_line_ends) {
  if (old_text == new_text) return {};
  const TemporaryFolder folder;
  // With no context git first trims the texts' common end, and may then place a change differently.
  std::vector<std::string> arguments{"diff",          "--no-index",    "--text",
                                     "--no-ext-diff", "--no-textconv", "--unified=1"};
  if (ignore_line_ends) arguments.emplace_back("--ignore-cr-at-eol");
  arguments.insert(arguments.end(), {"--", folder.write("old", old_text), folder.write("new", new_text)});
  const std::string out = source::run_git(source::git_command("", arguments), {.worst_status = 1});

  std::vector<std::pair<Range, Range>> edits;
  uint32_t old_at = 0, new_at = 0;
  for (std::string_view rest = std::string_view(out).substr(std::min(out.size(), out.find("\n@@ ")));
       !rest.empty();) {
    std::string_view line = take_until(rest, '\n');
    if (line.starts_with("@@ ")) {
      line.remove_prefix(3);
      old_at = take_start(line);
      new_at = take_start(line);
    } else if (line.starts_with(' ')) {
      ++old_at;
      ++new_at;
    } else if (line.starts_with('-') || line.starts_with('+')) {
      if (edits.empty() || edits.back().first.end != old_at)
        edits.push_back({{old_at, old_at}, {new_at, new_at}});
      if (line[0] == '-') edits.back().first.end = ++old_at;
      if (line[0] == '+') edits.back().second.end = ++new_at;
    }
  }
  return edits;
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  for (; !text.empty(); text.remove_prefix(lines.back().size()))
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size()) + 1));
  return lines;
}

std::string range_text(uint32_t skipped, size_t count) {
  return count == 1 ? fmt::format("{}", skipped + 1)
                    : fmt::format("{},{}", count == 0 ? skipped : skipped + 1, count);
}

}  // namespace

std::vector<Hunk> diff(std::string_view old_text, std::string_view new_text, const DiffOptions& options) {
  const auto old_lines = lines_of(old_text), new_lines = lines_of(new_text);
  std::vector<Hunk> hunks;
  uint32_t old_at = 0, new_at = 0;
  const auto show_unchanged = [&](size_t count) {
    for (; count > 0; --count, ++old_at, ++new_at)
      hunks.back().lines.push_back({old_at + 1, new_at + 1, new_lines.at(new_at)});
  };
  for (const auto& [removed, added] : find_edits(old_text, new_text, options.ignore_line_ends)) {
    if (hunks.empty() || removed.begin - old_at > uint64_t{2} * options.context) {
      if (!hunks.empty()) show_unchanged(options.context);
      const uint32_t lead = std::min(options.context, removed.begin);
      old_at = removed.begin - lead;
      new_at = added.begin - lead;
      hunks.push_back({old_at, new_at, {}});
    }
    show_unchanged(removed.begin - old_at);
    for (; old_at < removed.end; ++old_at)
      hunks.back().lines.push_back({old_at + 1, 0, old_lines.at(old_at)});
    for (; new_at < added.end; ++new_at) hunks.back().lines.push_back({0, new_at + 1, new_lines.at(new_at)});
  }
  if (!hunks.empty()) show_unchanged(std::min<size_t>(options.context, new_lines.size() - new_at));
  return hunks;
}

std::vector<DiffRow> side_by_side(const Hunk& hunk) {
  std::vector<DiffRow> rows;
  size_t unanswered = 0;  // the first row with no right side
  for (const DiffLine& line : hunk.lines) {
    if (line.sign() == '-') {
      rows.push_back({&line, nullptr});
    } else if (line.sign() == '+' && unanswered < rows.size()) {
      rows[unanswered++].right = &line;
    } else {
      rows.push_back({line.sign() == ' ' ? &line : nullptr, &line});
      unanswered = rows.size();
    }
  }
  return rows;
}

std::string unified_text(const std::vector<Hunk>& hunks) {
  std::string text;
  for (const Hunk& hunk : hunks) {
    const auto without = [&](char sign) {
      return hunk.lines.size() - std::ranges::count(hunk.lines, sign, &DiffLine::sign);
    };
    text += fmt::format("@@ -{} +{} @@\n", range_text(hunk.old_skipped, without('+')),
                        range_text(hunk.new_skipped, without('-')));
    for (const DiffLine& line : hunk.lines) {
      (text += line.sign()) += line.text;
      if (!line.text.ends_with('\n')) text += "\n\\ No newline at end of file\n";
    }
  }
  return text;
}

}  // namespace lode::history
