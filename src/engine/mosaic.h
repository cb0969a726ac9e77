#pragma once

#include <functional>

#include "farside/frame.h"
#include "space/vectors.h"

namespace farside {

/// One plain pinhole picture among those that another is made from.
struct Facet {
  glm::dmat3 cameraFromFacet{1};
  glm::uvec2 sizePx{1};
  double focalPx = 1;
  /// Whether there are others.
  bool isPart = false;
};

/// Fills the pixels of a frame whose view is no plain pinhole, or is too large to draw at once. It also adds the
/// facets' problems, credits and labels to the frame's.
void assemble(Frame& frame, const Outputs& outputs, const std::function<Frame(const Facet&)>& draw);

}  // namespace farside
