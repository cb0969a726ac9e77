#pragma once

#include <algorithm>
#include <array>

#include "space/vectors.h"

namespace farside {

/// From 0 to 1, level at both ends. `from` may be the greater.
inline float ramp(float from, float to, float value) {
  const float t = std::min(std::max((value - from) / (to - from), 0.0F), 1.0F);
  return t * t * (3 - 2 * t);
}

/// The weights of four nodes in a line, at `t` of the way from the second to the third. It passes through them.
inline glm::vec4 catmullRomWeights(float t) {
  const float s = 1 - t;
  return {-0.5F * t * s * s, 1 + t * t * (1.5F * t - 2.5F), 1 + s * s * (1.5F * s - 2.5F), -0.5F * s * t * t};
}

/// Smoother, and never outside the nodes' range.
inline glm::vec4 bSplineWeights(float t) {
  const float s = 1 - t;
  return glm::vec4(s * s * s, 4 + t * t * (3 * t - 6), 4 + s * s * (3 * s - 6), t * t * t) * (1.0F / 6);
}

/// Of the four nodes from `column` on in each row.
inline float weighNodes(const std::array<const float*, 4>& rows, int column, const glm::vec4& across,
                        const glm::vec4& down) {
  const auto nodes = [&](int i) {
    const float* row = rows[i] + column;
    return glm::vec4(row[0], row[1], row[2], row[3]);
  };
  return glm::dot(across, nodes(0) * down.x + nodes(1) * down.y + nodes(2) * down.z + nodes(3) * down.w);
}

}  // namespace farside
