#include "ground/drainage.h"

#include <algorithm>
#include <cmath>
#include <queue>
#include <ranges>

#include "cosmos/dice.h"
#include "ground/cube.h"
#include "ground/geology.h"
#include "ground/recipe.h"

namespace farside {
namespace {

constexpr std::uint32_t kGridLevel = 7;
constexpr std::uint32_t kSide = 1 << kGridLevel;
constexpr std::uint32_t kNone = DrainageGrid::kNoNode;
/// Low ground with fewer deep nodes than this is a basin.
constexpr int kLeastSeaNodes = 6;
/// Hills that the grid is too coarse for rise this high for each unit of roughness, so shallower nodes may be on land.
constexpr float kHillsM = 9000;
/// A river cuts through a shallower hollow.
constexpr float kLeastLakeDepthM = 120;
/// The runoff of a node in full rain is 1.
constexpr float kLeastRiverFlow = 0.5F;
constexpr float kLeastLakeRain = 0.35F;
/// The share of its height above its outlet that a river has cut down.
constexpr float kCut = 0.4F;

std::uint32_t nodeOf(PatchKey key) { return (key.face * kSide + key.y) * kSide + key.x; }

/// From the sea inland, by Barnes's priority flood.
class Drainage {
 public:
  Drainage(const DrainageGrid& grid, std::span<const wgsl::Sculpted> samples) : grid_(grid), nodes_(samples.size()) {
    for (std::size_t i = 0; i < samples.size(); ++i) {
      nodes_[i].heightM = samples[i].surfaceM - std::max(samples[i].waterDepthM, 0.0F);
      nodes_[i].isDeep = nodes_[i].heightM < -kHillsM * roughnessOf(samples[i].cover);
      nodes_[i].rain = moistureOf(samples[i].cover);
    }
    findSeas();
    flood();
    gatherFlow();
    setLevels();
  }

  std::vector<wgsl::Landmark> waters(const wgsl::Recipe& recipe) const {
    std::vector<wgsl::Landmark> all;
    const float strayM = (1 + wgsl::MEANDER_REACH) * recipe.valleyM;
    const auto pondM = static_cast<float>(1.3 * grid_.spacingM);
    const auto halfWidthM = [&](float flow) { return recipe.valleyM * std::min(0.004F * std::sqrt(flow), 0.06F); };
    for (const std::uint32_t i : order_) {
      const Node& node = nodes_[i];
      if (node.isSea) continue;
      const Node& next = nodes_[node.receiver];
      const glm::ivec3 centre = placeOf(grid_.datum, grid_.directions[i]);
      if (node.isLake || (node.isDry && node.heightM < kLeastLakeDepthM)) {
        all.push_back({centre, node.isLake ? wgsl::LAKE : wgsl::DRY_BASIN, centre, pondM + strayM, glm::vec2(pondM),
                       glm::vec2(node.isLake ? node.levelM : 0)});
      }
      if (node.flow < kLeastRiverFlow || (node.isLake && next.isLake)) continue;
      const glm::ivec3 end = placeOf(grid_.datum, grid_.directions[node.receiver]);
      // A river that has no other above it starts from nothing.
      const float startM = node.isFed || node.isLake ? halfWidthM(node.flow) : -halfWidthM(node.flow);
      const float endM = halfWidthM(std::min(std::max(next.flow, node.flow), 1.5F * node.flow));
      all.push_back({centre,
                     wgsl::RIVER,
                     end,
                     glm::distance(glm::vec3(centre), glm::vec3(end)) * recipe.unitM + strayM + endM,
                     {startM, endM},
                     {node.levelM, next.levelM},
                     {node.levelM > node.outletM && !node.isLake, next.levelM > next.outletM && !next.isLake}});
    }
    return all;
  }

 private:
  struct Node {
    float heightM = 0;
    float rain = 0;
    /// Where water would stand over it, if it could not cut down.
    float spillM = 0;
    float flow = 0;
    float levelM = 0;
    /// The level of the sea or lake that it flows into.
    float outletM = 0;
    std::uint32_t receiver = kNone;
    bool isDeep = false;
    bool isSea = false;
    /// Rivers go on over it at the level of the sea.
    bool isShelf = false;
    bool isLake = false;
    bool isDry = false;
    bool isFed = false;

    bool isHollow() const { return !isSea && (spillM - heightM > kLeastLakeDepthM || heightM < 0); }
  };

  /// All that are joined to `first` and pass the test. They are marked as seen.
  template <class Test>
  std::vector<std::uint32_t> regionOf(std::uint32_t first, std::vector<bool>& isSeen, const Test& belongs) const {
    std::vector<std::uint32_t> region;
    const auto take = [&](std::uint32_t i) {
      if (i == kNone || isSeen[i] || !belongs(nodes_[i])) return;
      isSeen[i] = true;
      region.push_back(i);
    };
    take(first);
    for (std::size_t next = 0; next < region.size();) std::ranges::for_each(grid_.neighbours[region[next++]], take);
    return region;
  }

