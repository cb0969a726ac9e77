#include "tiles/coarse_reading.h"

#include <deque>
#include <future>
#include <map>

namespace farside {
namespace {

/// Files are asked for in rounds, so that what is read does not depend on what arrives first.
constexpr int kRounds = 8;
constexpr std::size_t kFilesPerRound = 16;
constexpr std::uint64_t kBudgetBytes = 12 << 20;
/// Tilers inflate geometric errors, so no more than this share of a tile's radius is believed.
constexpr double kErrorPerRadius = 0.04;

struct Waiting {
  const Node* node;
  double errorAboveM;
};

struct Load {
  const Link* link;
  double errorAboveM;
  std::future<Result<Loaded>> result;
};

void addUnread(const Node& node, double errorM, CoarseReading& reading) {
  if (node.children.empty() && !node.slots.empty()) reading.unread.push_back({node.bounds, errorM});
  for (const Node& child : node.children) addUnread(child, errorM, reading);
}

std::future<Result<Loaded>> startLoad(Loader& loader, const Link& link) {
  const auto promise = std::make_shared<std::promise<Result<Loaded>>>();
  std::future<Result<Loaded>> future = promise->get_future();
  loader.load(link, std::make_shared<Ticket>(), [promise](Result<Loaded> loaded) {
    if (loaded && loaded->model) loaded->model->images.clear();
    promise->set_value(std::move(loaded));
  });
  return future;
}

class Reader {
 public:
  explicit Reader(const Node& root) { add({&root, INFINITY}); }

  CoarseReading run(Loader& loader, const std::function<bool(const CoarseReading&)>& isEnough) && {
    for (int round = 0; round < kRounds && bytes_ < kBudgetBytes && !isEnough(reading_); ++round) readRound(loader);
    for (const auto& [radiusM, waiting] : largestFirst_) addUnread(*waiting.node, waiting.errorAboveM, reading_);
    return std::move(reading_);
  }

 private:
  void add(const Waiting& waiting) { largestFirst_.emplace(waiting.node->bounds.radiusM, waiting); }

  void readRound(Loader& loader) {
    // As many as the budget has room for, if they are like those so far.
    const std::size_t room =
        files_ == 0 ? kFilesPerRound / 2
                    : std::min<std::uint64_t>(kFilesPerRound, (kBudgetBytes - bytes_) * files_ / (bytes_ + 1) + 1);
    std::vector<Load> loads;
    while (loads.size() < room && !largestFirst_.empty()) {
      const Waiting next = largestFirst_.extract(largestFirst_.begin()).mapped();
      const Node& node = *next.node;
      for (const Slot& slot : node.slots.first(std::min(node.slots.size(), kFilesPerRound))) {
        loads.push_back({slot.link, next.errorAboveM, startLoad(loader, *slot.link)});
      }
      for (const Node& child : node.children) add({&child, node.slots.empty() ? next.errorAboveM : errorOf(node)});
    }
    for (auto& [link, errorAboveM, future] : loads) {
      ++files_;
      Result<Loaded> loaded = future.get();
      if (!loaded) continue;
      bytes_ += loaded->fileBytes;
      if (loaded->branch) {
        const Tree& tree = trees_.emplace_back(std::move(*loaded->branch), 0);
        add({tree.nodes.data(), errorAboveM});
      } else if (loaded->model && !loaded->model->meshes.empty()) {
        reading_.contents.push_back({std::move(*loaded->model), link->sourceFromTile, link->bounds});
      }
    }
  }

  static double errorOf(const Node& node) {
    return std::min(node.geometricErrorM, kErrorPerRadius * node.bounds.radiusM);
  }

  std::multimap<double, Waiting, std::greater<>> largestFirst_;
  std::deque<Tree> trees_;
  std::size_t files_ = 0;
  std::uint64_t bytes_ = 0;
  CoarseReading reading_;
};

}  // namespace

CoarseReading readCoarsely(const Node& root, Loader& loader,
                           const std::function<bool(const CoarseReading&)>& isEnough) {
  return Reader(root).run(loader, isEnough);
}

}  // namespace farside
