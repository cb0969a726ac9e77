#include "scene/invented.h"

#include <fmt/format.h>

#include <algorithm>

#include "ground/invention.h"
#include "ground/recipe.h"

namespace farside {
namespace {

std::string describeRelief(const SeenGround& ground) {
  double largestM = 0;
  for (const ChosenPatch& patch : ground.patches) {
    largestM = std::max(largestM, ground.invention->largestM(patch.key.vertex(kPatchCells / 2, kPatchCells / 2)));
  }
  const double radiusM = bodyOf(ground.invention->geology().body()).ellipsoid.radiiM.x;
  if (largestM > radiusM) return "all heights, with named craters and mountains at their places";
  return largestM > 0 ? fmt::format("landforms under {:.3g} km", largestM / 1e3) : "";
}

}  // namespace

bool hasInventedRelief(const SeenGround& ground) {
  return ground.invention != nullptr && !describeRelief(ground).empty();
}

std::vector<std::string> inventedIn(const Heavens& heavens) {
  std::vector<std::string> all;
  const auto add = [&](BodyId body, const std::string& what) {
    if (!what.empty()) all.push_back(bodyOf(body).address + ": " + what);
  };
  for (const SeenBody& body : heavens.bodies) {
    if (!body.isInPicture || body.tier != Tier::Sphere || isStar(body.id)) continue;
    if (isGenerated(body.id)) {
      add(body.id, "the whole body");
    } else if (heavens.bakesMaps && isWhollyInvented(body.id)) {
      add(body.id, "all heights and colours");
    } else if (&body == heavens.bodies.data() && heavens.ground && heavens.ground->invention != nullptr) {
      const std::string relief = describeRelief(*heavens.ground);
      add(body.id, relief);
      if (heavens.ground->hasRocks && !relief.empty()) add(body.id, "rocks");
    }
  }
  return all;
}

}  // namespace farside
