#include "http/url.h"

#include <boost/url/encode.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/rfc/pchars.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>

namespace lode::http {
namespace {

namespace urls = boost::urls;

constexpr auto kHarmless = urls::unreserved_chars + '/';
// Browsers leave `|`, `[`, `^` and others as they are, though RFC 3986 does not allow that.
constexpr auto kStrict = urls::pchars + urls::grammar::lut_chars("/?");

std::string form_decoded(urls::pct_string_view text) {
  return text.decode(urls::encoding_opts(/*space_as_plus_=*/true));
}

// Escapes what RFC 3986 would have escaped. Boost.URL cannot be told to leave a `%` alone.
std::string strict_form(std::string_view target) {
  std::string strict;
  for (;;) {
    const size_t percent = target.find('%');
    urls::encode(target.substr(0, percent), kStrict, {}, urls::string_token::append_to(strict));
    if (percent == target.npos) return strict;
    strict += '%';
    target.remove_prefix(percent + 1);
  }
}

}  // namespace

void append_encoded(std::string& out, std::string_view text) {
  urls::encode(text, kHarmless, {}, urls::string_token::append_to(out));
}

std::string encoded(std::string_view text) { return urls::encode(text, kHarmless); }

std::string decoded(std::string_view text) {
  const auto valid = urls::make_pct_string_view(text);
  return valid ? form_decoded(*valid) : "";
}

std::string query_string(const Fields& parameters) {
  std::string out;
  for (const auto& [name, value] : parameters) {
    append_encoded(out += out.empty() ? "" : "&", name);
    append_encoded(out += '=', value);
  }
  return out;
}

bool decode_target(Request& request) {
  const std::string strict = strict_form(request.target);
  const auto url = urls::parse_origin_form(strict);
  if (!url) return false;
  request.path = url->path();
  for (const auto parameter : url->encoded_params())
    request.parameters.add(form_decoded(parameter.key), form_decoded(parameter.value));
  return true;
}

}  // namespace lode::http
