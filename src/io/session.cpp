#include "io/session.h"

#include <algorithm>

#include "io/url.h"

namespace farside {
namespace {

// A file that is simply forbidden looks like an expiry, and renewals count against quotas. So they are rationed:
// for each request, and for a session in which they have stopped helping.
constexpr int kRenewalsPerRequest = 4;
constexpr int kFruitlessRenewals = 2;
constexpr double kRenewalRestS = 60;

/// ion answers 401 to an expired token; Google is reported to answer 403 or 400 to an expired session.
bool looksExpired(const Grant& grant, const std::string& url, int status) {
  return (status == 400 || status == 401 || status == 403) &&
         std::ranges::any_of(grant.credentials, [origin = Url::parse(url).origin()](const Credential& each) {
           return each.origin == origin && !(each.bearer.empty() && each.session.empty());
         });
}

}  // namespace

struct Session::Request {
  std::string url;
  std::optional<ByteRange> range;
  TicketPtr ticket;
  std::function<void(Result<Download>)> done;
  int renewalsCaused = 0;

  void finish(Result<Download> result) const {
    if (!ticket->cancelled) done(std::move(result));
  }
};

Session::Session(Downloader& downloader, Access access)
    : downloader_(downloader),
      rootName_(std::move(access.rootName)),
      authorise_(std::move(access.authorise)),
      grant_(std::make_shared<Grant>(std::move(access.grant))),
      needsGrant_(authorise_ != nullptr) {}

std::shared_ptr<const Grant> Session::grant() const {
  const std::scoped_lock lock(mutex_);
  return grant_;
}

void Session::get(std::string url, std::optional<ByteRange> range, TicketPtr ticket,
                  std::function<void(Result<Download>)> done) {
  dispatch(std::make_shared<Request>(Request{std::move(url), range, std::move(ticket), std::move(done)}));
}

void Session::dispatch(const RequestPtr& request) {
  std::unique_lock lock(mutex_);
  // A root that came with a grant is handed out only as that grant arrives, since its links expire.
  if (!needsGrant_ && !(grant_->root && request->url == rootName_)) {
    const std::shared_ptr<const Grant> grant = grant_;
    lock.unlock();
    return send(request, grant);
  }
  waiting_.push_back(request);
  if (waiting_.size() > 1) return;
  lock.unlock();
  authorise_([self = shared_from_this()](Result<Grant> granted) { self->onGrant(std::move(granted)); });
}

void Session::send(const RequestPtr& request, const std::shared_ptr<const Grant>& grant) {
  const bool isRoot = authorise_ && request->url == rootName_;
  if (isRoot && grant->root) return request->finish(*grant->root);
  const std::string& url = isRoot ? grant->rootUrl : request->url;
  downloader_.get({url, grant->credentials, request->range}, request->ticket,
                  [self = shared_from_this(), request, grant, url](Result<Download> result, int status) {
                    if (result) {
                      const std::scoped_lock lock(self->mutex_);
                      self->fruitlessRenewals_ = 0;
                    } else if (looksExpired(*grant, url, status) && self->shouldRetry(*request, grant)) {
                      return self->dispatch(request);
                    }
                    request->finish(std::move(result));
                  });
}

bool Session::shouldRetry(Request& request, const std::shared_ptr<const Grant>& refused) {
  const std::scoped_lock lock(mutex_);
  if (needsGrant_ || grant_ != refused) return true;
  const double nowS = wallClockS();
  if (nowS - renewedS_ > kRenewalRestS) fruitlessRenewals_ = 0;
  if (request.renewalsCaused >= kRenewalsPerRequest || fruitlessRenewals_ >= kFruitlessRenewals) return false;
  ++request.renewalsCaused;
  ++fruitlessRenewals_;
  renewedS_ = nowS;
  needsGrant_ = true;
  return true;
}

void Session::onGrant(Result<Grant> granted) {
  std::unique_lock lock(mutex_);
  if (granted) grant_ = std::make_shared<Grant>(std::move(*granted));
  // After a failed renewal the old grant stays, so that the next try is rationed too.
  needsGrant_ = grant_->rootUrl.empty();
  const std::shared_ptr<const Grant> grant = grant_;
  const std::vector<RequestPtr> waiting = std::exchange(waiting_, {});
  lock.unlock();
  for (const RequestPtr& request : waiting) {
    if (granted) {
      send(request, grant);
    } else {
      request->finish(granted.error());
    }
  }
}

}  // namespace farside
