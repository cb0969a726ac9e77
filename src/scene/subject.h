#pragma once

#include "scene/frame_description.h"

namespace farside {

/// The body that a photographer would expose for.
struct Subject {
  /// Its least and greatest corners, as shares of the picture's size.
  glm::vec4 box{0};
  /// From 0, for none, to 1.
  float weight = 0;
  /// What its brightest parts should be shown as, where white is 1. A dark body stays darker than a bright one.
  float highlight = 1;
};

Subject subjectOf(const FrameDescription& frame);

}  // namespace farside
