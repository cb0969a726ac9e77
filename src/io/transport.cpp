#include "io/transport.h"

#include "io/caching_client.h"
#include "io/celestrak.h"
#include "io/curl_client.h"
#include "io/local_root.h"
#include "io/services.h"
#include "io/source_fetcher.h"
#include "io/sqlite_store.h"
#include "io/text.h"
#include "io/url.h"

namespace farside {
namespace {

Headers parseHeaders(const std::vector<std::string>& lines) {
  Headers headers;
  for (const std::string& line : lines) {
    // The line is not repeated in the message, since it is likely to hold a secret.
    if (!addHeaderLine(headers, line)) throw UsageError("--header", "must be one line of the form 'Name: value'");
  }
  return headers;
}

}  // namespace

struct Transport::State {
  TransportSettings settings;
  std::shared_ptr<Gate> gate;
  HttpCounters counters;
  Downloader downloader;
  Celestrak celestrak;

  State(TransportSettings chosen, Executor& executor)
      : settings(std::move(chosen)),
        gate(std::make_shared<Gate>(executor)),
        downloader(settings, gate, [this] { return connect(); }),
        celestrak(settings, gate, counters) {}

  std::unique_ptr<HttpClient> connect() {
    std::unique_ptr<HttpClient> network = makeCurlClient(settings, counters);
    if (settings.cacheFolder.empty() || settings.cacheLimitBytes == 0) return network;
    return std::make_unique<CachingClient>(
        std::move(network), makeSqliteStore(settings.cacheFolder, settings.cacheLimitBytes), gate, counters);
  }

  Access accessFor(const std::string& address, const Headers& headers) {
    if (address.empty()) throw Error("", "a source is empty; name a file, a folder or a URL");
    if (isDataUrl(address)) return {address};
    if (address == "google") return googleAccess(address, headers, settings, downloader);

    const Url url = Url::parse(address);
    if (url.scheme == "ion") return ionAccess(splitOnce(address, ':').second, headers, settings, downloader);
    // The name of a map's layer may follow that of the file which describes it.
    if (const std::size_t mark = address.rfind('#');
        mark != std::string::npos && !fileSize(address) && fileSize(address.substr(0, mark))) {
      return {fileUrl(findLocalRoot(address.substr(0, mark)))};
    }
    // A template of tiles names no one file.
    if (url.scheme == "file" && url.path.contains('{')) return {address};
    if (url.scheme == "file" || url.scheme.empty() || (url.host.empty() && !url.isHttp())) {
      return {fileUrl(findLocalRoot(localPath(address).value_or(address)))};
    }
    if (!url.isHttp() || url.host.empty() || (!url.port.empty() && parseUnsigned(url.port).value_or(0) - 1 >= 65535)) {
      // Not repeated either: in a URL that is not understood, a password could be anywhere.
      throw Error("", "a source's URL must start with http://HOST or https://HOST; escape any / ? or # in a password");
    }
    if (isGoogleRoot(url)) return googleAccess(address, headers, settings, downloader);
    return {url.text(), {.credentials = {{.origin = url.origin(), .headers = headers}}}};
  }
};

Transport::Transport(TransportSettings settings, Executor& executor)
    : state_(std::make_unique<State>(std::move(settings), executor)) {}

Transport::~Transport() { state_->gate->shut(); }

Result<std::shared_ptr<Fetcher>> Transport::open(const Source& source) {
  const Headers headers = parseHeaders(source.headers);  // Outside the attempt, whose Result keeps only a plain Error.
  if (Celestrak::isAddress(source.address)) return state_->celestrak.open(source.address);
  return attempt([&] {
    return makeSourceFetcher(std::make_shared<Session>(state_->downloader, state_->accessFor(source.address, headers)),
                             state_->gate, state_->settings);
  });
}

bool Transport::isOnline() const { return state_->settings.online; }

TransportCounters Transport::counters() const {
  const HttpCounters& counters = state_->counters;
  return {counters.requests, counters.cacheHits, counters.downloadedBytes};
}

}  // namespace farside
