#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace farside::test {

/// Which replies go wrong depends on the seed, the path and how often it has been asked for, but not on timing.
struct Faults {
  std::uint64_t seed = 1;
  double latencyS = 0;
  double failingShare = 0;  ///< Answered with 500, 502, 503 or 429.
  double cutOffShare = 0;   ///< The connection closes halfway through the body.
  std::string silentPath;   ///< A path that ends with this is never answered.
  int expiresAfter = 0;     ///< For ion and Google: a token or session is good for this many requests. Zero for all.
};

struct Asked {
  std::string target;  ///< Path and query, as they were sent.
  std::string path;    ///< Decoded.
  std::map<std::string, std::string> parameters;
  std::map<std::string, std::string> headers;  ///< By name in lower case.

  /// These are empty if it is absent.
  std::string parameter(const std::string& name) const;
  std::string header(const std::string& name) const;
};

struct Answer {
  int status = 200;
  std::string body;
  std::map<std::string, std::string> headers;
  bool cutOff = false;
  double dripS = 0;  ///< Spreads the body over this long.
  bool honoursRange = true;
};

/// Runs on many threads at once.
using Handler = std::function<Answer(const Asked&)>;

/// The file at `path` below `folder`, with an ETag, or else 304 or 404. It is stale at once unless `cacheControl` says.
Answer answerFromFolder(const std::filesystem::path& folder, const std::string& path, const Asked& asked,
                        const std::string& cacheControl = "no-cache");

/// An HTTP server on a free port of 127.0.0.1. It honours Range, and runs until it is destroyed.
class MockServer {
 public:
  explicit MockServer(Handler handler, Faults faults = {});
  explicit MockServer(const std::filesystem::path& folder, Faults faults = {});
  ~MockServer();

  /// `path` starts with a slash. Without one this is the origin, which is what a service's URL setting takes.
  std::string url(const std::string& path = "") const;
  /// Every request so far, in order of arrival.
  std::vector<Asked> log() const;
  /// How many of them had a path that ends with `ending`.
  int count(const std::string& ending = "") const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace farside::test
