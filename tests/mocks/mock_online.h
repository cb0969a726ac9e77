#pragma once

#include "mocks/mock_server.h"
#include "mocks/mock_tiles.h"

namespace farside::test {

/// What the keyless services serve. One that is left out answers 404.
struct MockWorld {
  /// Above the ellipsoid.
  HeightField terrainM;
  MeshParts mesh;
  ColorField blueMarble;
  ColorField sentinel;
  ColorField usgs;
  /// The Moon's and Mars's.
  ColorField trek;
  /// For the days of 2024, and as the latest. Its colour map runs from blue at 0 °C to red at 32 °C.
  ColorField seaTemperature;
  /// With a tileset.json.
  std::filesystem::path buildings;
};

/// Re:Earth, GIBS, EOX, USGS and Trek in one server, each at its own paths and to its own depth.
MockServer mockOnline(const MockWorld& world, const Faults& faults = {});

/// `KEY=VALUE` for each option that names a keyless service's server.
std::vector<std::string> onlineSettings(const std::string& origin);

}  // namespace farside::test
