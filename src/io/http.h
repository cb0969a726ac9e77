#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "io/fetcher.h"

namespace farside {

/// The priority of work that other requests wait for.
inline constexpr double kUrgent = -std::numeric_limits<double>::infinity();

using TicketPtr = std::shared_ptr<const Ticket>;

/// By name in lower case. A repeated header is one list.
using Headers = std::map<std::string, std::string, std::less<>>;

/// Empty if it is absent.
std::string_view headerValue(const Headers& headers, std::string_view name);

/// Adds a `Name: value` line, or returns false if it is not one.
bool addHeaderLine(Headers& headers, std::string_view line);

/// Seconds since 1970, of the clock and of a date such as `Sun, 06 Nov 1994 08:49:37 GMT`.
double wallClockS();
std::optional<double> parseHttpDate(std::string_view text);

/// The wait that a reply's Retry-After asks for, or zero.
double retryAfterS(const Headers& headers);

struct HttpRequest {
  std::string url;
  Headers headers;
  /// Equal for requests that may share a reply, and empty if it must not be cached. It holds secrets.
  std::string cacheName;
  /// The network is not asked sooner than this.
  double delayS = 0;
};

/// Why no whole reply came.
enum class HttpFault { None, Unreachable, Stalled, Interrupted, TooLarge, Untrusted, Malformed, HostDown };

struct HttpResponse {
  HttpFault fault = HttpFault::None;
  int status = 0;
  Headers headers;
  /// As it was sent, so perhaps gzipped.
  Bytes body;
};

/// One GET and its reply, with no retry and no redirect. libcurl is behind this, as a browser's Fetch can be.
class HttpClient {
 public:
  virtual ~HttpClient() = default;
  /// Never blocks. Calls `done` once, on any thread, unless the ticket is cancelled first. `done` must be quick.
  virtual void send(HttpRequest request, TicketPtr ticket, std::function<void(HttpResponse)> done) = 0;
};

struct HttpCounters {
  std::atomic<std::uint64_t> requests = 0;
  std::atomic<std::uint64_t> cacheHits = 0;
  std::atomic<std::uint64_t> downloadedBytes = 0;
};

}  // namespace farside
