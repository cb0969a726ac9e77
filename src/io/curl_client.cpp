#include "io/curl_client.h"

#include <curl/curl.h>
#include <fmt/format.h>

#include <chrono>
#include <list>
#include <mutex>
#include <thread>

#include "core/platform.h"
#include "io/owned.h"
#include "io/request_queue.h"
#include "io/url.h"

namespace farside {
namespace {

/// Fewer bytes than this in a whole time-out is a stall, so that a trickle cannot hold a request for ever.
constexpr std::size_t kProgressBytes = 1024;
/// How soon a cancellation, a stall or the end of a back-off is noticed.
constexpr int kTickMs = 10;

double steadyClockS() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

HttpFault faultFrom(CURLcode code) {
  switch (code) {
    case CURLE_OK:
      return HttpFault::None;
    case CURLE_COULDNT_RESOLVE_PROXY:
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_CONNECT:
      return HttpFault::Unreachable;
    case CURLE_OPERATION_TIMEDOUT:
      return HttpFault::Stalled;
    case CURLE_FILESIZE_EXCEEDED:
      return HttpFault::TooLarge;
    case CURLE_PEER_FAILED_VERIFICATION:
    case CURLE_SSL_CACERT_BADFILE:
      return HttpFault::Untrusted;
    case CURLE_URL_MALFORMAT:
    case CURLE_UNSUPPORTED_PROTOCOL:
      return HttpFault::Malformed;
    default:
      return HttpFault::Interrupted;
  }
}

struct Transfer {
  Exchange exchange;
  HttpResponse response;
  Owned<curl_slist, curl_slist_free_all> headerList;
  Owned<CURL, curl_easy_cleanup> handle;
  std::optional<HttpFault> ending;
  std::size_t progressBytes = 0;
  double progressS = 0;
};

std::size_t receiveBody(char* data, std::size_t, std::size_t count, void* response) {
  Bytes& body = static_cast<HttpResponse*>(response)->body;
  body.insert(body.end(), data, data + count);
  return count;
}

std::size_t receiveHeader(char* data, std::size_t, std::size_t count, void* response) {
  Headers& headers = static_cast<HttpResponse*>(response)->headers;
  const std::string_view line(data, count);
  if (line.starts_with("HTTP/")) headers.clear();  // Those so far were a proxy's, or an interim reply's.
  addHeaderLine(headers, line);
  return count;
}

class CurlClient final : public HttpClient {
 public:
  CurlClient(const TransportSettings& settings, HttpCounters& counters)
      : timeoutS_(settings.timeoutS),
        limitBytes_(static_cast<curl_off_t>(settings.fileLimitBytes)),
        counters_(counters),
        queue_(settings.connections, settings.connectionsPerHost, settings.patienceS()) {
    curl_global_init(CURL_GLOBAL_DEFAULT);
    multi_.reset(curl_multi_init());
    // By default the pool shrinks with the number of transfers, and a burst would have to connect anew.
    curl_multi_setopt(multi_.get(), CURLMOPT_MAXCONNECTS, long{settings.connections});
    thread_ = std::thread(&CurlClient::run, this);
  }

  ~CurlClient() override {
    stopping_ = true;
    curl_multi_wakeup(multi_.get());
    thread_.join();
    for (const Transfer& transfer : transfers_) curl_multi_remove_handle(multi_.get(), transfer.handle.get());
  }

  void send(HttpRequest request, TicketPtr ticket, std::function<void(HttpResponse)> done) override {
    std::string origin = Url::parse(request.url).origin();
    const std::scoped_lock lock(mutex_);
    incoming_.push_back({std::move(request), std::move(ticket), std::move(done), std::move(origin)});
    curl_multi_wakeup(multi_.get());
  }

 private:
  void run() {
    while (!stopping_) {
      advance();
      transfers_.remove_if([this](Transfer& transfer) { return settle(transfer); });
      for (Exchange& exchange : takeIncoming()) queue_.add(std::move(exchange), steadyClockS());
      while (std::optional<Exchange> next = queue_.take(steadyClockS())) start(std::move(*next));
      curl_multi_poll(multi_.get(), nullptr, 0, queue_.idle() ? 60'000 : kTickMs, nullptr);
    }
  }

  std::vector<Exchange> takeIncoming() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(incoming_, {});
  }

