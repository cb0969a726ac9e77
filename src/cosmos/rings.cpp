#include "cosmos/rings.h"

#include <vector>

#include "core/platform.h"
#include "cosmos/asset_table.h"
#include "cosmos/solar_system.h"

namespace farside {
namespace {

std::vector<std::vector<RingBand>> readRings() {
  const SolarSystem& system = solarSystem();
  std::vector<std::vector<RingBand>> rings(system.bodies.size());
  for (const char* file : {"solar_system/rings.csv", "solar_system/saturn_rings.csv"}) {
    AssetTable table(assetFile(file), "body,inner_km,outer_km,optical_depth,red,green,blue,name");
    while (table.nextRow()) {
      std::vector<RingBand>& bands = rings[system.takeBody(table)];
      bands.push_back({1000 * table.number(), 1000 * table.number(), static_cast<float>(table.number()),
                       glm::dvec3{table.number(), table.number(), table.number()}});
    }
  }
  return rings;
}

}  // namespace

std::span<const RingBand> ringsOf(BodyId body) {
  if (isGenerated(body)) return systemOf(body).rings[indexOf(body)];
  static const std::vector<std::vector<RingBand>> kRings = readRings();
  return kRings[body];
}

}  // namespace farside
