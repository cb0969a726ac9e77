#pragma once

#include "space/vectors.h"

namespace farside {

/// Of linear sRGB.
inline float luminanceOf(const glm::vec3& color) { return glm::dot(color, glm::vec3(0.2126F, 0.7152F, 0.0722F)); }

/// In linear sRGB, with a luminance of 1. A colour outside the gamut is clipped to it.
glm::vec3 blackbodyColor(double temperatureK);

/// Of the blackbody with this B−V (Ballesteros 2012).
double temperatureKFromColorIndex(double bMinusV);

}  // namespace farside
