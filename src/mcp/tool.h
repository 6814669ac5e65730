#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "browse/view.h"
#include "http/message.h"

namespace lode::mcp {

struct Parameter {
  enum class Type : uint8_t { RequiredText, Text, Texts, Number, Flag };

  std::string_view name;
  Type type;
  std::string_view help;
};

// It gets its arguments as the API gets its parameters, and answers with text. It may throw Error.
struct Tool {
  std::string_view name;
  std::string_view help;
  std::span<const Parameter> parameters;
  std::string (*run)(const browse::View& view, const http::Fields& arguments);
};

inline constexpr Parameter kFile{"file", Parameter::Type::RequiredText, "Path from the root"};
inline constexpr Parameter kIn{"in", Parameter::Type::Text, "Only this folder or file"};
inline constexpr Parameter kFirstLine{"first", Parameter::Type::Number, "The first line, from 1"};
inline constexpr Parameter kLastLine{"last", Parameter::Type::Number, "The last line"};
inline constexpr Parameter kRevision{"revision", Parameter::Type::Text, "A commit, tag or branch"};
inline constexpr Parameter kStart{"start", Parameter::Type::Number, "Results to skip"};
inline constexpr Parameter kCount{"count", Parameter::Type::Number, "Results to give"};

std::span<const Tool> search_tools();
std::span<const Tool> file_tools();
std::span<const Tool> ir_tools();
std::span<const Tool> history_tools();

}  // namespace lode::mcp
