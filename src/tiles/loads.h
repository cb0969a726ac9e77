#pragma once

#include <condition_variable>
#include <mutex>

#include "tiles/prepare.h"
#include "tiles/tree.h"

namespace farside {

/// The loads that are under way or wait to be taken. It moves slots from Absent to every other state but Resident.
class Loads {
 public:
  /// What a load gives.
  struct Outcome {
    std::optional<Branch> branch;
    std::optional<Prepared> prepared;
    std::vector<Problem> problems;  ///< The errors.
    std::vector<Problem> warnings;
  };

  struct Load {
    Slot* slot = nullptr;
    std::shared_ptr<Ticket> ticket;
    /// Once the slot is Decoded.
    std::unique_ptr<Prepared> prepared;
  };

  Loads() = default;
  Loads(const Loads&) = delete;
  Loads& operator=(const Loads&) = delete;
  ~Loads();

  /// Starts on a source's root, which is never withdrawn. `opened` runs inside a later `collect`.
  void open(Loader& loader, const Ellipsoid& body, std::function<void(Result<Outcome>)> opened);
  void start(Slot& slot, Loader& loader);
  /// Settles a slot whose load has ended.
  void finish(Slot& slot, Result<Outcome> outcome);
  /// Settles the slots whose loads have ended since the last call.
  void collect();
  /// Blocks until there is something to collect, or for at most `seconds`.
  void wait(double seconds);

  /// Withdraws the loads that `frame` did not use, and passes on the others' priorities.
  void review(std::uint64_t frame);
  /// The most urgent decoded load, if it fits beside `resident`.
  std::optional<Load> take(const Cost& resident, const TileBudget& budget);

  /// Drops the branches and failures below `tree` that no walk has seen since a frame, unless they hold resident
  /// content. Returns whether anything is left.
  bool forgetUnseen(Tree& tree, std::uint64_t sinceFrame);

  std::size_t size() const { return loads_.size(); }
  /// Of the decoded loads.
  Cost waitingCost() const;

 private:
  /// Shared with the jobs, which may outlive the streamer.
  struct Inbox {
    std::mutex mutex;
    std::condition_variable filled;
    std::vector<std::function<void()>> deliveries;
  };

  Loader::Done deliverTo(std::function<void(Result<Outcome>)> receive, std::optional<Link> link);

  std::shared_ptr<Inbox> inbox_ = std::make_shared<Inbox>();
  std::shared_ptr<Ticket> openingTicket_ = std::make_shared<Ticket>();
  std::vector<Load> loads_;
  std::size_t branches_ = 0;
};

}  // namespace farside
