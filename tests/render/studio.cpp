#include "render/studio.h"

#include <algorithm>
#include <cmath>

#include "support/device.h"

namespace farside::test {

int Shot::covered() const {
  return static_cast<int>(std::ranges::count_if(depthsM, [](float depthM) { return std::isfinite(depthM); }));
}

testing::AssertionResult sameBytes(const Shot& a, const Shot& b) {
  if (a.depthsM == b.depthsM && a.radiance == b.radiance && a.picture == b.picture) return testing::AssertionSuccess();
  for (std::size_t i = 0; i < a.depthsM.size(); ++i) {
    if (a.depthsM[i] == b.depthsM[i] && a.colors[i] == b.colors[i]) continue;
    return testing::AssertionFailure() << "pixel " << i % a.width << "," << i / a.width << " differs, at depths "
                                       << a.depthsM[i] << " and " << b.depthsM[i];
  }
  return testing::AssertionFailure() << "the finished pictures differ";
}

testing::AssertionResult near(glm::vec3 color, glm::vec3 expected, float tolerance) {
  if (glm::all(glm::lessThanEqual(glm::abs(color - expected), glm::vec3(tolerance)))) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << color.r << " " << color.g << " " << color.b << " is not " << expected.r << " "
                                     << expected.g << " " << expected.b;
}

Studio::~Studio() {
  while (placed_ > 0) store().remove(--placed_);
}

ModelStore& Studio::store() {
  static auto* const shared = new ModelStore(sharedDevice(), 0);
  return *shared;
}

FrameRenderer& Studio::sharedRenderer() {
  static auto* const shared = new FrameRenderer(sharedDevice(), store());
  return *shared;
}

gpu::FrameGraph& Studio::sharedGraph() {
  static auto* const shared = new gpu::FrameGraph(sharedDevice());
  return *shared;
}

PlacedModel Studio::place(const Model& model, const glm::dmat4& renderFromModel) {
  store().add(placed_, packModel(model));
  return {placed_++, renderFromModel};
}

Shot Studio::shoot(const Model& model, const DrawSettings& settings) {
  return shoot(FrameDescription{kLens, glm::dmat4(1), {place(model)}}, settings);
}

Shot Studio::shoot(const FrameDescription& frame, const DrawSettings& settings) {
  return shoot(sharedRenderer(), frame, settings);
}

Shot Studio::shoot(FrameRenderer& renderer, const FrameDescription& frame, const DrawSettings& settings) {
  Shot shot{static_cast<int>(frame.lens.sizePx.x)};
  do {
    if (++shot.tries > 16) throw std::runtime_error("the queues never grew enough");
    renderer.declare(sharedGraph(), frame, settings);
    renderer.readDepth(shot.depthsM);
    renderer.readRadiance(shot.radiance);
    renderer.readPicture(shot.picture);
    sharedGraph().submit();
    sharedDevice().finish();
    sharedDevice().throwIfFailed();
  } while (renderer.takeOverflow());

  const float scale = 1 / wgsl::WHITE_RADIANCE;
  shot.colors.resize(shot.depthsM.size());
  const float* channel = shot.radiance.data();
  for (glm::vec3& color : shot.colors) {
    color = {channel[0] * scale, channel[1] * scale, channel[2] * scale};
    channel += 3;
  }
  return shot;
}

}  // namespace farside::test
