#pragma once

#include <future>
#include <memory>
#include <mutex>
#include <optional>

#include "io/fetcher.h"

namespace farside {

/// Waits for a file. Throws Error.
Reply fetchNow(Fetcher& fetcher, std::string url);

/// A fetcher whose root can be looked at before it is handed on, with nothing downloaded twice.
class RootPreview final : public Fetcher {
 public:
  /// Starts on the root at once, so that several sources open side by side.
  explicit RootPreview(std::shared_ptr<Fetcher> fetcher);

  /// Waits for the root's first 64 KiB, inflated. Empty if it cannot be had, which `fetch` will explain.
  Bytes start();
  /// Waits for all of the root. Throws Error.
  Bytes take();

  std::string rootUrl() const override { return fetcher_->rootUrl(); }
  void fetch(std::string url, std::shared_ptr<const Ticket> ticket, std::function<void(Result<Reply>)> done) override;
  std::vector<Credit> credits() const override { return fetcher_->credits(); }
  bool allowsExtraction() const override { return fetcher_->allowsExtraction(); }

 private:
  const std::shared_ptr<Fetcher> fetcher_;
  Bytes start_;
  std::future<Result<Reply>> coming_;
  std::mutex mutex_;
  /// From `start` until the first request for it.
  std::optional<Result<Reply>> root_;
};

}  // namespace farside
