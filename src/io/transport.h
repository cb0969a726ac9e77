#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

#include "core/job_pool.h"
#include "io/fetcher.h"
#include "io/files.h"

namespace farside {

struct TransportSettings {
  int connections = 32;
  int connectionsPerHost = 16;
  double timeoutS = 15;  ///< How long a transfer may stall. A slow one may take as long as it needs.
  int retries = 8;
  double backoffS = 0.1;  ///< The wait before the first retry. It doubles with each.
  std::uint64_t fileLimitBytes = kFileLimitBytes;
  bool online = false;  ///< Whether a local source may link to servers. One that the user names by URL always may.
  std::filesystem::path cacheFolder;  ///< Empty for no cache.
  std::uint64_t cacheLimitBytes = 4ULL << 30;
  std::string ionUrl;  ///< Empty for the real service, as are the other services' URLs.
  std::string ionToken;
  std::string googleUrl;
  std::string googleKey;
  std::string celestrakUrl;
  /// Where the requests to CelesTrak are recorded, with or without a cache, and how long it wants between two.
  std::filesystem::path celestrakFolder;
  double celestrakRestS = 7200;

  /// The most that one request waits at a server's wish, and how long a failing host is borne with.
  double patienceS() const { return 2 * timeoutS; }
};

struct TransportCounters {
  std::uint64_t requests = 0;         ///< Sent to servers, with retries and redirects.
  std::uint64_t cacheHits = 0;        ///< Bodies taken from the cache, whether fresh or confirmed by the server.
  std::uint64_t downloadedBytes = 0;  ///< Of bodies, before inflating.
};

/// Opens sources on disks, servers and services. The network and the cache start on first use.
class Transport {
 public:
  /// `executor` reads and inflates files, and must outlive this. No callback runs once the destructor has returned.
  Transport(TransportSettings settings, Executor& executor);
  ~Transport();

  /// Fails at once on a missing file or key, and throws UsageError on wrong usage. Never waits for the network.
  Result<std::shared_ptr<Fetcher>> open(const Source& source);

  bool isOnline() const;
  TransportCounters counters() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace farside
