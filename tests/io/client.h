#pragma once

#include <string>
#include <vector>

#include "io/transport.h"
#include "mocks/mock_server.h"
#include "support/fixtures.h"

namespace farside::test {

/// The defaults, but with short waits between retries.
TransportSettings quickSettings();

/// The body, or else "error: " and the message.
std::string outcome(const Result<Reply>& reply);

/// One source, read through a Transport of its own by calls that wait.
class Client {
 public:
  /// Throws the Error of a source that does not open.
  explicit Client(const Source& source, const TransportSettings& settings = quickSettings());

  Result<Reply> fetch(const std::string& url);
  std::string root() { return outcome(fetch(fetcher_->rootUrl())); }
  /// Fetches the root, and then all these links from it at once.
  std::vector<std::string> followAll(const std::vector<std::string>& links);
  std::string follow(const std::string& link) { return followAll({link}).front(); }

  Fetcher& fetcher() { return *fetcher_; }
  TransportCounters counters() const { return transport_.counters(); }

 private:
  JobPool pool_{2};
  Transport transport_;
  std::shared_ptr<Fetcher> fetcher_;
  std::string baseUrl_;
};

/// Why a source does not open, or nothing if it does.
std::string refusal(const Source& source, const TransportSettings& settings = quickSettings());

/// Bytes that do not compress.
std::string noise(std::uint64_t seed, std::size_t count);
std::string gzipped(const std::string& text);

/// All the files in a folder, end to end.
std::string contentsOf(const std::filesystem::path& folder);

/// A folder with a tileset.json and some tiles of noise.
struct Tiles {
  explicit Tiles(int count);

  TempFolder folder;
  std::vector<std::string> names;
  std::vector<std::string> bodies;
};

}  // namespace farside::test
