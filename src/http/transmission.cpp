#include "http/transmission.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>

namespace lode::http {
namespace {

constexpr size_t kPieceSize = 256 << 10;

// No value can end its header and start another.
void append_header(std::string& out, std::string_view name, std::string_view value) {
  (out += name) += ": ";
  for (const char byte : value) out += static_cast<unsigned char>(byte) < ' ' ? ' ' : byte;
  out += "\r\n";
}

}  // namespace

Transmission::Transmission(Response response, std::string_view reason, Framing framing)
    : response_(std::move(response)), head_(fmt::format("HTTP/1.1 {} {}\r\n", response_.status, reason)) {
  unsent_body_ = response_.static_body.empty() ? response_.body : response_.static_body;
  if (struct stat status{}; response_.file && fstat(response_.file.get(), &status) == 0)
    unread_ = status.st_size;

  const bool has_content = response_.status != 204 && response_.status != 304;
  if (has_content) append_header(head_, "Content-Length", std::to_string(unsent_body_.size() + unread_));
  if (!response_.type.empty()) append_header(head_, "Content-Type", response_.type);
  const std::chrono::nanoseconds now = std::chrono::system_clock::now().time_since_epoch();
  append_header(head_, "Date", date_text(now.count()));
  append_header(head_, "Connection", framing.keep_alive ? "keep-alive" : "close");
  for (const auto& [name, value] : response_.headers) append_header(head_, name, value);
  unsent_head_ = head_ += "\r\n";
  if (framing.head_only || !has_content) {
    unsent_body_ = {};
    unread_ = 0;
  }
}

std::pair<std::string_view, std::string_view> Transmission::pending() {
  if (unsent_body_.empty() && unread_ > 0) {
    std::string& piece = response_.body;
    piece.resize(std::min<uint64_t>(unread_, kPieceSize));
    unsent_body_ = {piece.data(), static_cast<size_t>(std::max<ssize_t>(
                                      0, ::read(response_.file.get(), piece.data(), piece.size())))};
    unread_ -= unsent_body_.size();
  }
  return {unsent_head_, unsent_body_};
}

void Transmission::advance(size_t sent) {
  const size_t of_head = std::min(sent, unsent_head_.size());
  unsent_head_.remove_prefix(of_head);
  unsent_body_.remove_prefix(sent - of_head);
}

}  // namespace lode::http
