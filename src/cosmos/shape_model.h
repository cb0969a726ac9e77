#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "core/bytes.h"
#include "cosmos/figure.h"

// Measured shapes: from a published mesh to a radius grid, and the grid's file. All of these throw Error.
namespace farside {

/// Counter-clockwise from outside.
using ShapeTriangle = std::array<glm::dvec3, 3>;

/// The `v` and `f` lines of a Wavefront OBJ file, in the file's own units.
std::vector<ShapeTriangle> parseShapeModel(std::string_view obj);

/// The mesh is closed, and surrounds its origin. A grid fills in every overhang, so this refuses a mesh whose volume
/// it would change by over 6%. `columns` is even.
Figure figureFromMesh(std::span<const ShapeTriangle> meshM, std::uint32_t columns, std::uint32_t rows);

Bytes encodeFigure(const Figure& figure);
Figure decodeFigure(ByteView bytes);

}  // namespace farside
