#include "symbols/ctags_child.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "symbols/ctags.h"
#include "symbols/rules.h"

namespace lode::symbols {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kFolderPrefix = "lode-ctags-";

ProcessSpec spec_for(const std::string& program) {
  // These two must come first.
  ProcessSpec spec{.arguments = {program, "--quiet", "--options=NONE"}};
  if (const char* path = std::getenv("PATH")) spec.environment.push_back(std::string("PATH=") + path);
  return spec;
}

Descriptor open_folder(const std::string& path) {
  return Descriptor(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
}

// Removes the folders that interrupted runs of ours left.
void remove_abandoned_folders(const fs::path& parent) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(parent, ignored)) {
    if (!entry.path().filename().native().starts_with(kFolderPrefix)) continue;
    const Descriptor folder = open_folder(entry.path());
    struct stat status;
    if (fstat(folder.get(), &status) == 0 && status.st_uid == geteuid() &&
        flock(folder.get(), LOCK_EX | LOCK_NB) == 0) {
      fs::remove_all(entry.path(), ignored);
    }
  }
}

}  // namespace

std::string ask_ctags(const std::string& program, const std::string& option) {
  ProcessSpec spec = spec_for(program);
  spec.arguments.push_back(option);
  Process process(spec);
  std::string answer;
  if (process.finish(answer, after(std::chrono::seconds(60))) != 0) {
    throw Error(fmt::format("{} {} failed: {}", program, option, process.errors()));
  }
  return answer;
}

CtagsChild::CtagsChild(std::string program) : program_(std::move(program)) {
  const char* named = std::getenv("TMPDIR");
  const fs::path parent = named != nullptr && *named == '/' ? named : "/tmp";
  remove_abandoned_folders(parent);
  // Until it is locked, another may take it for abandoned.
  do {
    folder_ = parent / (std::string(kFolderPrefix) + "XXXXXX");
    if (mkdtemp(folder_.data()) == nullptr) throw SystemError(parent.native());
    lock_ = open_folder(folder_);
    if (!lock_ && errno != ENOENT) throw SystemError(folder_);
    flock(lock_.get(), LOCK_EX);
  } while (!fs::exists(folder_));
}

CtagsChild::~CtagsChild() {
  process_.reset();
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

void CtagsChild::start() {
  ProcessSpec spec = spec_for(program_);
  spec.folder = folder_;
  spec.environment.push_back("TMPDIR=" + folder_);
  spec.arguments.insert(
      spec.arguments.end(),
      {"--filter", "--filter-terminator=\n", "--sort=no", "--excmd=number", "--extras=-p", "--exclude=",
       // The kind's name, the scope, the signature and the last line.
       "--fields=NFPKZsSe",
       // The locals and parameters that are on by default. Prototypes stay off, as in OpenGrok.
       "--kinds-Ada=-f", "--kinds-AutoIt=-l", "--kinds-DBusIntrospect=-a", "--kinds-PuppetManifest=-p",
       "--kinds-SCSS=-z", "--kinds-Varlink=-IO"});
  append_rules(spec.arguments);
  process_.emplace(spec);
}

void CtagsChild::run(const std::string& name, std::string_view parser, std::string_view text,
                     std::chrono::milliseconds patience, std::string& tags) {
  struct Copy {
    ~Copy() { unlink(path.c_str()); }
    std::string path;
  };
  const Copy copy{folder_ + '/' + name};
  write_all(open_file(copy.path, O_WRONLY | O_CREAT | O_TRUNC).get(), text, copy.path);
  const bool is_reused = process_.has_value();
  if (!is_reused) start();
  process_->send(fmt::format("--language-force={}\n{}\n", parser.empty() ? "auto" : parser, name));
  // The wait is in parts, so that time spent suspended, by Ctrl-Z say, uses up only one.
  constexpr int kParts = 4;
  tags.clear();
  for (int part = 0; part < kParts; ++part) {
    try {
      receive(after(patience / kParts), tags);
      return;
    } catch (const TimedOut&) {
      continue;
    } catch (const CtagsFailure&) {
      process_.reset();
      if (!is_reused) throw;
      return run(name, parser, text, patience, tags);  // it may have been killed while it was idle
    } catch (...) {
      process_.reset();
      throw;
    }
  }
  process_.reset();
  throw CtagsFailure("ctags timed out");
}

void CtagsChild::receive(Deadline deadline, std::string& tags) {
  while (tags != "\n" && !tags.ends_with("\n\n")) {
    if (process_->receive(tags, deadline)) continue;
    const int status = process_->finish(tags, deadline);
    if (status > 128) throw CtagsFailure(fmt::format("ctags crashed: {}", strsignal(status - 128)));
    std::string_view said = process_->errors();
    if (said.ends_with('\n')) said.remove_suffix(1);
    said.remove_prefix(said.rfind('\n') + 1);
    throw CtagsFailure(fmt::format("ctags ended with status {}{}{}", status, said.empty() ? "" : ": ", said));
  }
  tags.pop_back();
}

}  // namespace lode::symbols
