#pragma once

#include <vector>

#include "scene/stage.h"
#include "space/lens.h"

namespace farside {

inline constexpr std::size_t kMaxSeenBodies = 32;
/// A body's own, and three others.
inline constexpr std::size_t kMaxShadows = 4;

/// How a body is drawn, by its size on screen. All three come from the same shading, so they give the same light.
enum class Tier : std::uint8_t { Point, Billboard, Sphere };

/// What stands between a body and the Sun, in that body's frame.
struct Shadow {
  BodyId caster = 0;
  glm::dvec3 centreM{0};
  glm::dvec3 pole{0, 0, 1};
};

struct SeenBody {
  BodyId id = 0;
  /// In true metres.
  glm::dmat4 bodyFromCamera{1};
  /// From the eye, in the camera's axes, in true metres. It is exact even where the matrix would round it.
  glm::dvec3 centreM{0};
  /// Of a sphere about the centre that holds all that shows of it, air and bright rings included.
  double reachM = 0;
  double reachPx = 0;
  Tier tier = Tier::Sphere;
  /// Only the active body may be out of it.
  bool isInPicture = true;

  /// These are in the body's frame.
  glm::dvec3 toSunM{0};
  /// The first is its own, which falls on what orbits it.
  std::vector<Shadow> shadows;
  /// The brightest other light in its sky: its planet or its moon.
  glm::dvec3 toShine{0, 0, 1};
  glm::dvec3 shineLux{0};
};

double reachOf(BodyId body);

/// With its pose and its lights only.
SeenBody seenActiveBody(const Stage& stage);

/// The active body, and then those that show in the picture, nearest first.
void findSeenBodies(const Stage& stage, const Lens& lens, std::vector<SeenBody>& seen);

}  // namespace farside
