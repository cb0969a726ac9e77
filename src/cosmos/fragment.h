#pragma once

#include <vector>

#include "cosmos/dice.h"

namespace farside {

/// The shape that a collision left, on the unit sphere: long waves, cut by fracture planes whose edges have worn.
class Fragment {
 public:
  /// No plane comes nearer to the centre than `deepestCut`.
  Fragment(Dice& dice, double deepestCut, std::uint32_t planes);

  double radius(const glm::dvec3& direction) const;

 private:
  struct Wave {
    glm::dvec3 vector;
    double phase;
    double height;
  };

  std::vector<Wave> waves_;
  /// Each is its normal over its distance from the centre.
  std::vector<glm::dvec3> planes_;
};

}  // namespace farside
