#pragma once

#include "render/studio.h"

namespace farside::test {

/// Draws views of the real sky.
class Outdoors : public Studio {
 protected:
  static FrameDescription describe(View view, const TileSelection& tiles = {}, glm::uvec2 sizePx = {kWidth, kHeight});
  /// With all of the maps, figures and rings that it wants.
  static Shot shootWithAtlas(const FrameDescription& frame, std::uint32_t sample = 0);
  /// The light of the middle of the picture, in lux, over several samples of each pixel.
  static glm::dvec3 illuminanceLux(const FrameDescription& frame, bool withAtlas, int radiusPx = kHeight / 2);
};

double instantS(std::string_view text);
/// `view`, turned to face a point.
View facing(const View& view, const UniversePosition& target);
View facing(const View& view, std::string_view body);
/// Looks down on a body from a phase angle east of the point under the Sun, and a number of its radii from its centre.
View overBody(const std::string& body, double utcS, double phaseDeg, double radii, double radiusPx);
/// In cd/m², of green.
double radianceAt(const Shot& shot, glm::dvec2 pixel);

}  // namespace farside::test
