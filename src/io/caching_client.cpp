#include "io/caching_client.h"

namespace farside {

struct CachingClient::Lookup {
  HttpRequest request;
  TicketPtr ticket;
  std::function<void(HttpResponse)> done;
  std::optional<CacheEntry> entry;
};

void CachingClient::send(HttpRequest request, TicketPtr ticket, std::function<void(HttpResponse)> done) {
  if (request.cacheName.empty()) return network_->send(std::move(request), std::move(ticket), std::move(done));
  const auto lookup = std::make_shared<Lookup>(Lookup{std::move(request), std::move(ticket), std::move(done)});
  store_->find(lookup->request.cacheName, lookup->ticket,
               [this, gate = gate_, lookup](std::optional<CacheEntry> entry) {
                 lookup->entry = std::move(entry);
                 gate->pass([&] { onFound(lookup); });
               });
}

void CachingClient::onFound(const std::shared_ptr<Lookup>& lookup) {
  HttpRequest request = lookup->request;
  if (lookup->entry) {
    if (isFresh(*lookup->entry, request, wallClockS())) {
      ++counters_.cacheHits;
      return lookup->done(responseFrom(std::move(*lookup->entry)));
    }
    request.headers.merge(conditionsFor(*lookup->entry, request));
  }
  network_->send(std::move(request), lookup->ticket, [this, gate = gate_, lookup](HttpResponse response) {
    // Judging and copying a body is too slow for the network's thread.
    gate->submit(kUrgent,
                 [this, lookup, reply = std::move(response)]() mutable { onReply(*lookup, std::move(reply)); });
  });
}

void CachingClient::onReply(Lookup& lookup, HttpResponse response) {
  const HttpRequest& request = lookup.request;
  const bool confirmed = lookup.entry && response.status == 304;
  if (confirmed) {
    ++counters_.cacheHits;
    response = responseFrom(std::move(*lookup.entry), response.headers);
  }
  const double nowS = wallClockS();
  if (std::optional<CacheEntry> entry = entryFor(request, response, nowS)) {
    // A confirmation that is stale at once is not worth a write.
    if (!confirmed || isFresh(*entry, request, nowS)) store_->put(request.cacheName, std::move(*entry));
  } else if (lookup.entry && (response.status / 100 == 2 || response.status == 404 || response.status == 410)) {
    store_->erase(request.cacheName);
  }
  lookup.done(std::move(response));
}

}  // namespace farside