  void findSeas() {
    std::vector<bool> isSeen(nodes_.size());
    for (std::uint32_t first = 0; first < nodes_.size(); ++first) {
      const std::vector<std::uint32_t> low = regionOf(first, isSeen, [](const Node& it) { return it.heightM < 0; });
      if (std::ranges::count_if(low, [&](std::uint32_t i) { return nodes_[i].isDeep; }) < kLeastSeaNodes) continue;
      for (const std::uint32_t i : low) {
        Node& node = nodes_[i];
        (node.isDeep ? node.isSea : node.isShelf) = true;
        if (node.isShelf) node.heightM = node.rain = 0;
      }
    }
  }

  void flood() {
    // Within a filled hollow, the lowest ground goes first, so that a river follows it.
    using Entry = std::tuple<float, float, std::uint32_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> shore;
    for (std::uint32_t i = 0; i < nodes_.size(); ++i) {
      if (nodes_[i].isSea) shore.emplace(0, nodes_[i].heightM, i);
    }
    while (!shore.empty()) {
      const std::uint32_t i = order_.emplace_back(std::get<2>(shore.top()));
      shore.pop();
      for (std::size_t way = 0; way < 8; ++way) {
        const std::uint32_t other = grid_.neighbours[i][way];
        if (other == kNone || nodes_[other].isSea || nodes_[other].receiver != kNone || crosses(i, way)) continue;
        Node& node = nodes_[other];
        node.receiver = i;
        node.spillM = std::max(node.heightM, nodes_[i].spillM);
        shore.emplace(node.spillM, node.heightM, other);
      }
    }
  }

  /// Whether a diagonal step would cross a stream that is already there.
  bool crosses(std::uint32_t i, std::size_t way) const {
    if (way < 4) return false;
    const std::uint32_t left = grid_.neighbours[i][way - 4];
    const std::uint32_t right = grid_.neighbours[i][(way - 3) % 4];
    return nodes_[left].receiver == right || nodes_[right].receiver == left;
  }

  /// A hollow in a desert stays dry, unless a river reaches it or crosses it.
  void gatherFlow() {
    for (const std::uint32_t i : order_ | std::views::reverse) {
      Node& node = nodes_[i];
      if (node.isSea) continue;
      node.flow += node.isHollow() && node.rain < kLeastLakeRain ? 0 : node.rain * node.rain;
      nodes_[node.receiver].flow += node.flow;
      nodes_[node.receiver].isFed |= node.flow >= kLeastRiverFlow;
    }
    std::vector<bool> isSeen(nodes_.size());
    for (const std::uint32_t first : order_) {
      const std::vector<std::uint32_t> hollow =
          regionOf(first, isSeen, [&](const Node& it) { return it.isHollow() && it.spillM == nodes_[first].spillM; });
      const bool isWet =
          std::ranges::any_of(hollow, [&](std::uint32_t i) { return nodes_[i].flow >= kLeastRiverFlow; });
      for (const std::uint32_t i : hollow) (isWet ? nodes_[i].isLake : nodes_[i].isDry) = true;
    }
  }

  void setLevels() {
    for (const std::uint32_t i : order_) {
      Node& node = nodes_[i];
      if (node.isSea) continue;
      const Node& next = nodes_[node.receiver];
      node.outletM = node.isLake ? node.spillM : next.outletM;
      // The last reach is an estuary, since the shore may cross it anywhere.
      const bool isLevel = node.isLake || next.isLake || next.isSea || next.isShelf;
      node.levelM = isLevel ? node.outletM : std::max(std::lerp(node.spillM, node.outletM, kCut), next.levelM);
    }
  }

  const DrainageGrid& grid_;
  std::vector<Node> nodes_;
  /// Each comes after its receiver.
  std::vector<std::uint32_t> order_;
};

}  // namespace

DrainageGrid::DrainageGrid(const Datum& body)
    : datum(body), spacingM(PatchKey{0, kGridLevel}.cellM(body.ellipsoid.radiiM.x) * kPatchCells) {
  constexpr std::array<glm::ivec2, 8> kWays{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
  Dice dice(0);
  for (std::uint32_t i = 0; i < 6 * kSide * kSide; ++i) {
    const PatchKey key{i / kSide / kSide, kGridLevel, i % kSide, i / kSide % kSide};
    const glm::ivec2 at{dice.whole(14, 50), dice.whole(14, 50)};
    directions.emplace_back(key.vertex(at.x, at.y));
    std::ranges::transform(kWays, neighbours.emplace_back().begin(), [&](glm::ivec2 way) {
      const std::optional<PatchKey> beside = key.neighbour(way.x, way.y);
      return beside ? nodeOf(*beside) : kNone;
    });
  }
}

std::vector<wgsl::Landmark> watersOf(const DrainageGrid& grid, std::span<const wgsl::Sculpted> nodes,
                                     const wgsl::Recipe& recipe) {
  return Drainage(grid, nodes).waters(recipe);
}

}  // namespace farside
