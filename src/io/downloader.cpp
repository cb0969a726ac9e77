#include "io/downloader.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/hash.h"
#include "io/text.h"
#include "io/url.h"

namespace farside {
namespace {

constexpr int kMostRedirects = 10;
/// A stall has cost a whole time-out, and a refused connection is seldom bad luck, so these get fewer retries.
constexpr int kStallRetries = 1;
constexpr int kUnreachableRetries = 4;
constexpr int kMostDoublings = 5;

bool isRedirect(int status) { return (status >= 301 && status <= 303) || status == 307 || status == 308; }

bool mayPass(int status) { return status == 408 || status == 429 || (status >= 500 && status != 501 && status != 505); }

bool saysAbsent(int status, Absence absence) {
  if (status == 404 || status == 410) return absence != Absence::Never;
  return (status == 400 || status == 403) && absence == Absence::NotFoundOrRefused;
}

/// Any other label is left to the bytes: storage buckets send whatever was typed there, such as "utf-8".
bool hasForeignEncoding(const HttpResponse& response) {
  const std::string encoding = lowerCase(headerValue(response.headers, "content-encoding"));
  return encoding == "br" || encoding == "zstd" || encoding == "deflate";
}

HttpRequest httpRequestFor(Url url, const DownloadRequest& download, const Ticket& ticket) {
  HttpRequest request;
  if (!ticket.accept.empty()) request.headers["accept"] = ticket.accept;
  if (const auto& range = download.range) {
    request.headers["range"] = range->offset
                                   ? fmt::format("bytes={}-{}", *range->offset, *range->offset + range->count - 1)
                                   : fmt::format("bytes=-{}", range->count);
  }
  const Credential* expiring = nullptr;
  for (const Credential& credential : download.credentials) {
    if (credential.origin != url.origin()) continue;
    request.headers.insert(credential.headers.begin(), credential.headers.end());
    if (!credential.key.empty()) url.setParameter("key", credential.key);
    if (!credential.session.empty()) url.removeParameter("session");
    if (!credential.session.empty() || !credential.bearer.empty()) expiring = &credential;
  }
  if (download.cacheable) {
    request.cacheName = fmt::format("{}\n{}", url.text(), expiring != nullptr ? expiring->account : "");
    for (const auto& [name, value] : request.headers) request.cacheName += fmt::format("\n{}: {}", name, value);
  }
  if (expiring != nullptr) {
    if (!expiring->bearer.empty()) request.headers["authorization"] = "Bearer " + expiring->bearer;
    if (!expiring->session.empty()) url.setParameter("session", expiring->session);
  }
  request.url = url.text();
  return request;
}

/// Nothing unless a 206 says, as in `bytes 10-19/50`, where its body belongs.
std::optional<FilePart> partFrom(HttpResponse response, bool rangeWanted) {
  if (response.status != 206) return FilePart::whole(std::move(response.body));
  const auto [span, total] = splitOnce(splitOnce(headerValue(response.headers, "content-range"), ' ').second, '/');
  const std::optional<std::uint64_t> offset = parseUnsigned(splitOnce(span, '-').first);
  const std::optional<std::uint64_t> size = parseUnsigned(total);
  if (!rangeWanted || !offset || !size || *offset > *size || response.body.size() > *size - *offset)
    return std::nullopt;
  return FilePart{std::move(response.body), *offset, *size};
}

/// A server's own words are never quoted, since they may repeat a key.
std::string explainStatus(const HttpResponse& response, double patienceS) {
  const int status = response.status;
  const auto say = [status](std::string_view cause, std::string_view remedy) {
    return fmt::format("{} (HTTP {}); {}", cause, status, remedy);
  };
  if (status == 401 || status == 403)
    return say("the server refused access", "check the key, or send one with --header");
  if (status == 404 || status == 410) return say("the server has no such file", "check the address");
  if (const double waitS = retryAfterS(response.headers); mayPass(status) && waitS > patienceS) {
    return say(fmt::format("the server asks for a wait of {:.0f} s", waitS), "try again after that");
  }
  if (status == 429) return say("the server's rate limit or quota is used up", "try again later");
  if (mayPass(status)) return say("the server keeps failing", "try again later");
  return say("the server did not send the file", "check the address");
}

}  // namespace

struct Downloader::Job {
  DownloadRequest request;
  TicketPtr ticket;
  Done done;
  Url url;
  int redirects = 0;
  int retries = 0;
  std::map<HttpFault, int> faults;
  double askedToWaitS = 0;

