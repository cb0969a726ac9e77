#include "cosmos/system_maker.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cosmos/world_maker.h"
#include "space/rotations.h"

namespace farside {
namespace {

constexpr double kSunKg = 1.9884e30;
/// Beyond this, ice is a rock, and cores grow large enough to take gas.
constexpr double kSnowLineK = 160;
constexpr double kHottestK = 1700;
/// No loose heap turns faster.
constexpr double kFastestSpinS = 2.2 * 3600;
/// M / a³ of Jupiter at Europa.
constexpr double kEuropaTide = 6.3;

/// A body's draws come from its own address, so adding a kind of body moves no other.
Dice diceOf(const std::string& address, std::uint64_t purpose) {
  return Dice(hashCombine(seedFromText(address), purpose));
}

class Maker {
 public:
  Maker(const FieldStar& star, const std::string& address, BodyId first) : first_(first), suns_(powerOf(star)) {
    system_.star = star.star;
    system_.galaxy = star.key.galaxy;
    Dice dice = diceOf(address, 0);
    World sun{{.address = address,
               .name = star.row ? nameOfStar(*star.row).value_or(address) : address,
               .ellipsoid = {glm::dvec3(star.radiusM)},
               .massKg = kSunKg * massOf(star),
               .rotationPeriodS = kSecondsPerDay * dice.between(5, 40),
               .luminosity = luminosityOf(star.temperatureK, star.radiusM),
               .nature = {.isGiant = true, .temperatureK = star.temperatureK}}};
    const glm::dvec3 pole = dice.direction();
    add(std::move(sun), {.spin = spinAbout(pole, kSecondsPerDay * 25, dice)});
    addPlanets(dice);
    addSmallBodies(dice);
  }

  StarSystem take() && { return std::move(system_); }

 private:
  static Spin spinAbout(const glm::dvec3& pole, double periodS, Dice& dice) {
    return {degreesFromRadians(std::atan2(pole.y, pole.x)),
            degreesFromRadians(std::asin(pole.z)),
            {dice.between(0, 2 * kPi), 2 * kPi * kSecondsPerDay / periodS}};
  }

  std::size_t add(World world, Motion motion) {
    system_.bodies.push_back(std::move(world.body));
    system_.airs.push_back(world.air);
    system_.rings.push_back(std::move(world.rings));
    system_.motions.push_back(std::move(motion));
    return system_.bodies.size() - 1;
  }

  /// Of the next body to orbit that one.
  std::string nextSuffix(std::size_t parent) const {
    return fmt::format(".{}", 1 + std::ranges::count(system_.bodies, first_ + parent, &Body::parent));
  }

  /// `disorder` scales its eccentricity and its inclination to the parent's equator.
  std::size_t addInOrbit(World world, std::size_t parent, double distanceM, double disorder) {
    const Body& host = system_.bodies[parent];
    Body& body = world.body;
    body.address = host.address + nextSuffix(parent);
    body.name = host.name + nextSuffix(parent);
    body.parent = first_ + parent;
    Dice dice = diceOf(body.address, 1);
    const glm::dvec3 pole = std::get<Spin>(system_.motions[parent].spin).meanPole();
    const double inclinationRad = disorder * dice.between(0, 1);
    body.orbitalPeriodS = 2 * kPi * std::sqrt(std::pow(distanceM, 3) / (kGravitation * (host.massKg + body.massKg)));
    const KeplerOrbit orbit{icrfFromEquator(std::atan2(pole.y, pole.x), std::asin(pole.z)),
                            distanceM,
                            disorder * dice.between(0, 1),
                            std::cos(inclinationRad),
                            std::sin(inclinationRad),
                            {dice.between(0, 2 * kPi)},
                            {dice.between(0, 2 * kPi)},
                            {dice.between(0, 2 * kPi), 2 * kPi * kSecondsPerDay / body.orbitalPeriodS}};
    if (parent != 0) {
      body.kind = BodyKind::Moon;
      body.rotationPeriodS = body.orbitalPeriodS;
      return add(std::move(world), {orbit, LockedSpin()});
    }
    const glm::dvec3 lean = dice.direction();
    const glm::dvec3 axis = glm::normalize(pole + lean * dice.scaled(0.1, body.isIrregular ? 3 : 0.8));
    const Spin spin = spinAbout(axis, body.rotationPeriodS, dice);
    return add(std::move(world), {orbit, spin});
  }

