#pragma once

#include <cstdint>
#include <optional>

#include "io/http.h"

// The rules of a private HTTP cache, after RFC 9111. They know no store, network or clock.
namespace farside {

struct CacheEntry {
  /// Only those that the rules need.
  Headers headers;
  double receivedS = 0;
  /// A hash of the URL and of the request's headers that Vary names. A renewed token or session changes it.
  std::uint64_t variant = 0;
  Bytes body;
};

/// Nothing if the reply may not be kept, or could never be used again.
std::optional<CacheEntry> entryFor(const HttpRequest& request, const HttpResponse& response, double nowS);

/// Whether the entry answers the request without the server being asked.
bool isFresh(const CacheEntry& entry, const HttpRequest& request, double nowS);

/// The headers that let the server answer 304 if the entry still holds.
Headers conditionsFor(const CacheEntry& entry, const HttpRequest& request);

/// The reply that an entry stands for, updated by the headers of a 304 if there was one.
HttpResponse responseFrom(CacheEntry entry, const Headers& confirmation = {});

}  // namespace farside
