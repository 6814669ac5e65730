#include "text/language.h"

#include <algorithm>
#include <bit>
#include <ranges>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/error.h"
#include "base/hash.h"
#include "text/language_table.h"
#include "text/words.h"

namespace lode::text {
namespace {

// Raise this when the lexer comes to give some text other regions though no table has changed.
constexpr int kLexerVersion = 1;

// Longer than any keyword, and than any file name in the table.
constexpr size_t kLongestWord = 32;
using WordBuffer = std::array<char, kLongestWord>;

// Empty if it is too long to be in the table.
std::string_view lower_case(std::string_view word, WordBuffer& buffer) {
  if (word.size() > buffer.size()) return {};
  std::ranges::transform(word, buffer.begin(), to_lower);
  return {buffer.data(), word.size()};
}

// An open hash table, sparse enough that most other words meet an empty slot at once.
class Keywords {
 public:
  struct Slot {
    std::string_view word;
    bool reserved = false;
  };

  explicit Keywords(const LanguageRow& row) : any_case_((row.flags & kAnyCase) != 0) {
    const std::vector<std::string_view> all = words::split(row.keywords);
    slots_.resize(std::bit_ceil(all.size() * 8 + 1));
    bool reserved = true;
    for (const std::string_view word : all) {
      reserved &= word != "|";
      if (Slot& slot = slots_[position(word)]; slot.word.empty() && word != "|") slot = {word, reserved};
    }
  }

  Slot find(std::string_view word) const {
    WordBuffer buffer;
    if (any_case_) word = lower_case(word, buffer);
    return word.empty() ? Slot{} : slots_[position(word)];
  }

 private:
  size_t position(std::string_view word) const {
    const auto byte = [&](size_t i) -> size_t { return static_cast<uint8_t>(word[i]); };
    size_t at = byte(0) * 131 + byte(word.size() / 2) * 29 + byte(word.size() - 1) * 7 + word.size() * 61;
    for (;; ++at) {
      at &= slots_.size() - 1;
      if (slots_[at].word.empty() || slots_[at].word == word) return at;
    }
  }

  bool any_case_;
  std::vector<Slot> slots_;
};

struct TypeNames {
  explicit TypeNames(const LanguageRow& row) : all(words::split(row.also)) {
    for (const std::string_view name : words::split(row.names)) all.push_back(name);
  }

  std::vector<std::string_view> all;
};

// Recognises either the text languages or the binary ones.
class Detector {
 public:
  explicit Detector(bool binary) : otherwise_(find_language(binary ? "file" : "plain")) {
    for (const Language& language : languages()) {
      const LanguageRow& row = language_rows()[language.id];
      if (((row.flags & kBinary) != 0) != binary) continue;
      for (const std::string_view file : words::split(row.files)) {
        (file.ends_with('*') ? weak_stems_ : files_).emplace(file.substr(0, file.find('*')), &language);
      }
      for (const std::string_view name : words::split(row.interpreters))
        interpreters_.emplace(name, &language);
      for (const std::string_view start : words::split(row.magic, '|')) magic_.emplace_back(start, &language);
    }
  }

  const Language& detect(std::string_view path, std::string_view start) const {
    if (const Language* language = by_name(path.substr(path.rfind('/') + 1))) return *language;
    if (start.starts_with("\xEF\xBB\xBF")) start.remove_prefix(3);
    if (const Language* language = by_interpreter(start)) return *language;
    for (const auto& [bytes, language] : magic_) {
      if (start.starts_with(bytes)) return *language;
    }
    return *otherwise_;
  }

 private:
  using Map = std::unordered_map<std::string_view, const Language*>;

  static const Language* look_up(const Map& map, std::string_view key) {
    WordBuffer buffer;
    const auto found = map.find(lower_case(key, buffer));
    return found == map.end() ? nullptr : found->second;
  }

  const Language* by_name(std::string_view name) const {
    const size_t dot = name.find('.');
    if (dot != std::string_view::npos) {
      if (const Language* language = look_up(files_, name.substr(0, dot + 1))) return language;
      if (const Language* language = look_up(files_, name.substr(name.rfind('.')))) return language;
    }
    if (const Language* language = look_up(files_, name)) return language;
    return look_up(weak_stems_, name.substr(0, dot));
  }

