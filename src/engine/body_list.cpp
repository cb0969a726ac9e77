#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/units.h"
#include "cosmos/ephemeris.h"
#include "cosmos/galaxy.h"
#include "cosmos/star_system.h"
#include "farside/sky.h"
#include "scene/camera.h"

namespace farside {
namespace {

constexpr double kMetresPerLightYear = 299'792'458 * 365.25 * kSecondsPerDay;
constexpr std::uint32_t kMostSystems = 2000;

struct Trait {
  const char* name;
  bool (*holds)(BodyId);
};

const Nature& natureOf(BodyId body) { return bodyOf(body).nature; }

constexpr Trait kTraits[] = {
    {"ocean", [](BodyId it) { return natureOf(it).liquid == Liquid::Water; }},
    {"hydrocarbon", [](BodyId it) { return natureOf(it).liquid == Liquid::Hydrocarbon; }},
    {"magma", [](BodyId it) { return natureOf(it).liquid == Liquid::Magma; }},
    {"life", [](BodyId it) { return natureOf(it).life > 0; }},
    {"air", [](BodyId it) { return !natureOf(it).isGiant && airOf(it) != nullptr; }},
    {"airless", [](BodyId it) { return !natureOf(it).isGiant && airOf(it) == nullptr; }},
    {"giant", [](BodyId it) { return natureOf(it).isGiant && !isStar(it); }},
    {"irregular", [](BodyId it) { return bodyOf(it).isIrregular; }},
    {"ringed", [](BodyId it) { return !ringsOf(it).empty(); }},
};

BodyFacts factsOf(BodyId id) {
  const Body& body = bodyOf(id);
  const glm::dvec3& radiiM = body.ellipsoid.radiiM;
  BodyFacts facts{body.address,
                  body.name,
                  std::string(kindName(body.kind)),
                  body.parent ? bodyOf(*body.parent).address : "",
                  {radiiM.x, radiiM.y, radiiM.z},
                  body.massKg,
                  body.geometricAlbedo,
                  body.rotationPeriodS,
                  body.orbitalPeriodS,
                  airOf(id) != nullptr,
                  !ringsOf(id).empty(),
                  body.nature.temperatureK};
  for (const Trait& trait : kTraits) {
    if (trait.holds(id)) facts.traits.emplace_back(trait.name);
  }
  return facts;
}

}  // namespace

std::vector<std::string> bodyTraits() {
  std::vector<std::string> names;
  for (const Trait& trait : kTraits) names.emplace_back(trait.name);
  return names;
}

std::vector<BodyFacts> listBodies(const BodySearch& search) {
  if (search.systems < 1 || search.systems > kMostSystems) {
    throw UsageError("", fmt::format("from 1 to {} systems can be listed, not {}", kMostSystems, search.systems));
  }
  for (const std::string& trait : search.traits) {
    if (std::ranges::contains(bodyTraits(), trait)) continue;
    throw UsageError(trait, fmt::format("is not one of the traits {}", fmt::join(bodyTraits(), ", ")));
  }
  const BodyId home = search.near.empty() ? kSun : starOf(bodyNamed(search.near, search.seed));
  const UniversePosition origin = poseOf(home, {}).origin;
  const std::uint32_t galaxy = isGenerated(home) ? systemOf(home).galaxy : search.seed;
  std::vector<BodyFacts> all;
  for (const BodyId star : search.near.empty() ? std::vector{kSun} : nearestStars(galaxy, origin, {}, search.systems)) {
    for (BodyId id = star; indexOf(id) < systemOf(star).bodies.size(); ++id) {
      BodyFacts facts = factsOf(id);
      facts.distanceLy = glm::length(poseOf(star, {}).origin - origin) / kMetresPerLightYear;
      const auto has = [&](const std::string& trait) { return std::ranges::contains(facts.traits, trait); };
      if (std::ranges::all_of(search.traits, has)) all.push_back(std::move(facts));
    }
  }
  return all;
}

}  // namespace farside
