#pragma once

#include "cosmos/body.h"
#include "ground/geology_layout.wgsl.h"

namespace farside {

/// False for stars, and for the Solar System's bodies whose maps show cloud.
bool hasGeology(BodyId body);

/// Whether it has no map, and so wears one that is baked from its geology.
bool isWhollyInvented(BodyId body);

/// From the body's facts alone.
wgsl::Recipe recipeOf(BodyId body);

/// The point of the ellipsoid at a latitude and longitude, as the geology's shaders take it.
glm::ivec3 placeOf(const Datum& datum, const glm::dvec3& direction);

}  // namespace farside