  Error error(std::string message) const { return {displayUrl(request.url), std::move(message)}; }
};

void Downloader::get(DownloadRequest request, TicketPtr ticket, Done done) {
  Url url = Url::parse(request.url);
  send(std::make_shared<Job>(Job{std::move(request), std::move(ticket), std::move(done), std::move(url)}), 0);
}

void Downloader::send(const std::shared_ptr<Job>& job, double delayS) {
  if (!job->url.isHttp() || job->url.host.empty()) {
    return finish(job, job->error("does not lead to an http or https server; check the address"), 0);
  }
  std::call_once(connected_, [this] { client_ = connect_(); });
  HttpRequest request = httpRequestFor(job->url, job->request, *job->ticket);
  request.delayS = delayS;
  client_->send(std::move(request), job->ticket, [this, gate = gate_, job](HttpResponse response) {
    gate->pass([&] { onResponse(job, std::move(response)); });
  });
}

void Downloader::onResponse(const std::shared_ptr<Job>& job, HttpResponse response) {
  const int status = response.status;
  if (isRedirect(status) && response.headers.contains("location")) {
    if (++job->redirects > kMostRedirects)
      return finish(job, job->error("redirects without end; check the address"), 0);
    Url next = job->url.join(Url::parse(headerValue(response.headers, "location")));
    next.inherit({job->url.scheme, job->url.userInfo, job->url.host, job->url.port});
    job->url = std::move(next);
    return send(job, 0);
  }
  if (const std::optional<double> delayS = retryDelayS(*job, response)) return send(job, *delayS);
  if (saysAbsent(status, job->ticket->absence)) return finish(job, Download{job->url.text()}, status);
  if (status / 100 != 2) return finish(job, job->error(explain(response)), status);
  if (hasForeignEncoding(response)) {
    return finish(
        job, job->error("the server compresses it in a way that was not asked for; serve it plain or gzipped"), status);
  }

  std::optional<FilePart> part = partFrom(std::move(response), job->request.range.has_value());
  if (!part) return finish(job, job->error("the server sent the wrong part of the file; download it instead"), status);
  // The files beside this one need its key, even if a redirect has dropped it.
  job->url.inherit(Url::parse(job->request.url));
  finish(job, Download{job->url.text(), std::move(*part)}, status);
}

std::optional<double> Downloader::retryDelayS(Job& job, const HttpResponse& response) const {
  const int seen = ++job.faults[response.fault];
  const bool passing = mayPass(response.status) || response.fault == HttpFault::Interrupted ||
                       (response.fault == HttpFault::Stalled && seen <= kStallRetries) ||
                       (response.fault == HttpFault::Unreachable && seen <= kUnreachableRetries);
  if (!passing || job.retries >= settings_.retries) return std::nullopt;
  const double askedS = retryAfterS(response.headers);
  job.askedToWaitS += askedS;
  if (job.askedToWaitS > settings_.patienceS()) return std::nullopt;

  // Jitter keeps requests that failed together from coming back together.
  const double jitter = unitFromHash(hashCombine(std::hash<std::string>()(job.request.url), job.retries));
  return askedS + std::ldexp(settings_.backoffS, std::min(job.retries++, kMostDoublings)) * (1 + jitter) / 2;
}

std::string Downloader::explain(const HttpResponse& response) const {
  switch (response.fault) {
    case HttpFault::None:
      break;
    case HttpFault::Unreachable:
      return "cannot connect to the server; check the address, the network, and that the server is running";
    case HttpFault::Stalled:
      return fmt::format("timed out: the server sent nothing for {:g} s; try again later", settings_.timeoutS);
    case HttpFault::Interrupted:
      return "the connection keeps breaking off; check http or https in the address, or try again later";
    case HttpFault::TooLarge:
      return "is over the limit of " + describeBytes(settings_.fileLimitBytes) + " for one file; split it into tiles";
    case HttpFault::Untrusted:
      return "the server's certificate is not trusted; if it is your own, set SSL_CERT_FILE to its issuer's";
    case HttpFault::Malformed:
      return "is not a valid URL, or not a web server; check the address";
    case HttpFault::HostDown:
      return "the server has stopped answering; try again later";
  }
  return explainStatus(response, settings_.patienceS());
}

void Downloader::finish(const std::shared_ptr<Job>& job, Result<Download> result, int status) {
  gate_->submit(job->ticket->priority, [job, result = std::move(result), status]() mutable {
    if (!job->ticket->cancelled) job->done(std::move(result), status);
  });
}

}  // namespace farside
