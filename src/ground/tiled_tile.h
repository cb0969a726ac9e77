#pragma once

#include <memory>
#include <optional>

#include "formats/image.h"
#include "formats/terrain_mesh.h"
#include "ground/tiled_grid.h"

namespace farside::tiled {

/// A mesh with its triangles sorted into bins, to look heights up in.
class IndexedMesh {
 public:
  explicit IndexedMesh(TerrainMesh mesh);
  /// As the vertices are placed. NaN where no triangle is.
  float heightM(glm::dvec2 at) const;
  std::size_t bytes() const;

 private:
  TileRange binsOf(const std::array<std::uint32_t, 3>& triangle) const;
  glm::ivec2 binAt(glm::dvec2 at) const;

  TerrainMesh mesh_;
  int side_;
  /// Where each bin starts in `members_`, and where the last ends.
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> members_;
};

/// A square of values at the centres of cells, north row first. With a side of 1 it is uniform, and with 0 absent.
struct Plane {
  int side = 0;
  std::vector<float> values;
};

/// A decoded tile, of colours or of heights.
struct Tile {
  /// With premultiplied alpha, so that it can be interpolated.
  Image image;

  Plane heightsM;
  /// 0 in a hole, rising to 1 round it.
  Plane cover;
  Plane wetness;
  /// What the heights were taken from, if it was a mesh.
  std::optional<IndexedMesh> mesh;
  /// The tiles under it, by their own levels, if it lists them.
  TileList below;

  int widthPx() const { return image.width != 0 ? static_cast<int>(image.width) : heightsM.side; }
  std::size_t bytes() const;
};
using TilePtr = std::shared_ptr<const Tile>;

/// What an image's pixels hold.
enum class Encoding { Colors, Terrarium, TerrainRgb };

/// Throws Error.
Tile tileFromImage(ByteView bytes, Encoding encoding);

/// Samples the mesh onto a plane, which is what lets tiles whose edges disagree be filtered into one surface.
Tile tileFromMesh(TerrainMesh mesh, const TileGrid& grid, const TileKey& key);

/// Where a share of a tile is on its mesh, which is linear in latitude whatever the projection.
glm::dvec2 meshPlace(const TileGrid& grid, const TileKey& key, glm::dvec2 share);

}  // namespace farside::tiled
