#include "io/url.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <vector>

#include "io/text.h"

namespace farside {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

/// Braces are kept for templates, which are filled in after they are resolved.
constexpr std::string_view kPathMarks = "!$&'()*+,;=:@/{}";
constexpr std::string_view kQueryMarks = "!$&'()*+,;=:@/{}?[]";

std::optional<std::uint64_t> escapeAt(std::string_view text, std::size_t at) {
  return text[at] == '%' && at + 2 < text.size() ? parseUnsigned(text.substr(at + 1, 2), 16) : std::nullopt;
}

/// Producers write links both raw and escaped, so a valid escape is taken as one.
std::string escapeOnce(std::string_view text, std::string_view keep) {
  std::string escaped;
  for (std::size_t i = 0; i < text.size(); ++i) {
    escaped += escapeAt(text, i) ? "%" : percentEncode(text.substr(i, 1), keep);
  }
  return escaped;
}

/// RFC 3986, section 5.2.4.
std::string withoutDotSegments(std::string_view path) {
  if (!path.starts_with('/')) return std::string(path);
  std::string result;
  while (!path.empty()) {
    const std::string_view segment = path.substr(0, path.find('/', 1));
    path.remove_prefix(segment.size());
    if (segment == "/.." && !result.empty()) result.erase(result.rfind('/'));
    if (segment != "/." && segment != "/..") {
      result += segment;
    } else if (path.empty()) {
      result += '/';
    }
  }
  return result;
}

std::size_t schemeLength(std::string_view text) {
  const auto end = std::ranges::find_if_not(text, [](char c) { return isLetterOrDigit(c) || c == '+' || c == '-'; });
  return end != text.end() && *end == ':' && text[0] > '9' ? end - text.begin() : 0;
}

void parseAuthority(std::string_view authority, Url& url) {
  if (const std::size_t at = authority.rfind('@'); at != kNowhere) {
    url.userInfo = escapeOnce(authority.substr(0, at), ":");
    authority.remove_prefix(at + 1);
  }
  if (const std::size_t colon = authority.find_last_of(":]"); colon != kNowhere && authority[colon] == ':') {
    url.port = escapeOnce(authority.substr(colon + 1), "");
    authority = authority.substr(0, colon);
  }
  url.host = lowerCase(escapeOnce(authority, "[]:"));
  if ((url.scheme == "http" && url.port == "80") || (url.scheme == "https" && url.port == "443")) url.port.clear();
}

std::string_view nameOf(std::string_view parameter) { return splitOnce(parameter, '=').first; }

void appendParameter(std::string& query, std::string_view parameter) {
  if (!query.empty()) query += '&';
  query += parameter;
}

}  // namespace

std::string percentEncode(std::string_view text, std::string_view keep) {
  std::string encoded;
  for (const char c : text) {
    if (isLetterOrDigit(c) || std::string_view("-._~").find(c) != kNowhere || keep.find(c) != kNowhere) {
      encoded += c;
    } else {
      encoded += fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
  }
  return encoded;
}

std::string percentDecode(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::optional<std::uint64_t> escape = escapeAt(text, i);
    decoded += escape ? static_cast<char>(*escape) : text[i];
    if (escape) i += 2;
  }
  return decoded;
}

Url Url::parse(std::string_view text) {
  Url url;
  const auto [front, query] = splitOnce(splitOnce(trimmed(text), '#').first, '?');
  url.query = escapeOnce(query, kQueryMarks);

  std::string slashed(front);
  std::ranges::replace(slashed, '\\', '/');
  if (schemeLength(slashed) == 1) slashed.insert(0, "file:///");  // A Windows drive.
  std::string_view rest = slashed;
  if (const std::size_t length = schemeLength(rest)) {
    url.scheme = lowerCase(rest.substr(0, length));
    rest.remove_prefix(length + 1);
  }
  if (rest.starts_with("//")) {
    const std::string_view authority = splitOnce(rest.substr(2), '/').first;
    parseAuthority(authority, url);
    rest.remove_prefix(2 + authority.size());
  }
  url.path = rest.empty() && !url.host.empty() ? "/" : escapeOnce(rest, kPathMarks);
  return url;
}

std::string Url::text() const {
  std::string text = scheme.empty() ? "" : scheme + ':';
  if (!host.empty() || scheme == "file" || path.starts_with("//")) text += "//";
  if (!userInfo.empty()) text += userInfo + '@';
  text += host;
  if (!port.empty()) text += ':' + port;
  text += path;
  if (!query.empty()) text += '?' + query;
  return text;
}

std::string Url::origin() const { return Url{.scheme = scheme, .host = host, .port = port}.text(); }

Url Url::join(Url reference) const {
  if (reference.scheme.empty() && reference.host.empty()) {
    reference.userInfo = userInfo;
    reference.host = host;
    reference.port = port;
    if (reference.path.empty()) {
      reference.path = path;
      if (reference.query.empty()) reference.query = query;
    } else if (!reference.path.starts_with('/')) {
      reference.path.insert(0, path, 0, path.rfind('/') + 1);
    }
  }
  if (reference.scheme.empty()) reference.scheme = scheme;
  reference.path = withoutDotSegments(reference.path);
  return reference;
}

