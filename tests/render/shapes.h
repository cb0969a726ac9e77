#pragma once

#include <functional>

#include "formats/model.h"
#include "support/fixtures.h"

// Models in the frame of a camera with kLens: x right, y down, z forward.
namespace farside::test {

glm::vec3 atPixel(double x, double y, double depthM);

/// Cells between the points `at(column, row)`. It faces a camera that sees columns go right and rows go down, and its
/// texture coordinates run from 0 to 1.
Primitive sheet(int columns, int rows, const std::function<glm::vec3(int, int)>& at);
/// Exactly fills the picture.
Primitive backdrop(double depthM = 2);
/// A closed, lumpy ball about the origin, from 0.9 to 1.1 in radius.
Primitive ball(int rings, bool facesInwards = false);

Material unlit(glm::vec3 color, float alpha = 1);
Model modelOf(const Primitive& primitive, const Material& material, std::vector<Image> images = {});
Image imageOf(int width, int height, const std::function<glm::ivec4(int, int)>& texel);

glm::dmat3 randomTurn(Random& random);
/// Triangles from under a pixel to beyond the picture, around and behind the camera, with instances and points.
Model clutter(Random& random);

}  // namespace farside::test
