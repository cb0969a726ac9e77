#pragma once

#include <memory>

#include "io/http.h"
#include "io/transport.h"

namespace farside {

/// Runs all transfers on one thread of its own. Destroying it drops those that have not ended.
std::unique_ptr<HttpClient> makeCurlClient(const TransportSettings& settings, HttpCounters& counters);

}  // namespace farside
