#pragma once

#include <functional>
#include <glm/gtc/type_precision.hpp>
#include <optional>
#include <string>

#include "space/vectors.h"

// Makes tiles of terrain and maps from functions of longitude and latitude, with none of Farside's own code.
namespace farside::test {

/// Of a quadtree with one Mercator root, or two geographic ones.
struct MapTile {
  int level = 0;
  int column = 0;
  /// From the north.
  int row = 0;
  bool isMercator = true;

  /// From the last three numbers of a path, in an order such as "zyx". An "s" is a row from the south.
  static std::optional<MapTile> inPath(const std::string& path, const std::string& order, bool isMercator);
  /// `share` runs from 0 to 1 eastward and southward.
  glm::dvec2 placeDeg(glm::dvec2 share) const;
};

/// NaN is a hole in a Terrarium tile.
using HeightField = std::function<double(glm::dvec2 placeDeg)>;
using ColorField = std::function<glm::u8vec4(glm::dvec2 placeDeg, int level)>;

/// These two give a PNG.
std::string colorTile(const MapTile& tile, const ColorField& color, int sidePx = 256);
std::string terrariumTile(const MapTile& tile, const HeightField& heightM, int sidePx = 256);

struct MeshParts {
  int cells = 16;
  std::function<bool(glm::dvec2 placeDeg)> isWater;
  std::string metadata;
};

/// quantized-mesh-1.0: a regular grid with normals, and with the other extensions that `parts` has.
std::string meshTile(const MapTile& tile, const HeightField& heightM, const MeshParts& parts = {});

/// An `available` array with every geographic tile down to a level.
std::string allAvailable(int deepestLevel);

}  // namespace farside::test
