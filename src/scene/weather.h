#pragma once

#include <optional>

#include "cosmos/air.h"
#include "scene/seen_body.h"

namespace farside {

struct Options;

/// The coverage at which the Earth's map of clouds is shown as it is.
inline constexpr double kMappedCoverage = 0.2;

/// Heights are above the ellipsoid.
struct CloudDeck {
  double coverage = 0;
  double baseM = 0;
  double depthM = 1;
  double extinctionPerM = 0;
  /// 1 for heaps, and 0 for a sheet.
  double puffiness = 1;
  /// Eastwards, at the equator.
  double windMPerS = 0;
  /// It falls to 0 as they hand over to the map.
  double opacity = 0;
  /// Whether they part to let the light fall on the ground round the camera.
  bool partsForView = false;
};

/// Round the eye, on the active body. The default is a clear day.
struct Weather {
  /// Instead of the body's own.
  std::optional<Air> air;
  /// The low ground of the region, above the ellipsoid.
  double groundM = 0;
  CloudDeck clouds;
  double mapCoverage = kMappedCoverage;
  /// At `groundM`, and the height over which it thins by e.
  double fogPerM = 0;
  double fogDepthM = 1;
  double aurora = 0;

  const Air* airAround(BodyId active) const { return air ? &*air : airOf(active); }
};

/// Clouds that were not asked for keep out of the way: they do not shade what is near, and they melt away under a
/// camera that `showsData`.
Weather weatherOf(const SeenBody& active, const Options& options, bool showsData);

/// What casts the shadows: the Sun, or well after dark the body's other light.
struct KeyLight {
  /// In the body's frame.
  glm::dvec3 towards{0, 0, 1};
  bool isSun = true;
  /// Whether it shines on anything in sight.
  bool isUp = false;
};

KeyLight keyLightOf(const SeenBody& active);

}  // namespace farside
