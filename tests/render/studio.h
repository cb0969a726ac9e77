#pragma once

#include <gtest/gtest.h>

#include "render/frame_renderer.h"
#include "support/fixtures.h"

namespace farside::test {

inline constexpr int kWidth = 200;
inline constexpr int kHeight = 120;
inline constexpr Lens kLens{{kWidth, kHeight}, 128};
inline constexpr std::array kPaths{RasterPath::Compute, RasterPath::Hardware};

struct Shot {
  int width = 0;
  std::vector<float> depthsM;
  /// In units of the radiance of unlit white in a bare frame, so that an unlit colour comes back as itself.
  std::vector<glm::vec3> colors;
  std::vector<float> radiance;
  Bytes picture;
  int tries = 0;

  float depthM(int x, int y) const { return depthsM[y * width + x]; }
  glm::vec3 color(int x, int y) const { return colors[y * width + x]; }
  glm::vec3 centre() const { return color(kWidth / 2, kHeight / 2); }
  int covered() const;
};

testing::AssertionResult sameBytes(const Shot& a, const Shot& b);
testing::AssertionResult near(glm::vec3 color, glm::vec3 expected, float tolerance = 0.01F);

/// Draws on the one device and, since pipelines are slow to compile, with the one renderer.
class Studio : public testing::Test {
 protected:
  ~Studio() override;

  PlacedModel place(const Model& model, const glm::dmat4& renderFromModel = glm::dmat4(1));
  /// The model's frame is the camera's.
  Shot shoot(const Model& model, const DrawSettings& settings = {});
  static Shot shoot(const FrameDescription& frame, const DrawSettings& settings = {});
  static Shot shoot(FrameRenderer& renderer, const FrameDescription& frame, const DrawSettings& settings = {});
  static ModelStore& store();
  static FrameRenderer& sharedRenderer();
  static gpu::FrameGraph& sharedGraph();

 private:
  ContentId placed_ = 0;
};

}  // namespace farside::test
