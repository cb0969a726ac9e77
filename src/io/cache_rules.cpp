#include "io/cache_rules.h"

#include <algorithm>

#include "core/hash.h"
#include "io/text.h"

namespace farside {
namespace {

/// The argument of a Cache-Control directive, which is empty for one that takes none.
std::optional<std::string> directive(const Headers& headers, std::string_view name) {
  const std::string all = lowerCase(headerValue(headers, "cache-control"));
  for (const std::string_view each : splitList(all, ',')) {
    const auto [key, quoted] = splitOnce(each, '=');
    if (key != name) continue;
    std::string argument(quoted);
    std::erase(argument, '"');
    return argument;
  }
  return std::nullopt;
}

/// How long a reply stays fresh once received (section 4.2). One that names no lifetime gets none, where a browser
/// would guess one: people export a tileset again and expect to see it.
double remainingLifeS(const Headers& headers, double receivedS) {
  if (directive(headers, "no-cache")) return 0;
  const double dateS = parseHttpDate(headerValue(headers, "date")).value_or(receivedS);
  const auto seconds = [](std::string_view text) { return static_cast<double>(parseUnsigned(text).value_or(0)); };
  const std::optional<std::string> maxAge = directive(headers, "max-age");
  const double lifeS =
      maxAge ? seconds(*maxAge) : parseHttpDate(headerValue(headers, "expires")).value_or(dateS) - dateS;
  return lifeS - std::max(receivedS - dateS, seconds(headerValue(headers, "age")));
}

std::uint64_t variantOf(const HttpRequest& request, const Headers& replyHeaders) {
  std::string text = request.url;
  for (const std::string_view name : splitList(headerValue(replyHeaders, "vary"), ',')) {
    text.append("\n").append(headerValue(request.headers, lowerCase(name)));
  }
  std::uint64_t hash = 0;
  for (const std::uint8_t byte : asBytes(text)) hash = hashCombine(hash, byte);
  return hash;
}

}  // namespace

std::optional<CacheEntry> entryFor(const HttpRequest& request, const HttpResponse& response, double nowS) {
  const Headers& headers = response.headers;
  const bool reusable =
      remainingLifeS(headers, nowS) > 0 || headers.contains("etag") || headers.contains("last-modified");
  if ((response.status != 200 && response.status != 206) || !reusable || directive(headers, "no-store") ||
      directive(request.headers, "no-store") || headerValue(headers, "vary").find('*') != std::string_view::npos) {
    return std::nullopt;
  }
  CacheEntry entry{{}, nowS, variantOf(request, headers), response.body};
  for (const char* name : {"age", "cache-control", "content-encoding", "content-range", "date", "etag", "expires",
                           "last-modified", "vary"}) {
    if (const auto found = headers.find(name); found != headers.end()) entry.headers.insert(*found);
  }
  return entry;
}

bool isFresh(const CacheEntry& entry, const HttpRequest& request, double nowS) {
  const double keptS = nowS - entry.receivedS;
  return keptS >= 0 && keptS < remainingLifeS(entry.headers, entry.receivedS) &&
         entry.variant == variantOf(request, entry.headers) && !directive(request.headers, "no-cache");
}

Headers conditionsFor(const CacheEntry& entry, const HttpRequest& request) {
  if (const auto tag = entry.headers.find("etag"); tag != entry.headers.end()) return {{"if-none-match", tag->second}};
  // A date cannot tell one variant from another.
  const auto date = entry.headers.find("last-modified");
  if (date == entry.headers.end() || entry.variant != variantOf(request, entry.headers)) return {};
  return {{"if-modified-since", date->second}};
}

HttpResponse responseFrom(CacheEntry entry, const Headers& confirmation) {
  const int status = entry.headers.contains("content-range") ? 206 : 200;
  entry.headers.erase("age");
  entry.headers.erase("date");
  for (const auto& [name, value] : confirmation) entry.headers[name] = value;
  return {HttpFault::None, status, std::move(entry.headers), std::move(entry.body)};
}

}  // namespace farside
