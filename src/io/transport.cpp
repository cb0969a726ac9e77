#include "io/transport.h"

#include "io/gate.h"
#include "io/gzip.h"
#include "io/local_root.h"
#include "io/url.h"

namespace farside {
namespace {

class LocalFetcher final : public Fetcher {
 public:
  LocalFetcher(std::string rootUrl, std::shared_ptr<Gate> gate)
      : rootUrl_(std::move(rootUrl)), gate_(std::move(gate)) {}

  std::string rootUrl() const override { return rootUrl_; }

  void fetch(std::string url, std::shared_ptr<const Ticket> ticket, std::function<void(Result<Reply>)> done) override {
    gate_->submit(ticket->priority, [url = std::move(url), ticket, done = std::move(done)] {
      if (!ticket->cancelled) done(attempt([&] { return read(url); }));
    });
  }

 private:
  static Reply read(const std::string& url) {
    const auto path = localPath(url);
    if (!path && !isDataUrl(url)) throw Error(displayUrl(url), "is not a local file");
    Result<Bytes> body = gunzip(*(path ? readFile(*path) : decodeDataUrl(url)));
    if (!body) throw Error(displayUrl(url), body.error().message());
    return {std::move(*body), url};
  }

  std::string rootUrl_;
  std::shared_ptr<Gate> gate_;
};

}  // namespace

struct Transport::State {
  TransportSettings settings;
  std::shared_ptr<Gate> gate;
};

Transport::Transport(TransportSettings settings, Executor& executor)
    : state_(std::make_unique<State>(State{std::move(settings), std::make_shared<Gate>(executor)})) {}

Transport::~Transport() { state_->gate->shut(); }

Result<std::shared_ptr<Fetcher>> Transport::open(const Source& source) {
  return attempt([&]() -> std::shared_ptr<Fetcher> {
    const std::string& address = source.address;
    return std::make_shared<LocalFetcher>(
        isDataUrl(address) ? address : fileUrl(findLocalRoot(localPath(address).value_or(address))), state_->gate);
  });
}

TransportCounters Transport::counters() const { return {}; }

}  // namespace farside