  Dice nextDice(std::size_t parent) const { return diceOf(system_.bodies[parent].address + nextSuffix(parent), 0); }

  void addMoons(std::size_t planet, double fromStarM, Dice& dice) {
    const Body host = system_.bodies[planet];
    const double hillM = fromStarM * std::cbrt(host.massKg / (3 * system_.bodies[0].massKg));
    const double warmthK = equilibriumK(suns_, fromStarM);
    const int count = host.nature.isGiant ? dice.whole(3, 7) : dice.whole(0, 2);
    double distanceM = host.ellipsoid.radiiM.x * dice.between(3.2, host.nature.isGiant ? 5 : 30);
    for (int i = 0; i < count && distanceM < 0.4 * hillM; ++i) {
      Dice its = nextDice(planet);
      const double massKg = host.massKg * (host.nature.isGiant ? its.scaled(2e-7, 3e-4) : its.scaled(1e-5, 2e-2));
      const double tide = host.massKg / std::pow(distanceM, 3) / kEuropaTide * its.between(0, 1.5);
      addInOrbit(makeSolid(its, {massKg, warmthK, tide}), planet, distanceM, 0.02);
      distanceM *= dice.between(1.4, 2.2);
    }
  }

  void addPlanets(Dice& dice) {
    const double nearestM = std::max(kMetresPerAu * std::pow(equilibriumK(suns_, kMetresPerAu) / kHottestK, 2),
                                     4 * system_.bodies[0].ellipsoid.radiiM.x);
    double distanceM = nearestM * dice.scaled(1, 40);
    for (int left = dice.whole(3, 9); left > 0; --left, distanceM *= dice.between(1.45, 2.3)) {
      Dice its = nextDice(0);
      const double warmthK = equilibriumK(suns_, distanceM);
      const bool isGiant = its.chance(warmthK < kSnowLineK ? 0.55 : 0.08);
      const double massKg = kEarthKg * (isGiant ? its.scaled(9, 900) : its.scaled(0.03, 3));
      const double dayS = 3600 * (isGiant ? its.between(9, 20) : its.scaled(11, 90));
      const Origin origin{massKg, warmthK, 0, dayS};
      addMoons(addInOrbit(isGiant ? makeGiant(its, origin) : makeSolid(its, origin), 0, distanceM, 0.06), distanceM,
               its);
      outermostM_ = distanceM;
    }
  }

  void addSmallBodies(Dice& dice) {
    const double beltM = outermostM_ * dice.between(1.3, 2);
    for (int count = dice.whole(6, 18), rank = 1; rank <= count; ++rank) {
      Dice its = nextDice(0);
      // Dohnanyi's law: the number that are larger goes as the radius to the power of -2.5.
      const double massKg = 3e18 * std::pow(rank * its.between(1, 8), -3 / 2.5);
      const double distanceM = beltM * its.between(1, 1.5);
      World rubble = makeSolid(its, {massKg, equilibriumK(suns_, distanceM), 0, its.scaled(kFastestSpinS, 1e5)});
      rubble.body.kind = BodyKind::Asteroid;
      addInOrbit(std::move(rubble), 0, distanceM, 0.2);
    }
  }

  StarSystem system_;
  BodyId first_;
  double suns_;
  double outermostM_ = 0;
};

}  // namespace

StarSystem makeSystem(const FieldStar& star, const std::string& address, BodyId first) {
  return Maker(star, address, first).take();
}

}  // namespace farside
