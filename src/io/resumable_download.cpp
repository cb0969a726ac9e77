#include "io/resumable_download.h"

#include <fmt/format.h>

#include <future>

#include "io/curl_client.h"
#include "io/downloader.h"
#include "io/url.h"

namespace farside {
namespace {

/// Asks for parts of one file, past the cache.
class RangeReader {
 public:
  RangeReader(const ResumableDownload& file, const TransportSettings& settings)
      : file_(file), downloader_(settings, gate_, [&] { return makeCurlClient(settings, counters_); }) {}
  RangeReader(const RangeReader&) = delete;
  RangeReader& operator=(const RangeReader&) = delete;
  ~RangeReader() { gate_->shut(); }

  /// Those bytes, or all of the file.
  Bytes read(std::uint64_t offset, std::uint64_t count) {
    const auto promise = std::make_shared<std::promise<Result<Download>>>();
    gate_->pass([&] {
      downloader_.get({.url = file_.url, .range = ByteRange{offset, count}, .cacheable = false},
                      std::make_shared<Ticket>(),
                      [promise](Result<Download> reply, int) { promise->set_value(std::move(reply)); });
    });
    FilePart part = (*promise->get_future().get()).part;
    if (part.fileBytes != file_.bytes) {
      throw Error(displayUrl(file_.url),
                  fmt::format("holds {} bytes, not {}; check the address, and any proxy or login page before it",
                              part.fileBytes, file_.bytes));
    }
    if (part.bytes.size() != file_.bytes && (part.offset != offset || part.bytes.size() != count)) {
      throw Error(displayUrl(file_.url), "the server sent the wrong part of the file; try again later");
    }
    return std::move(part.bytes);
  }

 private:
  const ResumableDownload& file_;
  JobPool pool_{1};
  std::shared_ptr<Gate> gate_ = std::make_shared<Gate>(pool_);
  HttpCounters counters_;
  Downloader downloader_;
};

}  // namespace

Bytes download(const ResumableDownload& file, const TransportSettings& settings,
               const std::function<void(std::uint64_t)>& progress) {
  RangeReader reader(file, settings);
  Bytes whole;
  whole.reserve(file.bytes);
  while (whole.size() < file.bytes) {
    // A piece is a file of its own, which appears whole or not at all, so any process may be killed at any time.
    const std::filesystem::path path = file.folder / fmt::to_string(whole.size());
    const std::uint64_t count = std::min(file.pieceBytes, file.bytes - whole.size());
    Result<Bytes> piece = readFile(path, count);
    if (!piece || piece->size() != count) {
      progress(whole.size());
      piece = reader.read(whole.size(), count);
      if (piece->size() == file.bytes) whole.clear();
      if (whole.size() + piece->size() < file.bytes) {
        makeFolder(file.folder);
        writeFile(path, *piece);
      }
    }
    whole.insert(whole.end(), piece->begin(), piece->end());
  }
  progress(whole.size());
  return whole;
}

}  // namespace farside
