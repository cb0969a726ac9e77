#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/bytes.h"
#include "core/result.h"
#include "farside/source.h"

namespace farside {

struct Reply {
  /// Already inflated, if it was gzipped.
  Bytes body;
  /// Where the body came from, after any redirect. Links in it resolve against this.
  std::string url;
};

/// Which answers say only that a file is not there, as a map's tile need not be. They give an empty body.
enum class Absence {
  Never,
  NotFound,
  /// Also HTTP 400 and 403, which map servers and storage buckets give beyond a pyramid's depth.
  NotFoundOrRefused
};

/// The caller's hold on a request, through which it changes its mind.
struct Ticket {
  std::atomic<double> priority = 0;  ///< Lower goes first.
  std::atomic<bool> cancelled = false;

  // These two are set before the request is made.
  Absence absence = Absence::Never;
  std::string accept;  ///< The Accept header, if any.
};

/// Gets the files of one source. Every method is safe from any thread and never blocks.
class Fetcher {
 public:
  virtual ~Fetcher() = default;

  /// What to fetch first: the tileset, tile or model that the user named.
  virtual std::string rootUrl() const = 0;

  /// Calls `done` once, on any thread, unless the ticket is cancelled first. An error is final: retries came before it.
  virtual void fetch(std::string url, std::shared_ptr<const Ticket> ticket,
                     std::function<void(Result<Reply>)> done) = 0;

  /// What the service asks to have shown, as far as it is known yet.
  virtual std::vector<Credit> credits() const { return {}; }

  /// False where the provider's terms bar deriving data, such as depth, from its tiles.
  virtual bool allowsExtraction() const { return true; }
};

}  // namespace farside
