#include "web/sign_in.h"

#include <nettle/base64.h>

#include "source/path.h"
#include "text/unicode.h"

namespace lode::web {
namespace {

// "" if it is not valid.
std::string from_base64(std::string_view text) {
  base64_decode_ctx state{};
  base64_decode_init(&state);
  size_t size = BASE64_DECODE_LENGTH(text.size());
  std::string bytes(size, '\0');
  const bool is_valid = base64_decode_update(&state, &size, reinterpret_cast<uint8_t*>(bytes.data()),
                                             text.size(), text.data()) != 0;
  return bytes.substr(0, is_valid ? size : 0);
}

std::string token_in(std::string_view credentials) {
  const std::string scheme = text::fold(source::take_until(credentials, ' '));
  while (credentials.starts_with(' ')) credentials.remove_prefix(1);
  if (scheme != "basic") return std::string(scheme == "bearer" ? credentials : "");
  const std::string pair = from_base64(credentials);
  return pair.substr(pair.find(':') + 1);
}

}  // namespace

std::string user_of(const http::Request& request, const workspace::Access& access) {
  if (access.trusts(request.peer)) {
    // A proxy that adds its header without removing the client's would let the client choose.
    const std::vector<std::string_view> names = request.headers.all(access.header);
    if (names.size() > 1) throw http::Refusal(400, "the proxy names more than one user");
    if (!names.empty() && !names[0].empty()) return std::string(names[0]);
  }
  if (!request.headers.has("authorization")) return "";
  const std::optional<std::string> user = access.user_of_token(token_in(request.headers["authorization"]));
  if (!user) throw http::Refusal(401, "this token is not known");
  return *user;
}

void add_challenges(http::Response& response) {
  response.headers.add("WWW-Authenticate", R"(Bearer realm="lode")");
  response.headers.add("WWW-Authenticate", R"(Basic realm="lode: your token is the password")");
}

}  // namespace lode::web
