#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "io/downloader.h"

namespace farside {

/// Leave to read a source, and what comes with it.
struct Grant {
  std::string rootUrl;
  std::vector<Credential> credentials;
  std::vector<Credit> credits;
  /// The root, if it had to be fetched for the grant. Google bills each fetch of it.
  std::optional<Download> root;
  bool fromGoogle = false;
};

/// Asks a service for a new grant, and calls back once.
using Authoriser = std::function<void(std::function<void(Result<Grant>)>)>;

/// How to get at the remote files of one source.
struct Access {
  /// What the root is asked for by, such as `ion:96188`.
  std::string rootName;
  /// Final without an authoriser. With one, it is only what is known before the service answers.
  Grant grant;
  Authoriser authorise;
};

/// Downloads with a source's credentials, and renews them once for all the requests that find them expired.
class Session : public std::enable_shared_from_this<Session> {
 public:
  Session(Downloader& downloader, Access access);

  const std::string& rootName() const { return rootName_; }
  std::shared_ptr<const Grant> grant() const;

  /// Use it only inside the downloader's gate.
  void get(std::string url, std::optional<ByteRange> range, TicketPtr ticket,
           std::function<void(Result<Download>)> done);

 private:
  struct Request;
  using RequestPtr = std::shared_ptr<Request>;

  void dispatch(const RequestPtr& request);
  void send(const RequestPtr& request, const std::shared_ptr<const Grant>& grant);
  bool shouldRetry(Request& request, const std::shared_ptr<const Grant>& refused);
  void onGrant(Result<Grant> granted);

  Downloader& downloader_;
  const std::string rootName_;
  const Authoriser authorise_;

  mutable std::mutex mutex_;
  std::shared_ptr<const Grant> grant_;
  bool needsGrant_;
  /// For a grant that has been asked for.
  std::vector<RequestPtr> waiting_;
  int fruitlessRenewals_ = 0;
  double renewedS_ = 0;
};

}  // namespace farside
