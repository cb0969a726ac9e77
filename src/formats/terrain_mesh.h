#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/bytes.h"
#include "core/result.h"
#include "space/vectors.h"

namespace farside {

/// One tile of the terrain that a `layer.json` describes.
struct TerrainMesh {
  /// From 0 to 1 eastward and northward across the tile, then metres above the ellipsoid.
  std::vector<glm::vec3> vertices;
  std::vector<std::array<std::uint32_t, 3>> triangles;
  /// The bounding sphere, in the body's frame. It is all that a tile knows of where it is.
  glm::dvec3 centerM{0};
  double radiusM = 0;
  /// None, one for the whole tile, or 256 x 256 with the north row first. 255 is water.
  Bytes water;
  /// JSON, or empty.
  std::string metadata;
};

/// quantized-mesh-1.0. Normals and unknown extensions are passed over.
Result<TerrainMesh> decodeQuantizedMesh(ByteView bytes);

/// heightmap-1.0, its forerunner, which has no bounding sphere.
Result<TerrainMesh> decodeHeightmap(ByteView bytes);

}  // namespace farside