  void start(Exchange exchange) {
    Transfer& transfer =
        transfers_.emplace_back(Transfer{.exchange = std::move(exchange), .progressS = steadyClockS()});
    HttpRequest& request = transfer.exchange.request;
    // Inflating is left to the workers, which go by the bytes: servers label them wrongly in both directions.
    if (!request.headers.contains("range")) request.headers.emplace("accept-encoding", "gzip");
    for (const auto& [name, value] : request.headers) {
      const std::string line = fmt::format("{}: {}", name, value);
      transfer.headerList.reset(curl_slist_append(transfer.headerList.release(), line.c_str()));
    }

    transfer.handle.reset(curl_easy_init());
    CURL* handle = transfer.handle.get();
    curl_easy_setopt(handle, CURLOPT_PRIVATE, &transfer);
    curl_easy_setopt(handle, CURLOPT_URL, request.url.c_str());
    curl_easy_setopt(handle, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(handle, CURLOPT_HTTPHEADER, transfer.headerList.get());
    curl_easy_setopt(handle, CURLOPT_USERAGENT, "Farside/" FARSIDE_VERSION);
    curl_easy_setopt(handle, CURLOPT_HTTP_VERSION, long{CURL_HTTP_VERSION_2TLS});
    // Wait to learn whether the first connection multiplexes, rather than open one for each request.
    curl_easy_setopt(handle, CURLOPT_PIPEWAIT, long{request.url.starts_with("https:")});
    curl_easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(handle, CURLOPT_MAXFILESIZE_LARGE, limitBytes_);
    curl_easy_setopt(handle, CURLOPT_WRITEFUNCTION, receiveBody);
    curl_easy_setopt(handle, CURLOPT_WRITEDATA, &transfer.response);
    curl_easy_setopt(handle, CURLOPT_HEADERFUNCTION, receiveHeader);
    curl_easy_setopt(handle, CURLOPT_HEADERDATA, &transfer.response);
    if (certificates_) curl_easy_setopt(handle, CURLOPT_CAINFO, certificates_->c_str());
    // As in a browser, this machine is never reached through a proxy.
    if (const std::string host = Url::parse(request.url).host;
        host == "localhost" || host == "127.0.0.1" || host == "[::1]") {
      curl_easy_setopt(handle, CURLOPT_NOPROXY, "*");
    }
    curl_multi_add_handle(multi_.get(), handle);
    ++counters_.requests;
  }

  void advance() {
    int count = 0;
    curl_multi_perform(multi_.get(), &count);
    while (const CURLMsg* message = curl_multi_info_read(multi_.get(), &count)) {
      void* transfer = nullptr;
      curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &transfer);
      static_cast<Transfer*>(transfer)->ending = faultFrom(message->data.result);
    }
  }

  /// Ends a transfer that is done, stalled or cancelled, and says whether it was.
  bool settle(Transfer& transfer) {
    const double nowS = steadyClockS();
    HttpResponse& response = transfer.response;
    if (response.body.size() >= transfer.progressBytes + kProgressBytes) {
      transfer.progressBytes = response.body.size();
      transfer.progressS = nowS;
    }
    if (!transfer.ending && nowS - transfer.progressS > timeoutS_) transfer.ending = HttpFault::Stalled;
    if (!transfer.ending && !transfer.exchange.ticket->cancelled) return false;

    curl_multi_remove_handle(multi_.get(), transfer.handle.get());
    counters_.downloadedBytes += response.body.size();
    if (!transfer.ending) {
      queue_.release(transfer.exchange.origin);
      return true;
    }
    response.fault = *transfer.ending;
    long status = 0;
    if (response.fault == HttpFault::None) curl_easy_getinfo(transfer.handle.get(), CURLINFO_RESPONSE_CODE, &status);
    response.status = static_cast<int>(status);
    for (const Exchange& abandoned : queue_.finish(transfer.exchange.origin, response, nowS)) {
      abandoned.done({.fault = HttpFault::HostDown});
    }
    transfer.exchange.done(std::move(response));
    return true;
  }

  const double timeoutS_;
  const curl_off_t limitBytes_;
  const std::optional<std::string> certificates_ = environmentVariable("SSL_CERT_FILE");
  HttpCounters& counters_;
  Owned<CURLM, curl_multi_cleanup> multi_;

  std::mutex mutex_;
  std::vector<Exchange> incoming_;
  std::atomic<bool> stopping_ = false;

  // The thread's own.
  RequestQueue queue_;
  std::list<Transfer> transfers_;
  std::thread thread_;
};

}  // namespace

std::unique_ptr<HttpClient> makeCurlClient(const TransportSettings& settings, HttpCounters& counters) {
  return std::make_unique<CurlClient>(settings, counters);
}

}  // namespace farside
