#include "io/source_fetcher.h"

#include <map>
#include <mutex>

#include "io/archive.h"
#include "io/gzip.h"
#include "io/services.h"
#include "io/text.h"
#include "io/url.h"

namespace farside {
namespace {

/// The end, the directory, the entry, and the entry again after a long header. More means a wayward server.
constexpr int kMostArchiveReads = 6;

struct Request {
  std::string url;
  TicketPtr ticket;
  std::function<void(Result<Reply>)> done;

  // For an entry of an archive, whose URL is the archive's with the entry's name after a slash.
  std::shared_ptr<Archive> archive;
  Url archiveUrl;
  std::string entryName;
  int archiveReads = 0;

  void finish(Result<Reply> result) const {
    if (!ticket->cancelled) done(std::move(result));
  }

  /// Names the file in an error that names none.
  void fail(const Error& error) const {
    finish(error.where().empty() ? Error(displayUrl(url), error.message()) : error);
  }
};
using RequestPtr = std::shared_ptr<Request>;

Result<FilePart> readRange(const std::filesystem::path& path, const ByteRange& range) {
  return attempt([&] {
    const std::uint64_t size = *fileSize(path);
    const std::uint64_t offset = range.offset.value_or(size - std::min(size, range.count));
    return FilePart{*readFilePart(path, offset, range.count), offset, size};
  });
}

bool isAbsent(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::status(path, ignored).type() == std::filesystem::file_type::not_found;
}

/// Whether a link to this URL, or through it, names an archive. Locally, `x.3tz` may be a folder that one was
/// unpacked into; a link through it on a server is the server's to answer.
bool namesArchive(const Url& url, bool isWholeLink) {
  if (!lowerCase(url.path).ends_with(".3tz")) return false;
  const auto path = localPath(url.text());
  return path ? static_cast<bool>(fileSize(*path)) : isWholeLink;
}

class SourceFetcher final : public Fetcher, public std::enable_shared_from_this<SourceFetcher> {
 public:
  SourceFetcher(std::shared_ptr<Session> session, std::shared_ptr<Gate> gate, const TransportSettings& settings)
      : session_(std::move(session)),
        gate_(std::move(gate)),
        limitBytes_(settings.fileLimitBytes),
        mayReadFiles_(localPath(rootUrl()).has_value()),
        mayUseNetwork_(settings.online || !(mayReadFiles_ || isDataUrl(rootUrl()))) {
    noteProvider(rootUrl());
  }

  std::string rootUrl() const override { return session_->rootName(); }

  void fetch(std::string url, TicketPtr ticket, std::function<void(Result<Reply>)> done) override {
    const auto request = std::make_shared<Request>(Request{std::move(url), std::move(ticket), std::move(done)});
    const bool isLocal = isDataUrl(request->url) || localPath(request->url);
    // A download starts at once, rather than wait for a worker that is decoding.
    if (!isLocal && mayUseNetwork_ && !findArchive(*request)) return gate_->pass([&] { download(request); });
    gate_->submit(request->ticket->priority, [self = shared_from_this(), request] {
      if (!request->ticket->cancelled) self->work(request);
    });
  }

  std::vector<Credit> credits() const override {
    std::vector<Credit> credits = session_->grant()->credits;
    if (!allowsExtraction()) credits.insert(credits.begin(), {"Google Maps", true});
    return credits;
  }

  bool allowsExtraction() const override { return !reachedGoogle_ && !session_->grant()->fromGoogle; }

 private:
  void noteProvider(std::string_view url) {
    if (!isDataUrl(url) && isFromGoogle(Url::parse(url))) reachedGoogle_ = true;
  }

  void download(const RequestPtr& request) {
    session_->get(request->url, std::nullopt, request->ticket,
                  [self = shared_from_this(), request](Result<Download> got) {
                    if (!got) return request->fail(got.error());
                    self->noteProvider(got->url);
                    if (!isZip(got->part.bytes))
                      return self->deliver(*request, std::move(got->part.bytes), std::move(got->url));
                    self->enterArchive(*request, Url::parse(got->url));
                    self->readEntry(request, std::move(got->part));
                  });
  }

