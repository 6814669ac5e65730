#include "mcp/protocol.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "browse/projects.h"
#include "mcp/tool.h"
#include "source/path.h"

namespace lode::mcp {
namespace {

using Json = nlohmann::json;
using Type = Parameter::Type;

// The newest first. All but that one start with `initialize`.
constexpr std::array<std::string_view, 5> kVersions{"2026-07-28", "2025-11-25", "2025-06-18", "2025-03-26",
                                                    "2024-11-05"};

constexpr std::string_view kInstructions =
    "Searches an index of one source tree, in milliseconds. Every answer has the changes made to the tree "
    "before the call. Paths are from the tree's root.";

constexpr int kParseError = -32700;
constexpr int kInvalidRequest = -32600;
constexpr int kMethodNotFound = -32601;
constexpr int kInvalidParams = -32602;
constexpr int kInternalError = -32603;
constexpr int kUnsupportedVersion = -32022;

// What a request gets in place of a result.
struct Failure {
  int code;
  std::string message;
  Json data;
};

// Null, if `object` is not one or has no such member.
const Json& member(const Json& object, std::string_view name) {
  static const Json absent;
  const auto found = object.find(name);
  return found == object.end() ? absent : *found;
}

std::string text_of(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }
bool is_id(const Json& id) { return id.is_string() || id.is_number(); }

std::vector<Tool> all_tools() {
  std::vector<Tool> tools;
  for (const auto group : {search_tools(), file_tools(), ir_tools(), history_tools()})
    tools.insert(tools.end(), group.begin(), group.end());
  return tools;
}

Json schema_of(Type type) {
  if (type == Type::Texts) return {{"type", "array"}, {"items", schema_of(Type::Text)}};
  if (type == Type::Number) return {{"type", "integer"}, {"minimum", 0}};
  return {{"type", type == Type::Flag ? "boolean" : "string"}};
}

Json list_tools() {
  Json result;
  for (const Tool& tool : all_tools()) {
    Json schema{{"type", "object"}, {"additionalProperties", false}};
    for (const auto& [name, type, help] : tool.parameters) {
      (schema["properties"][name] = schema_of(type))["description"] = help;
      if (type == Type::RequiredText) schema["required"].push_back(name);
    }
    result["tools"].push_back({{"name", tool.name},
                               {"description", tool.help},
                               {"inputSchema", schema},
                               {"annotations", {{"readOnlyHint", true}, {"openWorldHint", false}}}});
  }
  return result;
}

// Agents often give a file's whole path, which may reach the root or a project's folder through links.
std::string from_root(std::string_view path, const browse::View& view) {
  if (!path.starts_with('/')) return std::string(path);
  const index::Manifest& manifest = view.snapshot.manifest();
  const std::vector<browse::Project> shown = browse::projects(view);
  for (std::string_view folder = path; !folder.empty(); folder = source::parent_of(folder)) {
    const auto is_at = [&](const std::string& source) {
      std::error_code ignored;
      return source.starts_with('/') &&
             (folder == source || std::filesystem::equivalent(folder, source, ignored));
    };
    std::string rest(path.substr(folder.size()));
    for (const index::Mount& mount : manifest.mounts) {
      if (mount.commit.empty() && std::ranges::count(shown, mount.name, &browse::Project::name) > 0 &&
          is_at(mount.source))
        return mount.name + rest;
    }
    if (is_at(manifest.recipe.root)) return rest;
  }
  return std::string(path);
}

// The tool itself tells a bad value, as it would a parameter's in the API.
http::Fields arguments_for(const Tool& tool, const Json& given, const browse::View& view) {
  http::Fields arguments;
  for (const auto& argument : given.items()) {
    const std::string& name = argument.key();
    const auto parameter = std::ranges::find(tool.parameters, name, &Parameter::name);
    if (parameter == tool.parameters.end())
      throw Error(fmt::format("{} has no parameter '{}'", tool.name, name));
    const auto add = [&](const Json& value) {
      if (value.is_structured())
        throw Error(fmt::format("'{}' cannot be of type {}", name, value.type_name()));
      if (value.is_null()) return;
      const std::string text = value.is_string() ? value.get<std::string>() : text_of(value);
      arguments.add(name, name == kFile.name || name == kIn.name ? from_root(text, view) : text);
    };
    if (parameter->type == Type::Texts && argument.value().is_array()) {
      for (const Json& value : argument.value()) add(value);
    } else {
      add(argument.value());
    }
  }
  return arguments;
}

// What the tool cannot do is a result, not a Failure, so that the model reads why.
Json call_tool(const Json& params, browse::Tree& tree, const std::stop_token& stop) {
  const Json& name = member(params, "name");
  const Json& given = member(params, "arguments");
  if (!name.is_string() || !(given.is_object() || given.is_null()))
    throw Failure{kInvalidParams, "a call needs a tool's name, and its arguments as an object"};
  const std::vector<Tool> tools = all_tools();
  const auto tool = std::ranges::find(tools, name.get<std::string>(), &Tool::name);
  if (tool == tools.end()) throw Failure{kInvalidParams, fmt::format("there is no tool {}", text_of(name))};

  std::string text;
  bool has_failed = false;
  try {
    tree.read(browse::Tree::Patience::Endless, stop,
              [&](const browse::View& view) { text = tool->run(view, arguments_for(*tool, given, view)); });
  } catch (const Error& error) {
    text = error.what();
    has_failed = true;
  }
  return {{"content", Json::array({{{"type", "text"}, {"text", text}}})}, {"isError", has_failed}};
}

Json server_info() { return {{"name", "lode"}, {"version", LODE_VERSION}}; }
Json introduction() {
  return {{"capabilities", {{"tools", Json::object()}}}, {"instructions", kInstructions}};
}

bool is_among(std::span<const std::string_view> versions, const Json& version) {
  return version.is_string() && std::ranges::count(versions, version.get<std::string>()) > 0;
}

Json initialize(const Json& params) {
  const Json& wanted = member(params, "protocolVersion");
  Json result = introduction();
  result["protocolVersion"] = is_among(std::span(kVersions).subspan(1), wanted) ? wanted : Json(kVersions[1]);
  result["serverInfo"] = server_info();
  return result;
}

Json result_of(const std::string& method, const Json& params, browse::Tree& tree,
               const std::stop_token& stop) {
  if (method == "initialize") return initialize(params);
  if (method == "ping") return Json::object();
  const Json& meta = member(params, "_meta");
  const Json& version = member(meta, "io.modelcontextprotocol/protocolVersion");
  if (version.is_string() && !is_among(kVersions, version))
    throw Failure{kUnsupportedVersion,
                  "unsupported protocol version",
                  {{"supported", kVersions}, {"requested", version}}};
  const bool is_modern = !version.is_null() || method == "server/discover";
  if (is_modern &&
      !(version.is_string() && member(meta, "io.modelcontextprotocol/clientCapabilities").is_object()))
    throw Failure{kInvalidParams, "_meta needs the protocol version and the client's capabilities"};

  Json result;
  if (method == "server/discover") {
    (result = introduction())["supportedVersions"] = kVersions;
  } else if (method == "tools/list") {
    result = list_tools();
  } else if (method == "tools/call") {
    result = call_tool(params, tree, stop);
  } else {
    throw Failure{kMethodNotFound, fmt::format("there is no method {}", method)};
  }
  if (!is_modern) return result;
  result["resultType"] = "complete";
  result["_meta"]["io.modelcontextprotocol/serverInfo"] = server_info();
  if (method != "tools/call") result.update({{"ttlMs", 3'600'000}, {"cacheScope", "public"}});
  return result;
}

Json error_for(const Json& request, const Failure& failure) {
  Json response{{"jsonrpc", "2.0"}, {"error", {{"code", failure.code}, {"message", failure.message}}}};
  if (!failure.data.is_null()) response["error"]["data"] = failure.data;
  if (const Json& id = member(request, "id"); is_id(id)) response["id"] = id;
  return response;
}

// Null for a notification, and for a response.
Json response_to(const Json& request, browse::Tree& tree, const std::stop_token& stop) {
  const Json& method = member(request, "method");
  const Json& id = member(request, "id");
  if (method.is_string() ? !request.contains("id") : request.contains("result") || request.contains("error"))
    return {};
  try {
    if (request.is_discarded()) throw Failure{kParseError, "that is not JSON"};
    if (!method.is_string() || !is_id(id) || member(request, "jsonrpc") != "2.0")
      throw Failure{kInvalidRequest, "that is not a JSON-RPC 2.0 request"};
    Json result = result_of(method.get<std::string>(), member(request, "params"), tree, stop);
    return {{"jsonrpc", "2.0"}, {"id", id}, {"result", std::move(result)}};
  } catch (const Failure& failure) {
    return error_for(request, failure);
  } catch (const std::exception& error) {
    return error_for(request, {kInternalError, error.what()});
  }
}

}  // namespace

struct Message::Content {
  Json json;
};

Message::Message(std::string_view line)
    : content_(std::make_unique<Content>(Content{Json::parse(line, nullptr, /*allow_exceptions=*/false)})) {}
Message::Message(Message&&) noexcept = default;
Message::~Message() = default;

std::string Message::id() const {
  const Json& id = member(content_->json, "id");
  return is_id(id) ? text_of(id) : "";
}

std::string Message::cancelled_id() const {
  const Json& id = member(member(content_->json, "params"), "requestId");
  return member(content_->json, "method") == "notifications/cancelled" && is_id(id) ? text_of(id) : "";
}

bool Message::is_slow() const {
  return content_->json.is_array() || member(content_->json, "method") == "tools/call";
}

std::string Message::answer(browse::Tree& tree, const std::stop_token& stop) const {
  const Json& json = content_->json;
  Json answer;
  if (json.is_array() && !json.empty()) {
    // Revision 2025-03-26 has batches.
    for (const Json& request : json) {
      if (Json response = response_to(request, tree, stop); !response.is_null())
        answer.push_back(std::move(response));
    }
  } else {
    answer = response_to(json, tree, stop);
  }
  return answer.is_null() || stop.stop_requested() ? "" : text_of(answer);
}

std::string Message::refusal(std::string_view reason) const {
  return text_of(error_for(content_->json, {kInvalidRequest, std::string(reason)}));
}

}  // namespace lode::mcp