  // "#!/usr/bin/env -S python3.11 -u" names python. One that is not known counts as a shell.
  const Language* by_interpreter(std::string_view start) const {
    if (!start.starts_with("#!") || start.starts_with("#![")) return nullptr;
    for (std::string_view word : words::split(start.substr(2, start.substr(2, 200).find_first_of("\r\n")))) {
      word.remove_prefix(word.rfind('/') + 1);
      if (word == "env" || word.starts_with('-') || words::is_any_of('=', word)) continue;
      if (const Language* language =
              look_up(interpreters_, word.substr(0, word.find_first_of("0123456789\t")))) {
        return language;
      }
      break;
    }
    return look_up(interpreters_, "sh");
  }

  const Language* otherwise_;
  Map files_;
  Map weak_stems_;
  Map interpreters_;
  std::vector<std::pair<std::string_view, const Language*>> magic_;
};

}  // namespace

bool Language::is_keyword(std::string_view word) const { return prepared<Keywords>(id).find(word).reserved; }

bool Language::looks_like_keyword(std::string_view word) const {
  return !prepared<Keywords>(id).find(word).word.empty();
}

bool Language::every_word_is_reference() const { return (language_rows()[id].flags & kEveryWord) != 0; }

std::span<const std::string_view> Language::types() const { return prepared<TypeNames>(id).all; }

std::string_view Language::ctags_parser() const {
  const LanguageRow& row = language_rows()[id];
  return (row.flags & kBinary) != 0 ? "-" : row.ctags;
}

std::span<const Language> languages() {
  static const std::vector<Language> all = [] {
    std::vector<Language> made;
    for (const LanguageRow& row : language_rows()) {
      made.push_back(
          {static_cast<LanguageId>(made.size()), row.names.substr(0, row.names.find(' ')), row.title});
    }
    return made;
  }();
  return all;
}

const Language* find_language(std::string_view name) {
  WordBuffer buffer;
  name = lower_case(name, buffer);
  for (const Language& language : languages()) {
    if (words::contains(language_rows()[language.id].names, name)) return &language;
  }
  return nullptr;
}

const Language& detect_language(std::string_view path, std::string_view start) {
  static const Detector detector(false);
  return detector.detect(path, start);
}

void LanguageMap::add(std::string_view files, std::string_view language) {
  const Language* found = find_language(language);
  if (found == nullptr || (language_rows()[found->id].flags & kBinary) != 0) {
    throw Error("no language is named \"" + std::string(language) + '"');
  }
  if (files.starts_with("*.")) files.remove_prefix(1);
  if (files.empty() || files.find_first_of("*?/") != std::string_view::npos) {
    throw Error('"' + std::string(files) + R"(" is neither an ending such as ".inc" nor a file's name)");
  }
  rules_.push_back({fold(files), found});
}

const Language& LanguageMap::detect(std::string_view path, std::string_view start) const {
  if (!rules_.empty()) {
    const std::string name = fold(path.substr(path.rfind('/') + 1));
    for (const Rule& rule : std::views::reverse(rules_)) {
      if (rule.files.starts_with('.') ? name.ends_with(rule.files) : name == rule.files)
        return *rule.language;
    }
  }
  return detect_language(path, start);
}

uint64_t LanguageMap::digest() const {
  std::string all = std::to_string(language_table_digest());
  for (const Rule& rule : rules_) all.append("/").append(rule.files).append("/").append(rule.language->name);
  return hash64(all);
}

const Language& detect_binary(std::string_view path, std::string_view start) {
  static const Detector detector(true);
  return detector.detect(path, start);
}

uint64_t language_table_digest() {
  static const uint64_t digest = [] {
    std::string all = std::to_string(kLexerVersion);
    const auto add = [&](std::initializer_list<std::string_view> fields, std::span<const FormId> ids,
                         int flags) {
      for (const std::string_view field : fields) all.append(field) += '\n';
      for (const FormId id : ids) all += static_cast<char>(id);
      all += static_cast<char>(flags);
    };
    for (const LanguageRow& row : language_rows()) {
      add({row.names, row.files, row.interpreters, row.magic, row.ctags, row.keywords}, row.forms, row.flags);
    }
    for (const Form& form : forms()) add({form.open, form.close, form.prefixes}, form.inner, form.flags);
    return hash64(all);
  }();
  return digest;
}

}  // namespace lode::text
