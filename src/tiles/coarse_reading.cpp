#include "tiles/coarse_reading.h"

#include <deque>
#include <future>
#include <map>
#include <utility>

namespace farside {
namespace {

/// Files are asked for in rounds, so that what is read does not depend on what arrives first.
constexpr int kRounds = 8;
constexpr std::size_t kFilesPerRound = 16;
constexpr double kFirstFiles = 5;
/// Reading stops at any of these.
constexpr double kMostBytes = 12 << 20;
constexpr double kMostVertices = 1.5e6;
constexpr double kMostTexels = 8e6;
constexpr double kMostInstances = 10'000;
/// A mesh with more instances is a tree or a street light, which says nothing of the ground that the rest does not.
constexpr std::size_t kMostCopies = 16;
/// Tilers inflate geometric errors, so no more than this share of a tile's radius is believed.
constexpr double kErrorPerRadius = 0.04;

struct Waiting {
  const Node* node;
  double errorAboveM;
};

struct Answer {
  Result<Loaded> loaded;
  /// Bytes, vertices, texels and instances, each as a share of the budget.
  glm::dvec4 cost{0};
};

struct Load {
  const Link* link;
  double errorAboveM;
  std::future<Answer> answer;
};

Answer answerOf(Result<Loaded> loaded) {
  if (!loaded) return {std::move(loaded)};
  glm::dvec4 counts(loaded->fileBytes, 0, 0, 0);
  if (std::optional<Model>& model = loaded->model) {
    for (const Image& image : std::exchange(model->images, {})) counts.z += 1.0 * image.width * image.height;
    for (const Mesh& mesh : model->meshes) {
      const double copies = mesh.instances.size() > kMostCopies ? 1 : static_cast<double>(mesh.instances.size());
      for (const Primitive& each : mesh.primitives) counts.y += copies * static_cast<double>(each.positionsM.size());
      counts.w += static_cast<double>(mesh.instances.size());
    }
    std::erase_if(model->meshes, [](const Mesh& mesh) { return mesh.instances.size() > kMostCopies; });
  }
  return {std::move(loaded), counts / glm::dvec4(kMostBytes, kMostVertices, kMostTexels, kMostInstances)};
}

void addUnread(const Node& node, double errorM, CoarseReading& reading) {
  if (node.children.empty() && !node.slots.empty()) reading.unread.push_back({node.bounds, errorM});
  for (const Node& child : node.children) addUnread(child, errorM, reading);
}

std::future<Answer> startLoad(Loader& loader, const Link& link) {
  const auto promise = std::make_shared<std::promise<Answer>>();
  std::future<Answer> future = promise->get_future();
  loader.load(link, std::make_shared<Ticket>(),
              [promise](Result<Loaded> loaded) { promise->set_value(answerOf(std::move(loaded))); });
  return future;
}

class Reader {
 public:
  explicit Reader(const Node& root) { add({&root, INFINITY}); }

  CoarseReading run(Loader& loader, const std::function<bool(const CoarseReading&)>& isEnough) && {
    for (int round = 0; round < kRounds && spent() < 1 && !isEnough(reading_); ++round) readRound(loader);
    for (const auto& [radiusM, waiting] : largestFirst_) addUnread(*waiting.node, waiting.errorAboveM, reading_);
    return std::move(reading_);
  }

 private:
  void add(const Waiting& waiting) { largestFirst_.emplace(waiting.node->bounds.radiusM, waiting); }

  double spent() const { return std::max({cost_.x, cost_.y, cost_.z, cost_.w}); }

  void readRound(Loader& loader) {
    // As many as the budget has room for, if they are like those so far.
    const double room = spent() == 0 ? kFirstFiles : std::min<double>(kFilesPerRound, (1 / spent() - 1) * files_);
    std::vector<Load> loads;
    while (static_cast<double>(loads.size()) < room && !largestFirst_.empty()) {
      const Waiting next = largestFirst_.extract(largestFirst_.begin()).mapped();
      const Node& node = *next.node;
      for (const Slot& slot : node.slots.first(std::min(node.slots.size(), kFilesPerRound))) {
        loads.push_back({slot.link, next.errorAboveM, startLoad(loader, *slot.link)});
      }
      for (const Node& child : node.children) add({&child, node.slots.empty() ? next.errorAboveM : errorOf(node)});
    }
    for (auto& [link, errorAboveM, future] : loads) {
      ++files_;
      auto [loaded, cost] = future.get();
      cost_ += cost;
      if (!loaded) continue;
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
  int files_ = 0;
  glm::dvec4 cost_{0};
  CoarseReading reading_;
};

}  // namespace

CoarseReading readCoarsely(const Node& root, Loader& loader,
                           const std::function<bool(const CoarseReading&)>& isEnough) {
  return Reader(root).run(loader, isEnough);
}

}  // namespace farside
