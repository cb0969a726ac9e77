#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "io/file_part.h"
#include "io/gate.h"
#include "io/http.h"
#include "io/transport.h"

namespace farside {

/// What is sent to one origin, and to no other.
struct Credential {
  std::string origin;
  Headers headers;
  std::string key;  ///< A `key` parameter, escaped.

  // These two expire, so the cache goes by `account` and `key` instead.
  std::string bearer;
  std::string session;  ///< A `session` parameter, escaped.
  std::string account;
};

struct DownloadRequest {
  std::string url;
  std::vector<Credential> credentials;
  std::optional<ByteRange> range;
  bool cacheable = true;
};

struct Download {
  /// After any redirect, and without what the credentials added.
  std::string url;
  /// Not inflated. All of the file, unless a range was asked for and the server obliged.
  FilePart part;
};

/// Gets a file over HTTP, through redirects and passing failures. Use it only inside the gate.
class Downloader {
 public:
  /// `status` is that of the last reply, or zero if none came.
  using Done = std::function<void(Result<Download>, int status)>;

  /// `connect` is called on first use.
  Downloader(const TransportSettings& settings, std::shared_ptr<Gate> gate,
             std::function<std::unique_ptr<HttpClient>()> connect)
      : settings_(settings), gate_(std::move(gate)), connect_(std::move(connect)) {}

  /// Calls `done` once, on the gate's executor, unless the ticket is cancelled first.
  void get(DownloadRequest request, TicketPtr ticket, Done done);

 private:
  struct Job;

  void send(const std::shared_ptr<Job>& job, double delayS);
  void onResponse(const std::shared_ptr<Job>& job, HttpResponse response);
  std::optional<double> retryDelayS(Job& job, const HttpResponse& response) const;
  std::string explain(const HttpResponse& response) const;
  void finish(const std::shared_ptr<Job>& job, Result<Download> result, int status);

  const TransportSettings& settings_;
  std::shared_ptr<Gate> gate_;
  std::function<std::unique_ptr<HttpClient>()> connect_;
  std::once_flag connected_;
  std::unique_ptr<HttpClient> client_;
};

}  // namespace farside
