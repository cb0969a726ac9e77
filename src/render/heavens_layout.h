#pragma once

#include <array>

#include "render/frame_layout.wgsl.h"
#include "render/heavens_layout.wgsl.h"
#include "scene/frame_description.h"

namespace farside {

class AtlasStore;

struct HeavensSettings {
  /// Without one, bodies are even ellipsoids, with no rings.
  const AtlasStore* atlas = nullptr;
  /// What the slopes of relief maps are multiplied by.
  double reliefGain = 1;
  bool marksSatellites = true;
  bool castsShadows = true;
  bool occludes = true;
  bool lightsWindows = true;
  /// As the viewer's frames do. A complete frame depends on its description alone.
  bool usesHistory = false;
  /// Whether the frame is one of several samples that are averaged.
  bool isSample = false;
};

/// What the shaders need to know of the bodies, worked out in doubles. A bare frame's is all zeros.
struct HeavensLayout {
  wgsl::Heavens heavens;
  std::array<wgsl::Body, wgsl::MAX_BODIES> bodies;
  /// By their slots.
  std::array<Air, wgsl::MAX_AIRS> airs;

  /// Also gives `camera` the cone that the active body hides.
  void fill(const FrameDescription& frame, const HeavensSettings& settings, wgsl::Camera& camera);
};

wgsl::Air airLayout(const Air& air, double radiusM, std::uint32_t slot);

inline float single(double value) { return static_cast<float>(value); }

/// Each column gets a fourth member, as WGSL lays a matrix out.
inline wgsl::mat3x4f padded(const glm::dmat3& matrix) { return wgsl::mat3x4f(glm::mat3(matrix)); }

}  // namespace farside
