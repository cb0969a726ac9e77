#pragma once

#include "ground/patch_cache.h"
#include "space/lens.h"

namespace farside {

struct GroundView {
  glm::dmat4 bodyFromCamera{1};
  Lens lens;
  /// The most that a cell may span on screen.
  double cellPx = 6;
  /// The viewer's clock. With one, patches are loaded behind the camera and ahead of its flight.
  std::optional<double> timeS;
  /// With it, ground that may cast a shadow into sight is chosen too, though more coarsely.
  glm::dvec3 toLight{0};
};

/// The bit for the neighbour that lies that way, by steps of -1, 0 or 1.
constexpr std::uint32_t seamBit(int alongX, int alongY) { return 1U << (3 * alongY + alongX + 4); }

/// The patch whose pictures another wears: itself or an ancestor.
struct PictureOwner {
  PatchSlot slot = 0;
  PatchKey key;
};

inline constexpr std::size_t kLineLength = 6;

struct ChosenPatch {
  PatchKey key;
  PatchSlot slot = 0;
  /// A face is its own parent.
  PatchSlot parent = 0;
  /// The sides and corners where it must be all its parent's, to meet a coarser neighbour; and all its own, for a
  /// finer.
  std::uint32_t coarser = 0;
  std::uint32_t finer = 0;
  /// From the first distance to the second, it turns into its parent.
  glm::dvec2 morphM{0};
  /// Its own, then its parent's.
  std::array<PictureOwner, 2> pictures;
  /// Its own slot, and then its ancestors'.
  std::array<PatchSlot, kLineLength> line{};
};

struct GroundChoice {
  /// They cover all that is in sight once, and neighbours differ by at most a level. Empty until the faces are there.
  std::vector<ChosenPatch> patches;
  /// Of the eye, over the ground or water under it. Nothing until the faces are there.
  std::optional<double> clearanceM;
  bool isComplete = false;
  /// Above 1 when the view did not fit the budget, and cells are that much larger.
  double coarsening = 1;
};

/// Chooses, loads and evicts one body's patches. A complete choice depends on the view alone. Use it from one thread.
class PatchChooser {
 public:
  /// It keeps at most `limit` patches.
  PatchChooser(std::shared_ptr<const Terrain> terrain, Executor& executor, std::size_t limit);

  /// Never waits.
  const GroundChoice& update(const GroundView& view);
  PatchCache& cache() { return cache_; }
  const PatchCache& cache() const { return cache_; }

  /// Of the chosen patches, sorted and with no repeats.
  std::vector<Problem> missing() const;
  std::vector<Credit> credits() const;

 private:
  using Node = PatchCache::Node;

  void aim(const GroundView& view);
  double rangeM(std::uint32_t level) const;
  void open(Node& node);
  bool useChildren(Node& node);
  /// Splits the tree down to that key, and gives its node or the ancestor that is out of sight. Null if it must wait.
  Node* reach(PatchKey key);
  bool split(Node& node);
  bool isOpen(const Node* node) const { return node != nullptr && node->walk == walk_; }
  void walk();
  void findSeams(Node& parent);
  ChosenPatch describe(const Node& leaf) const;
  void preload(Node& node, const glm::dvec3& eyeM);

  Datum datum_;
  /// For the horizon, the ellipsoid is stretched to a ball of this radius, by at most that factor.
  double ballM_;
  double stretch_;
  /// Of a ball that is then under all of the ground.
  double coreM_;
  std::size_t limit_;
  PatchCache cache_;

  GroundView view_;
  glm::dvec3 eyeM_{0};
  glm::dvec3 velocityMPerS_{0};
  double horizonM_ = 0;
  /// Inward, and through the eye.
  std::array<glm::dvec3, 4> frustum_{};
  /// How many of its own sides away a patch is split.
  double sides_ = 1;
  std::uint64_t walk_ = 0;
  std::size_t used_ = 0;
  std::vector<Node*> opened_;
  std::vector<const Patch*> leaves_;
  GroundChoice choice_;
};

}  // namespace farside
