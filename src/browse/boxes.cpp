#include "browse/boxes.h"

#include <fmt/core.h>

#include <algorithm>
#include "text/cutting.h"

namespace lode::browse {
namespace {

using query::Field;

// In the order in which OpenGrok joins them.
constexpr std::pair<std::string_view, Field> kBoxes[] = {
    {"defs", Field::Defs}, {"def", Field::Defs},    {"full", Field::Full},
    {"q", Field::Full},    {"hist", Field::Hist},   {"path", Field::Path},
    {"refs", Field::Refs}, {"symbol", Field::Refs}, {"type", Field::Type}};

// The query language limits each one, and this their sum.
constexpr size_t kMostBoxes = 16;

regex::Options::Case case_named(std::string_view name) {
  if (name.empty() || name == "sensitive") return regex::Options::Case::Sensitive;
  if (name == "insensitive") return regex::Options::Case::Insensitive;
  if (name == "smart") return regex::Options::Case::Smart;
  throw Error(fmt::format("'case' takes sensitive, insensitive or smart, not '{}'", name));
}

}  // namespace

std::vector<Box> filled_boxes(const http::Fields& parameters) {
  std::vector<Box> boxes;
  for (const auto& [name, field] : kBoxes) {
    for (const std::string_view text : parameters.all(name)) {
      if (!text::is_all_space(text)) boxes.push_back({name, field, text});
    }
  }
  return boxes;
}

std::optional<query::Query> parse_boxes(const http::Fields& parameters) {
  const std::vector<Box> boxes = filled_boxes(parameters);
  if (boxes.empty()) return std::nullopt;
  if (boxes.size() > kMostBoxes) throw Error(fmt::format("a search may have {} boxes at most", kMostBoxes));
  std::vector<query::Query> queries;
  queries.reserve(boxes.size());
  for (const Box& box : boxes) queries.push_back(query::parse(box.text, box.field));
  return query::all_of(std::move(queries));
}

std::optional<query::Order> find_order(std::string_view name) {
  if (name == "relevancy" || name == "relevance") return query::Order::Relevance;
  if (name == "fullpath" || name == "path") return query::Order::Path;
  if (name == "lastmodtime" || name == "modified") return query::Order::Modified;
  return std::nullopt;
}

query::Order read_order(const http::Fields& parameters) {
  const std::string_view name = parameters["sort"];
  const std::optional<query::Order> order = name.empty() ? query::Order::Relevance : find_order(name);
  if (!order) throw Error(fmt::format("'sort' takes relevance, path or modified, not '{}'", name));
  return *order;
}

Surround read_surround(const http::Fields& parameters) {
  const auto lines = [&](std::string_view name) -> uint32_t {
    return std::min<uint64_t>(parameters.number(name, parameters.number("context", 0)), UINT32_MAX);
  };
  return {lines("before"), lines("after")};
}

GrepQuery read_grep_query(const http::Fields& parameters) {
  GrepQuery query{.pattern = parameters.required("pattern"),
                  .options = {.letter_case = case_named(parameters["case"]),
                              .literal = parameters.flag("literal"),
                              .whole_word = parameters.flag("word"),
                              .multiline = parameters.flag("multiline")},
                  .folder = parameters["in"],
                  .invert = parameters.flag("invert"),
                  .surround = read_surround(parameters)};
  for (const std::string_view glob : parameters.all("glob")) query.filter.add_glob(glob);
  for (const std::string_view type : parameters.all("type")) query.filter.add_type(type);
  return query;
}

std::string quoted(std::string_view text) {
  std::string out = "\"";
  for (const char byte : text) (out += byte == '"' || byte == '\\' ? "\\" : "") += byte;
  return out += '"';
}

}  // namespace lode::browse
