#pragma once

#include <array>

#include "formats/packed_model.h"
#include "ground/cube.h"
#include "ground/terrain.h"

namespace farside {

/// Its vertices, with a border of one for their normals.
inline constexpr std::uint32_t kPatchSide = kPatchCells + 3;
/// The first and last texels lie on the patch's edges, so neighbours match there.
inline constexpr std::uint32_t kPatchTexels = 256;

/// What a patch's children take from it.
struct Lineage {
  /// The least and greatest heights of each quarter.
  std::array<glm::vec2, 4> rangesM{};
  /// Its pictures, or its ancestors', hold all the detail that there is.
  bool hasAllColor = false;
};

/// A box that stands upright on the body.
struct PatchBounds {
  glm::dmat3 bodyFromBox{1};
  /// Both in the box's axes.
  glm::dvec3 centreM{0};
  glm::dvec3 halfM{0};
  /// The greatest height in it, above the ellipsoid.
  double topM = 0;

  bool operator==(const PatchBounds&) const = default;
};

/// The ground under one square of the cube. It depends on its key and the terrain alone.
struct Patch {
  PatchKey key;
  std::vector<GroundSample> samples;
  /// For each sample, as cover.wgsl packs it. Empty if nothing is invented.
  std::vector<glm::uvec2> covers;
  /// Imagery and overlays, with their alpha multiplied in. Either may be empty.
  std::array<PackedModel, 2> pictures;
  /// Otherwise it wears part of an ancestor's.
  bool ownsPictures = false;
  /// It holds the patch at any stage of its morph, with room for finer ones.
  PatchBounds bounds;
  bool hasFinerDetail = false;
  Lineage lineage;
  std::vector<Problem> missing;
  std::vector<Credit> credits;

  /// Of its own triangles, with no morph.
  double surfaceM(const glm::dvec3& direction) const;
};

/// `parent` is null for a face. It may wait, and gives up if `isCancelled` is set.
Patch makePatch(const Terrain& terrain, PatchKey key, const Lineage* parent, const std::atomic<bool>* isCancelled);

/// The heights of the finest triangles at some places, as they are drawn from close by. It adds to `missing`, and may
/// wait as `makePatch` does.
std::vector<double> drawnHeightsM(const Terrain& terrain, std::span<const glm::dvec2> placesDeg,
                                  std::vector<Problem>& missing);

}  // namespace farside
