// The Model Context Protocol's messages: those of 2026-07-28, which has no handshake, and of the revisions
// before it, which do. docs/mcp.md links to the specification.
#pragma once

#include <memory>
#include <stop_token>
#include <string>
#include <string_view>

#include "browse/tree.h"

namespace lode::mcp {

// One line from the client, whatever it holds.
class Message {
 public:
  explicit Message(std::string_view line);
  Message(Message&&) noexcept;
  ~Message();

  // Ids are as JSON, and empty if there is none.
  std::string id() const;
  std::string cancelled_id() const;

  // Whether answering it may take a while.
  bool is_slow() const;

  // One line, without its end; or nothing, for a notification or after a stop.
  std::string answer(browse::Tree& tree, const std::stop_token& stop) const;
  std::string refusal(std::string_view reason) const;

 private:
  struct Content;
  std::unique_ptr<const Content> content_;
};

}  // namespace lode::mcp