void Url::inherit(const Url& parent) {
  if (origin() != parent.origin()) return;
  if (userInfo.empty()) userInfo = parent.userInfo;
  std::set<std::string, std::less<>> own;
  for (const std::string_view each : splitList(query, '&')) own.emplace(nameOf(each));
  for (const std::string_view each : splitList(parent.query, '&')) {
    if (!own.contains(nameOf(each))) appendParameter(query, each);
  }
}

std::optional<std::string> Url::parameter(std::string_view name) const {
  for (const std::string_view each : splitList(query, '&')) {
    if (nameOf(each) == name) return std::string(splitOnce(each, '=').second);
  }
  return std::nullopt;
}

void Url::setParameter(std::string_view name, std::string_view value) {
  removeParameter(name);
  appendParameter(query, fmt::format("{}={}", name, value));
}

void Url::removeParameter(std::string_view name) {
  std::string kept;
  for (const std::string_view each : splitList(query, '&')) {
    if (nameOf(each) != name) appendParameter(kept, each);
  }
  query = std::move(kept);
}

Result<std::string> resolveUrl(std::string_view base, std::string_view reference) {
  if (isDataUrl(reference)) return std::string(reference);
  const Url parent = Url::parse(isDataUrl(base) ? "data:" : base);
  Url url = parent.join(Url::parse(reference));
  if (url.scheme == "data") {
    return Error(displayUrl(reference), "a relative link in a data: URI has no folder to start from; make it absolute");
  }
  if (url.scheme == "file" && parent.scheme != "file") {
    return Error(displayUrl(base), "links to a local file, which only a local file may do; use a relative link");
  }
  if (!url.isHttp() && url.scheme != "file" && url.scheme != parent.scheme) {
    return Error(displayUrl(base),
                 "has a link that starts with " + url.scheme + ":; use http, https or a relative link");
  }
  url.inherit(parent);
  // A query means nothing to a disk, and would make one file look like several.
  if (url.scheme == "file") url.query.clear();
  return url.text();
}

std::string displayUrl(std::string_view url) {
  if (isDataUrl(url)) return "a data: URI";
  // A URL may follow a word that says how to read it, as in `terrarium:https://...`.
  const std::size_t wordEnd = schemeLength(url) + 1;
  if (wordEnd > 1 && schemeLength(url.substr(wordEnd)) > 1 && url.find("://") != kNowhere) {
    return std::string(url.substr(0, wordEnd)) + displayUrl(url.substr(wordEnd));
  }
  std::string shown;
  if (const auto path = localPath(url)) {
    shown = path->string();
  } else {
    // Any parameter may be a secret, so only those that are known to place a tile are shown.
    const Url full = Url::parse(url);
    Url safe{.scheme = full.scheme, .host = full.host, .port = full.port, .path = full.path};
    for (const std::string_view name : {"level", "z", "x", "y"}) {
      if (const auto value = full.parameter(name); value && parseUnsigned(*value)) safe.setParameter(name, *value);
    }
    shown = safe.text();
  }
  std::ranges::replace_if(shown, isControl, '?');
  return shown;
}

std::optional<std::filesystem::path> localPath(std::string_view url) {
  if (lowerCase(url.substr(0, 5)) != "file:") return std::nullopt;
  const Url parts = Url::parse(url);
  std::string path = percentDecode(parts.path);
  std::ranges::replace(path, '\0', '?');  // The system would take it for the end of the name.
  if (!parts.host.empty() && parts.host != "localhost") path.insert(0, "//" + parts.host);
  if (std::filesystem::path::preferred_separator == '\\' && path.find(':') == 2) path.erase(0, 1);
  return std::u8string(path.begin(), path.end());
}

std::string fileUrl(const std::filesystem::path& path) {
  const std::u8string name = std::filesystem::absolute(path).generic_u8string();
  return (name.starts_with('/') ? "file://" : "file:///") + percentEncode(asText(asBytes(name)), "/:+");
}

bool isDataUrl(std::string_view url) { return lowerCase(url.substr(0, 5)) == "data:"; }

Result<Bytes> decodeDataUrl(std::string_view url) {
  const auto [mediaType, escaped] = splitOnce(url, ',');
  if (mediaType.size() == url.size()) return Error(displayUrl(url), "has no comma before its data; export it again");
  const std::string data = percentDecode(escaped);
  if (!lowerCase(mediaType).ends_with(";base64")) return Bytes(data.begin(), data.end());

  static constexpr auto kDigits = [] {
    constexpr std::string_view kAlphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<std::size_t, 256> digits{};
    for (std::size_t c = 0; c < digits.size(); ++c) digits[c] = kAlphabet.find(static_cast<char>(c));
    return digits;
  }();
  Bytes bytes;
  bytes.reserve(data.size() / 4 * 3 + 2);
  std::size_t bits = 0;
  int bitCount = 0;
  for (const char c : data) {
    const std::size_t digit = kDigits[static_cast<unsigned char>(c)];
    if (c == '=' || c == ' ' || c == '\r' || c == '\n') continue;
    if (digit == kNowhere) return Error(displayUrl(url), "is not valid base64; export it again");
    bits = bits << 6 | digit;
    bitCount += 6;
    if (bitCount < 8) continue;
    bitCount -= 8;
    bytes.push_back(static_cast<std::uint8_t>(bits >> bitCount));
  }
  return bytes;
}

}  // namespace farside
