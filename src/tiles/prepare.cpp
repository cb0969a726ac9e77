#include "tiles/prepare.h"

#include <algorithm>

#include "tiles/apron.h"

namespace farside {
namespace {

/// As if the points were spread over the largest face of their box: scans sample surfaces.
double pointSpacingM(const Model& model, std::uint64_t points, const Link& link) {
  const glm::dvec3 sizeM = 2.0 * boundsOfModel(model).halfSizeM * largestScale(link.sourceFromTile);
  const double areaM2 = std::max({sizeM.x * sizeM.y, sizeM.y * sizeM.z, sizeM.z * sizeM.x});
  return std::sqrt(areaM2 / static_cast<double>(points));
}

}  // namespace

Prepared prepare(Model model, const Link& link) {
  addApron(model, link);
  Prepared prepared{packModel(model), 0, std::move(model.copyright), std::move(model.features)};
  if (prepared.packed.points > 0) {
    prepared.pointSpacingM = static_cast<float>(pointSpacingM(model, prepared.packed.points, link));
  }
  return prepared;
}

}  // namespace farside
