#include "io/root_preview.h"

#include <algorithm>
#include <utility>

#include "io/files.h"
#include "io/gzip.h"
#include "io/url.h"

namespace farside {
namespace {

constexpr std::size_t kPreviewBytes = 1 << 16;

std::future<Result<Reply>> request(Fetcher& fetcher, std::string url) {
  const auto promise = std::make_shared<std::promise<Result<Reply>>>();
  fetcher.fetch(std::move(url), std::make_shared<Ticket>(),
                [promise](Result<Reply> reply) { promise->set_value(std::move(reply)); });
  return promise->get_future();
}

}  // namespace

Reply fetchNow(Fetcher& fetcher, std::string url) { return *request(fetcher, std::move(url)).get(); }

RootPreview::RootPreview(std::shared_ptr<Fetcher> fetcher) : fetcher_(std::move(fetcher)) {
  // A plain file may be huge, and costs nothing to open again.
  if (const auto path = localPath(rootUrl())) {
    if (Result<Bytes> part = readFilePart(*path, 0, kPreviewBytes)) start_ = std::move(*part);
    if (!isGzip(start_)) return;
  }
  coming_ = request(*fetcher_, rootUrl());
}

Bytes RootPreview::start() {
  if (coming_.valid()) {
    Result<Reply> root = coming_.get();
    const ByteView body = root ? root->body : ByteView();
    start_.assign(body.begin(), body.begin() + static_cast<std::ptrdiff_t>(std::min(body.size(), kPreviewBytes)));
    const std::scoped_lock lock(mutex_);
    root_ = std::move(root);
  }
  return start_;
}

Bytes RootPreview::take() {
  start();
  return fetchNow(*this, rootUrl()).body;
}

void RootPreview::fetch(std::string url, std::shared_ptr<const Ticket> ticket,
                        std::function<void(Result<Reply>)> done) {
  std::unique_lock lock(mutex_);
  std::optional<Result<Reply>> root = root_ && url == rootUrl() ? std::exchange(root_, std::nullopt) : std::nullopt;
  lock.unlock();
  if (!root) return fetcher_->fetch(std::move(url), std::move(ticket), std::move(done));
  if (!ticket->cancelled) done(std::move(*root));
}

}  // namespace farside
