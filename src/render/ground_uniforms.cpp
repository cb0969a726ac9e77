#include "render/ground_uniforms.h"

#include <algorithm>

#include "core/units.h"
#include "cosmos/air.h"
#include "cosmos/photometry.h"
#include "ground/recipe.h"
#include "render/atlas_store.h"

namespace farside {
namespace {

/// Imagery of the Earth is a little brighter than the ground is. That of other bodies is stretched to a middle grey.
constexpr float kEarthImageryGain = 0.7F;
constexpr double kImageryMean = 0.22;

void setGeometry(const SeenBody& body, wgsl::Ground& ground) {
  const Datum datum = datumOf(body.id);
  const glm::dvec3 eyeM(body.bodyFromCamera[3]);
  const Location eye = datum.locationOf(datum.ellipsoid.toGeodetic(eyeM));
  const glm::dmat3 axes = enuAxesAt(geodeticFromLocation(eye));
  const glm::dvec3 size = glm::abs(axes[2]);
  ground.levelFromBody = padded(glm::transpose(axes));
  ground.foot = glm::round(axes[2] * (kCubeHalf / std::max({size.x, size.y, size.z})));
  ground.eyeHeightM = static_cast<float>(eye.heightM);
  ground.roundingM = groundPointM(datum, ground.foot, ground.eyeHeightM) - eyeM;
  const double radiusM = datum.ellipsoid.radiiM.x;
  const glm::dvec3 squares = datum.ellipsoid.radiiM * datum.ellipsoid.radiiM / (radiusM * radiusM);
  ground.stretch = datum.isPlanetocentric ? glm::dvec3(radiusM) : squares * radiusM;
  ground.squeeze = datum.isPlanetocentric ? 1.0 / squares : squares;
  ground.versions = 3;
  ground.footPlace = placeOf(datum, ground.foot);
}

}  // namespace

wgsl::Ground groundUniforms(const Heavens& heavens, const HeavensSettings& settings) {
  const SeenBody& body = heavens.bodies[0];
  const SeenGround& seen = *heavens.ground;
  const auto texelM = [&](SheetKind kind) {
    const StoredSheet* map = settings.atlas != nullptr ? settings.atlas->find(body.id, kind) : nullptr;
    // A bake shows nothing that the ground does not, so it gives way sooner.
    const double turns = isWhollyInvented(body.id) ? 3 : 1;
    return single(turns * 2 * kPi * bodyOf(body.id).ellipsoid.radiiM.x / (map ? map->sheet.width : 512));
  };
  wgsl::Ground ground;
  setGeometry(body, ground);
  ground.fines = airOf(body.id) != nullptr ? 1 : 0;
  ground.life = body.id == kEarth ? 1 : 0;
  ground.hasGeology = seen.invention != nullptr ? 1 : 0;
  ground.slopeWeight = static_cast<float>(seen.slopeWeight);
  const bool hasFarSlopes =
      bodyOf(body.id).isIrregular || hasMap(body.id, MapKind::Relief) || isWhollyInvented(body.id);
  ground.reliefTexelM = (seen.coversBody || seen.invention != nullptr) && hasFarSlopes ? texelM(SheetKind::Relief) : 0;
  ground.colorTexelM = texelM(SheetKind::Color);
  ground.imageryGain =
      body.id == kEarth ? kEarthImageryGain : static_cast<float>(surfaceAlbedo(bodyOf(body.id)).g / kImageryMean);
  return ground;
}

}  // namespace farside
