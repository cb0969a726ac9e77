#pragma once

#include "space/universe_position.h"

namespace farside {

/// The point near the eye that a frame's coordinates are measured from. It lies on a power-of-two grid and is found
/// afresh from the eye, never by adding up moves, so a move is exact and leaves no drift.
class RenderOrigin {
 public:
  static constexpr double kGridM = 1024;
  static constexpr double kLeashM = 4096;

  explicit RenderOrigin(const UniversePosition& eye = {}) : position_(eye.snapped(kGridM)) {}

  /// Moves only when the eye has strayed further than the leash.
  void follow(const UniversePosition& eye) {
    if (glm::length(eye - position_) > kLeashM) *this = RenderOrigin(eye);
  }

  const UniversePosition& position() const { return position_; }
  glm::dmat4 renderFrom(const UniversePose& pose) const { return affine(pose.axes, pose.origin - position_); }

 private:
  UniversePosition position_;
};

}  // namespace farside
