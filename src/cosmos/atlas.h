#pragma once

#include <vector>

#include "cosmos/body.h"
#include "farside/source.h"
#include "formats/image.h"

// The maps in `assets/`. All are equirectangular, north up, with 180° W at the left edge and east to the right.
// Everything here is safe from any thread.
namespace farside {

enum class MapKind : std::uint8_t {
  /// sRGB.
  Color,
  /// Linear. Red and green are the normal's parts to the east and north, as 0.5 + 0.5 n / `MapImage::scale`. Blue is 1
  /// on water.
  Relief,
  /// Linear. Red is the share of the ground that cloud hides.
  Clouds,
  /// sRGB. Only what shines at night, on black.
  Lights,
};
inline constexpr int kMapKinds = 4;

struct MapImage {
  Image image;
  /// Color: what to multiply linear texels by so that their mean over the sphere is 1 in each channel; but on the
  /// Earth, to get true reflectance. Relief: see above, in x. Lights and the Milky Way: the cd/m² of a linear 1.
  glm::vec3 scale{1};
};

/// Quick: it reads no image.
bool hasMap(BodyId body, MapKind kind);
/// Throws Error.
MapImage loadMap(BodyId body, MapKind kind);
/// Throws Error if there is no such map.
Credit mapCredit(BodyId body, MapKind kind);

/// The glow of the stars that are too faint for `allStars`, in sRGB. Its longitude and latitude are galactic, so the
/// galaxy's centre is in the middle and longitude grows to the right.
MapImage loadMilkyWay();
Credit milkyWayCredit();

}  // namespace farside
