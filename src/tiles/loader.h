#pragma once

#include <functional>
#include <memory>

#include "io/fetcher.h"
#include "io/gate.h"
#include "tiles/branch.h"
#include "tiles/ground_heights.h"

namespace farside {

/// What a link led to: more tiles, or a model. A lone model that is the source itself gives both.
struct Loaded {
  std::optional<Branch> branch;
  std::optional<Model> model;
  /// Such as `tileset`, `b3dm` or `footprints`.
  std::string_view kind;
  /// The file, as messages show it.
  std::string name;
  /// Of the file and those that it draws on.
  std::uint64_t fileBytes = 0;
  /// Faults that left something to use. Each names its file.
  std::vector<Problem> problems;
  /// Those of the model. A branch lists its own.
  std::set<std::string> extensions;
};

/// Fetches and decodes the files of one source. Safe from any thread.
class Loader : public std::enable_shared_from_this<Loader> {
 public:
  /// Runs on the executor, once, unless the ticket is cancelled or the loader closed first.
  using Done = std::function<void(Result<Loaded>)>;

  Loader(std::shared_ptr<Fetcher> fetcher, Executor& executor, GroundHeights ground = {})
      : fetcher_(std::move(fetcher)), gate_(std::make_shared<Gate>(executor)), ground_(std::move(ground)) {}

  /// Loads the source itself, which always gives a branch.
  void open(const Ellipsoid& body, std::shared_ptr<const Ticket> ticket, Done done);
  void load(Link link, std::shared_ptr<const Ticket> ticket, Done done);
  /// After this neither the executor nor the fetcher is touched again, whatever is still on its way.
  void close();

 private:
  class Job;

  std::shared_ptr<Fetcher> fetcher_;
  std::shared_ptr<Gate> gate_;
  GroundHeights ground_;
};

/// `file: field`, or the file alone.
std::string whereIn(const std::string& file, const std::string& field);

/// Runs `work`, and names `file` in any failure.
template <class Work>
Result<std::invoke_result_t<Work>> attemptOn(const std::string& file, Work&& work) {
  try {
    return std::forward<Work>(work)();
  } catch (const Error& error) {
    return Error(whereIn(file, error.where()), error.message());
  } catch (const std::bad_alloc&) {
    return Error(file, "is too large for this machine's memory; split it into smaller tiles");
  }
}

/// The file that a link leads to, as messages show it.
std::string linkName(const Link& link);

}  // namespace farside
