#include "scene/frame_description.h"

#include "scene/camera.h"
#include "space/sun.h"

namespace farside {

void describeFrame(const World& world, const View& view, const TileView& sight, const TileSelection& tiles,
                   RenderOrigin& origin, FrameDescription& frame) {
  const UniversePose camera = world.pose * sight.bodyFromCamera;
  origin.follow(camera.origin);
  frame.lens = sight.lens;
  frame.renderFromCamera = origin.renderFrom(camera);
  frame.models.clear();
  for (const SelectedContent& tile : tiles.contents) {
    frame.models.push_back({tile.content, origin.renderFrom(world.pose * tile.bodyFromModel), tile.pointSpacingM,
                            tile.ditherFrom, tile.ditherTo});
  }
  frame.globe.reset();
  if (world.showsGlobe) {
    frame.globe = Globe{world.ellipsoid, origin.renderFrom(world.pose), sunInBody(view),
                        glm::length(sunInEarthFrameM({view.utcS}))};
  }
}

}  // namespace farside
