#pragma once

#include <memory>

#include "io/fetcher.h"
#include "io/gate.h"
#include "io/session.h"
#include "io/transport.h"

namespace farside {

/// The fetcher of one source, wherever its links lead: to files, data: URIs, servers or into archives.
/// Only a source whose root is a local file may read local files.
std::shared_ptr<Fetcher> makeSourceFetcher(std::shared_ptr<Session> session, std::shared_ptr<Gate> gate,
                                           const TransportSettings& settings);

}  // namespace farside
