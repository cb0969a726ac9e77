#pragma once

#include "space/vectors.h"

namespace farside {

/// The points centreM + halfAxesM * u, for u in [-1, 1]³. An axis may have no length.
struct OrientedBox {
  glm::dvec3 centreM{0};
  glm::dmat3 halfAxesM{0};
};

}  // namespace farside
