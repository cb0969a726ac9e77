#pragma once

#include <compare>

#include "cosmos/atlas.h"
#include "cosmos/figure.h"
#include "formats/packed_model.h"
#include "ground/geology.h"
#include "scene/frame_description.h"

namespace farside {

/// The maps come first, in the order of MapKind.
enum class SheetKind : std::uint8_t { Color, Relief, Clouds, Lights, Figure, Rings, MilkyWay };

struct SheetKey {
  BodyId body = kSun;
  SheetKind kind = SheetKind::Color;
  /// Of a map that is baked. The colour's bake also makes the relief and the clouds.
  std::uint32_t bakedWidth = 0;

  auto operator<=>(const SheetKey&) const = default;
};

/// One map, figure or ring profile of the atlas, as shaders read it from the heaps.
struct Sheet {
  /// Emptied by the upload. A map is at address zero, and so is a figure's relief.
  PackedModel packed;
  /// As in MapImage.
  glm::vec3 scale{1};
  std::uint32_t width = 0;
  /// A figure's cells, which are shares of `outerM`.
  Figure figure;
  std::uint32_t figureAddress = 0;
  /// The least and greatest radii of a figure or of rings.
  double innerM = 0;
  double outerM = 0;
  /// The green of a map of lights, in sRGB.
  Bytes greens;

  /// From those, and linear. The place is longitude, then latitude.
  double brightnessAt(const glm::dvec2& placeDeg) const;
};

/// How far a body's maps have faded in, from 0 to 1. Clouds fade out again near the ground.
double sheetWeight(const SeenBody& body, SheetKind kind);

/// All that a frame is drawn with. It depends on nothing else, so neither does a complete frame.
void listSheets(const Heavens& heavens, std::vector<SheetKey>& keys);

/// Safe from any thread. Throws Error.
Sheet makeSheet(SheetKey key);
/// By their kinds.
std::vector<Sheet> bakeSheets(const Geology& geology, std::uint32_t width);

}  // namespace farside
