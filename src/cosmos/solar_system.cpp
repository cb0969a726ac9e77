#include "cosmos/solar_system.h"

#include <algorithm>
#include <cmath>

#include "core/platform.h"
#include "cosmos/asset_table.h"
#include "cosmos/dice.h"
#include "cosmos/names.h"
#include "farside/error.h"
#include "io/text.h"
#include "space/rotations.h"

namespace farside {
namespace {

constexpr double kJulianDateOfJ2000 = 2'451'545;
/// Charon and Vanth are above it. The Earth's series already has the Moon's pull.
constexpr double kLeastPartnerShare = 0.05;
constexpr double kLargestSolidM = 1e7;
constexpr double kDensestIcyKgPerM3 = 2600;

/// Where more than the Sun's distance is known. Youth is estimated from how few craters a surface has.
constexpr std::pair<std::string_view, Nature> kNatures[] = {
    {"sun", {.temperatureK = 5772}},
    {"earth", {.temperatureK = 288, .airKgPerM2 = 1e4, .liquid = Liquid::Water, .seaShare = 0.71, .life = 1}},
    {"venus", {.temperatureK = 737, .airKgPerM2 = 1e6}},
    {"mars", {.temperatureK = 210, .airKgPerM2 = 170}},
    {"titan", {.temperatureK = 94, .airKgPerM2 = 1.1e5, .youth = 0.5, .liquid = Liquid::Hydrocarbon, .seaShare = 0.03}},
    {"io", {.youth = 1}},
    {"europa", {.youth = 0.95, .isIcy = true}},
    {"ganymede", {.youth = 0.3}},
    {"enceladus", {.youth = 0.7}},
    {"miranda", {.youth = 0.4}},
    {"ariel", {.youth = 0.3}},
    {"triton", {.youth = 0.85}},
    {"pluto", {.youth = 0.4}},
};

/// A spectrum drawn straight through the reflectances at B, V and R (440, 550 and 640 nm), as the eye sees it in
/// daylight.
glm::vec3 colorFromIndices(double blueLessVisual, double visualLessRed) {
  constexpr double kSunBlueLessVisual = 0.65;
  constexpr double kSunVisualLessRed = 0.36;
  const glm::dmat3 srgbFromBands(-0.072, 0.086, 0.987, 0.184, 0.868, 0.037, 0.888, 0.046, -0.024);
  const glm::dvec3 color = srgbFromBands * glm::dvec3(std::pow(10, -0.4 * (blueLessVisual - kSunBlueLessVisual)), 1,
                                                      std::pow(10, 0.4 * (visualLessRed - kSunVisualLessRed)));
  return color / glm::dot(color, glm::dvec3(0.2126, 0.7152, 0.0722));
}

BodyKind takeKind(AssetTable& table) {
  using enum BodyKind;
  for (const BodyKind kind : {Star, Planet, DwarfPlanet, Moon, Asteroid, Comet}) {
    if (table.takes(kindName(kind))) return kind;
  }
  table.refuse("unknown kind of body");
}

void takeSpin(AssetTable& table, Body& body, Motion& motion) {
  if (table.takes("locked")) {
    motion.spin = LockedSpin();
    return;
  }
  const double degPerDay = table.number();
  const double rightAscensionDeg = table.number();
  const double declinationDeg = table.number();
  const SteadyAngle meridian{radiansFromDegrees(table.numberOr(0)), radiansFromDegrees(degPerDay)};
  motion.spin = Spin(rightAscensionDeg, declinationDeg, meridian);
  body.rotationPeriodS = 360 / degPerDay * kSecondsPerDay;
}

void readBodies(SolarSystem& system) {
  AssetTable table(assetFile("solar_system/bodies.csv"),
                   "address,name,aliases,kind,parent,estimated,shape,x_m,y_m,z_m,mass_kg,albedo,b_v,v_r,lunar_weight,"
                   "spin_deg_day,pole_ra_deg,pole_dec_deg,meridian_deg");
  while (table.nextRow()) {
    const auto id = static_cast<BodyId>(system.bodies.size());
    Body& body = system.bodies.emplace_back();
    body.address = table.text();
    body.name = table.text();
    const std::string_view aliases = table.text();
    body.kind = takeKind(table);
    if (!table.takes("")) body.parent = system.takeBody(table);
    table.text();  // What is estimated is marked for the table's readers.
    body.isIrregular = table.text() == "irregular";
    body.ellipsoid.radiiM = {table.number(), table.number(), table.number()};
    body.massKg = table.number();
    body.geometricAlbedo = table.number();
    const double blueLessVisual = table.number();
    body.color = colorFromIndices(blueLessVisual, table.number());
    body.lunarWeight = table.number();
    takeSpin(table, body, system.motions.emplace_back());

    if (!system.idsByName.emplace(body.address, id).second) table.refuse("the address is taken");
    system.idsByName.emplace(nameKey(body.name), id);
    for (const std::string_view alias : splitList(aliases, ';')) system.idsByName.emplace(nameKey(alias), id);
  }
}

void readElements(SolarSystem& system) {
  AssetTable table(assetFile("solar_system/orbits.csv"),
                   "body,epoch_jd,a_km,e,i_deg,anomaly_deg,anomaly_deg_day,periapsis_deg,periapsis_deg_day,node_deg,"
                   "node_deg_day,plane_ra_deg,plane_dec_deg");
  while (table.nextRow()) {
    auto& orbit = system.motions[system.takeBody(table)].orbit.emplace<KeplerOrbit>();
    const double epochDays = table.number() - kJulianDateOfJ2000;
    orbit.semiMajorAxisM = 1000 * table.number();
    orbit.eccentricity = table.number();
    const double inclinationRad = radiansFromDegrees(table.number());
    orbit.cosInclination = std::cos(inclinationRad);
    orbit.sinInclination = std::sin(inclinationRad);
    for (SteadyAngle* angle : {&orbit.meanAnomaly, &orbit.periapsis, &orbit.node}) {
      const double atEpochRad = radiansFromDegrees(table.number());
      angle->radPerDay = radiansFromDegrees(table.numberOr(0));
      angle->atJ2000Rad = atEpochRad - angle->radPerDay * epochDays;
    }
    orbit.icrfFromPlane = icrfFromEcliptic();
    if (table.takes("")) continue;
    const double rightAscensionRad = radiansFromDegrees(table.number());
    orbit.icrfFromPlane = icrfFromEquator(rightAscensionRad, radiansFromDegrees(table.number()));
  }
}

Series& takeSeries(AssetTable& table, Motion& motion) {
  if (std::holds_alternative<std::monostate>(motion.orbit)) motion.orbit = SeriesOrbit();
  if (auto* orbit = std::get_if<SeriesOrbit>(&motion.orbit)) {
    if (table.takes("longitude")) return orbit->longitudeDeg;
    if (table.takes("latitude")) return orbit->latitudeDeg;
    if (table.takes("distance")) return orbit->distanceKm;
  } else if (table.takes("anomaly")) {
    return std::get<KeplerOrbit>(motion.orbit).perturbationDeg;
  }
  if (auto* spin = std::get_if<Spin>(&motion.spin)) {
    if (table.takes("pole_ra")) return spin->addedRightAscensionDeg;
    if (table.takes("pole_dec")) return spin->addedDeclinationDeg;
    if (table.takes("meridian")) return spin->addedMeridianDeg;
  }
  table.refuse("this body has no such quantity");
}

void readTerms(const char* file, SolarSystem& system) {
  AssetTable table(assetFile(file), "body,quantity,power,amplitude,phase_deg,rate_deg,acceleration_deg");
  while (table.nextRow()) {
    Series& series = takeSeries(table, system.motions[system.takeBody(table)]);
    series.add({static_cast<std::size_t>(table.number()), table.number(), table.numberOr(0), table.numberOr(0),
                table.numberOr(0)});
  }
}

/// Fills in what follows from a body's orbit.
void tieToParent(BodyId id, SolarSystem& system) {
  Body& body = system.bodies[id];
  Motion& motion = system.motions[id];
  if (auto* theory = std::get_if<SeriesOrbit>(&motion.orbit)) {
    theory->followsEcliptic = id == kMoon;
    body.orbitalPeriodS = theory->periodS();
    return;
  }
  const auto* orbit = std::get_if<KeplerOrbit>(&motion.orbit);
  if (!orbit) throw Error(body.address, "the body has no orbit in assets/solar_system");
  body.orbitalPeriodS = orbit->periodS();

  Motion& parent = system.motions[*body.parent];
  if (auto* locked = std::get_if<LockedSpin>(&motion.spin)) {
    // A moon's north is on the same side as its parent's.
    const glm::dvec3 normal = orbit->at(TerrestrialTime({})).icrfFromOrbit[2];
    locked->isBackwards = glm::dot(normal, std::get<Spin>(parent.spin).meanPole()) < 0;
    body.rotationPeriodS = locked->isBackwards ? -body.orbitalPeriodS : body.orbitalPeriodS;
  }
  const double share = body.massKg / (body.massKg + system.bodies[*body.parent].massKg);
  if (share > kLeastPartnerShare) {
    parent.partner = id;
    parent.partnerShare = share;
  }
}

void giveNature(Body& body, const SolarSystem& system) {
  Nature& nature = body.nature;
  const auto known = std::ranges::find(kNatures, body.address, &std::pair<std::string_view, Nature>::first);
  if (known != std::end(kNatures)) nature = known->second;
  nature.seed = seedFromText(body.address);
  const glm::dvec3 radiiM = body.ellipsoid.radiiM;
  nature.isGiant = radiiM.x > kLargestSolidM;
  nature.isIcy |= !body.isIrregular && 0.75 * body.massKg / (kPi * radiiM.x * radiiM.y * radiiM.z) < kDensestIcyKgPerM3;
  if (nature.temperatureK > 0 || !body.parent) return;
  const double years =
      (body.parent == kSun ? body : system.bodies[*body.parent]).orbitalPeriodS / (365.25 * kSecondsPerDay);
  nature.temperatureK = equilibriumK(1, kMetresPerAu * std::cbrt(years * years));
}

SolarSystem readSolarSystem() {
  SolarSystem system;
  readBodies(system);
  readElements(system);
  readTerms("solar_system/series.csv", system);
  readTerms("solar_system/terms.csv", system);
  for (BodyId id = kSun + 1; id < system.bodies.size(); ++id) tieToParent(id, system);
  for (Body& body : system.bodies) giveNature(body, system);
  return system;
}

}  // namespace

BodyId SolarSystem::takeBody(AssetTable& table) const {
  const std::string address(table.text());
  const auto found = idsByName.find(address);
  if (found == idsByName.end()) table.refuse("no body is called '" + address + "'");
  return found->second;
}

const SolarSystem& solarSystem() {
  static const SolarSystem kSystem = readSolarSystem();
  return kSystem;
}

}  // namespace farside
