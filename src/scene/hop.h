#pragma once

#include "farside/film.h"

// Flights from rest to rest, which are smooth over any span of distances.
namespace farside {

/// `share` runs from 0 to 1. The two may be on any bodies, in any systems.
View hop(const Keyframe& from, const Keyframe& to, double share);

/// Over what lies under it, and never quite zero.
double clearanceM(const Keyframe& key);
/// Along the ground of their one body.
double groundDistanceM(const View& from, const View& to);

}  // namespace farside
