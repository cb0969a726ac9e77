#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "farside/error.h"
#include "farside/view.h"

namespace farside {

/// One row of the table of bodies.
struct BodyFacts {
  /// What `View::body` takes.
  std::string address;
  std::string name;
  /// `star`, `planet`, `dwarf planet`, `moon`, `asteroid` or `comet`.
  std::string kind;
  /// Empty for a star.
  std::string parent;
  std::array<double, 3> radiiM{};
  double massKg = 0;
  double geometricAlbedo = 0;
  /// Negative if it turns backwards.
  double rotationPeriodS = 0;
  double orbitalPeriodS = 0;
  bool hasAir = false;
  bool hasRings = false;
  /// At the ground, or in the clouds of a giant.
  double temperatureK = 0;
  /// Those of `bodyTraits` that it has.
  std::vector<std::string> traits;
  /// From the star that was asked about to its own.
  double distanceLy = 0;
};

struct BodySearch {
  /// A body's name or address. Empty for the Solar System alone.
  std::string near;
  /// How many systems to list, starting with its own.
  std::uint32_t systems = 8;
  /// A body must have all of them.
  std::vector<std::string> traits;
  /// As in View.
  std::uint32_t seed = 0;
};

/// Such as `ocean`, `ringed` and `airless`.
std::vector<std::string> bodyTraits();

/// Throws UsageError.
std::vector<BodyFacts> listBodies(const BodySearch& search = {});

/// Where a body, star or satellite is at an instant: geometric, with no light time, aberration or refraction.
struct Whereabouts {
  std::string name;
  /// As in BodyFacts, or `satellite`.
  std::string kind;
  /// The address of the body that it is measured from.
  std::string from;
  double utcS = 0;
  /// From that body's centre.
  std::array<double, 3> icrfM{};
  /// These are as seen from the view's place if there is one, and else from the centre.
  double distanceM = 0;
  double rightAscensionDeg = 0;
  double declinationDeg = 0;
  std::optional<Bearing> bearing;
  /// For a satellite, in SGP4's own frame.
  std::optional<std::array<double, 3>> temeM;
  /// Skipped records, and stale elements.
  std::vector<Problem> warnings;
};

}  // namespace farside
