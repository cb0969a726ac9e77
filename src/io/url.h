#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "core/bytes.h"
#include "core/result.h"

namespace farside {

/// Resolves a link by RFC 3986. On the same origin it inherits the query parameters that it does not set itself.
/// A link from a remote document to a local file is an error.
Result<std::string> resolveUrl(std::string_view base, std::string_view reference);

/// A URL as messages and reports show it: a path for a local file, and never a key or a token.
std::string displayUrl(std::string_view url);

/// The file that a `file:` URL names.
std::optional<std::filesystem::path> localPath(std::string_view url);

/// The `file:` URL of a path, which may be relative to the working folder.
std::string fileUrl(const std::filesystem::path& path);

bool isDataUrl(std::string_view url);

/// What a `data:` URL holds, by RFC 2397.
Result<Bytes> decodeDataUrl(std::string_view url);

/// A URL in parts, each escaped exactly once. The fragment is dropped, and a part that is absent is empty.
struct Url {
  std::string scheme;  ///< In lower case, as is the host.
  std::string userInfo;
  std::string host;
  std::string port;  ///< Empty if it is the scheme's usual one.
  std::string path;
  std::string query;

  /// Also takes relative links, raw spaces, raw non-ASCII text and backslashes for slashes.
  static Url parse(std::string_view text);
  std::string text() const;

  bool isHttp() const { return scheme == "http" || scheme == "https"; }
  /// Scheme, host and port: what a credential belongs to.
  std::string origin() const;

  /// RFC 3986, section 5.2, and nothing more.
  Url join(Url reference) const;
  /// On the same origin, takes the user and the query parameters of `parent` that this does not set itself.
  void inherit(const Url& parent);

  /// Names and values are escaped, as they stand in the query.
  std::optional<std::string> parameter(std::string_view name) const;
  void setParameter(std::string_view name, std::string_view value);
  void removeParameter(std::string_view name);
};

/// Escapes all but letters, digits, `-._~` and what is in `keep`.
std::string percentEncode(std::string_view text, std::string_view keep = "");
/// A plus stays a plus.
std::string percentDecode(std::string_view text);

}  // namespace farside