  void work(const RequestPtr& request) {
    const std::string& url = request->url;
    if (isDataUrl(url)) return deliver(*request, decodeDataUrl(url), url);
    const auto path = localPath(url);
    if (path && !mayReadFiles_)
      return request->fail({"", "a remote source may not name a local file; use a relative link"});
    if (!path && !mayUseNetwork_)
      return request->fail({"", "a local source links to this server; pass --online to allow that"});

    if (!request->archive && !findArchive(*request)) {
      if (request->ticket->absence != Absence::Never && isAbsent(*path)) return request->finish(Reply{{}, url});
      const Result<Bytes> start = readFilePart(*path, 0, 4);
      if (!start || !isZip(*start)) return deliver(*request, readFile(*path, limitBytes_), url);
      enterArchive(*request, Url::parse(url));
    }
    readEntry(request, std::nullopt);
  }

  void deliver(const Request& request, Result<Bytes> body, std::string url) const {
    if (body) body = gunzip(std::move(*body), limitBytes_);
    if (!body) return request.fail(body.error());
    request.finish(Reply{std::move(*body), std::move(url)});
  }

  /// Whether the request is for an archive or for something in one, as far as its URL tells.
  bool findArchive(Request& request) {
    const Url url = Url::parse(request.url);
    for (std::size_t end = url.path.size(); end != 0 && end != std::string::npos; end = url.path.rfind('/', end - 1)) {
      Url outer = url;
      outer.path.resize(end);
      if (!isKnownArchive(outer) && !namesArchive(outer, end == url.path.size())) continue;
      request.entryName = percentDecode(std::string_view(url.path).substr(std::min(end + 1, url.path.size())));
      enterArchive(request, std::move(outer));
      return true;
    }
    return false;
  }

  bool isKnownArchive(const Url& url) {
    const std::scoped_lock lock(mutex_);
    return !archives_.empty() && archives_.contains(url.text());
  }

  void enterArchive(Request& request, Url url) {
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<Archive>& archive = archives_[url.text()];
    if (!archive) archive = std::make_shared<Archive>(limitBytes_);
    request.archive = archive;
    request.archiveUrl = std::move(url);
  }

  void readEntry(const RequestPtr& request, std::optional<FilePart> part) {
    auto step = attempt([&] { return request->archive->read(request->entryName, std::move(part)); });
    if (!step) return request->fail(step.error());
    if (auto* entry = std::get_if<Archive::Entry>(&*step)) {
      Url url = request->archiveUrl;
      url.path += '/' + percentEncode(entry->name, "/+");
      return deliver(*request, std::move(entry->bytes), url.text());
    }
    if (++request->archiveReads > kMostArchiveReads) {
      return request->fail({"", "the archive is damaged, or its server sends the wrong parts of it; copy it again"});
    }

    const auto resume = [self = shared_from_this(), request](Result<FilePart> read) {
      if (!read) return request->fail(read.error());
      self->readEntry(request, std::move(*read));
    };
    const ByteRange range = std::get<ByteRange>(*step);
    const std::string url = request->archiveUrl.text();
    if (const auto path = localPath(url)) return resume(readRange(*path, range));
    session_->get(url, range, request->ticket,
                  [resume](Result<Download> got) { resume(got ? Result(std::move(got->part)) : got.error()); });
  }

  const std::shared_ptr<Session> session_;
  const std::shared_ptr<Gate> gate_;
  const std::uint64_t limitBytes_;
  const bool mayReadFiles_;
  const bool mayUseNetwork_;
  std::atomic<bool> reachedGoogle_ = false;

  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Archive>> archives_;
};

}  // namespace

std::shared_ptr<Fetcher> makeSourceFetcher(std::shared_ptr<Session> session, std::shared_ptr<Gate> gate,
                                           const TransportSettings& settings) {
  return std::make_shared<SourceFetcher>(std::move(session), std::move(gate), settings);
}

}  // namespace farside
