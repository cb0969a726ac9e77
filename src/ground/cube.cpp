#include "ground/cube.h"

#include <algorithm>
#include <cmath>

#include "core/units.h"

namespace farside {
namespace {

glm::ivec3 unitAlong(std::uint32_t axis, int sign = 1) {
  glm::ivec3 unit{0};
  unit[static_cast<int>(axis % 3)] = sign;
  return unit;
}

int signOf(std::uint32_t face) { return face < 3 ? 1 : -1; }
glm::ivec3 outwardOf(std::uint32_t face) { return unitAlong(face, signOf(face)); }

}  // namespace

glm::ivec3 PatchKey::alongX() const { return unitAlong(face + 1, signOf(face)); }
glm::ivec3 PatchKey::alongY() const { return unitAlong(face + 2); }

glm::ivec3 PatchKey::vertex(int column, int row) const {
  const glm::ivec2 onFace = (glm::ivec2(x, y) * kPatchCells + glm::ivec2(column, row)) * cellSide() - kCubeHalf;
  return outwardOf(face) * kCubeHalf + alongX() * onFace.x + alongY() * onFace.y;
}

glm::dvec2 PatchKey::cellsTo(const glm::dvec3& direction) const {
  const glm::dvec2 onFace(glm::dot(direction, glm::dvec3(alongX())), glm::dot(direction, glm::dvec3(alongY())));
  return (onFace / glm::dot(direction, glm::dvec3(outwardOf(face))) + 1.0) *
             (static_cast<double>(kCubeHalf) / cellSide()) -
         glm::dvec2(x, y) * double{kPatchCells};
}

PatchKey PatchKey::under(const glm::dvec3& direction, std::uint32_t level) {
  const glm::dvec3 size = glm::abs(direction);
  const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
  PatchKey key{static_cast<std::uint32_t>(axis + (direction[axis] < 0 ? 3 : 0)), level};
  const glm::uvec2 at(glm::clamp(key.cellsTo(direction) / double{kPatchCells}, 0.0, (1U << level) - 1.0));
  return {key.face, level, at.x, at.y};
}

std::optional<PatchKey> PatchKey::neighbour(int alongX, int alongY) const {
  const PatchKey beside{face, level, x + alongX, y + alongY};
  const bool leavesX = beside.x >> level != 0;
  const bool leavesY = beside.y >> level != 0;
  if (!leavesX && !leavesY) return beside;
  if (leavesX && leavesY) return std::nullopt;
  // Its centre is folded down over the cube's edge.
  const glm::dvec3 outward(outwardOf(face));
  const glm::dvec3 over(leavesX ? this->alongX() * alongX : this->alongY() * alongY);
  const glm::dvec3 step(this->alongX() * alongX + this->alongY() * alongY);
  const double half = 0.5 * kPatchCells * cellSide();
  return under(glm::dvec3(vertex(kPatchCells / 2, kPatchCells / 2)) + (2.0 * step - over - outward) * half, level);
}

GeoBox PatchKey::box() const {
  const double centreDeg = placeDegOf(vertex(kPatchCells / 2, kPatchCells / 2)).x;
  glm::dvec2 low{INFINITY};
  glm::dvec2 high{-INFINITY};
  // Only a whole face has an extreme away from its corners, and that is in the middle of an edge.
  for (int i = 0; i < 9; ++i) {
    constexpr int kStep = kPatchCells / 2 + 1;
    glm::dvec2 placeDeg = placeDegOf(vertex(i % 3 * kStep - 1, i / 3 * kStep - 1));
    placeDeg.x = centreDeg + std::remainder(placeDeg.x - centreDeg, 360);
    low = glm::min(low, placeDeg);
    high = glm::max(high, placeDeg);
  }
  // An edge that crosses the face's middle with its border bulges past its ends by far less than this.
  const double slackDeg = 1e-3 * (high.y - low.y);
  GeoBox box{low.x, std::max(low.y - slackDeg, -90.0), high.x, std::min(high.y + slackDeg, 90.0)};
  const glm::dvec2 pole = cellsTo(outwardOf(face));
  if (face % 3 == 2 && std::min(pole.x, pole.y) >= 0 && std::max(pole.x, pole.y) <= kPatchCells) {
    return {-180, face == 2 ? box.southDeg : -90, 180, face == 2 ? 90 : box.northDeg};
  }
  const double turnDeg = box.westDeg < -180 ? 360 : 0;
  return {box.westDeg + turnDeg, box.southDeg, box.eastDeg + turnDeg, box.northDeg};
}

glm::dvec2 placeDegOf(const glm::dvec3& direction) {
  const double fromAxis = std::sqrt(direction.x * direction.x + direction.y * direction.y);
  return {degreesFromRadians(std::atan2(direction.y, direction.x)),
          degreesFromRadians(std::atan2(direction.z, fromAxis))};
}

glm::dvec3 groundPointM(const Datum& datum, const glm::dvec3& direction, double heightM) {
  const glm::dvec3 up = glm::normalize(direction);
  if (datum.isPlanetocentric) return up * (datum.ellipsoid.radiusM(up) + heightM);
  return datum.ellipsoid.pointFacing(up) + up * heightM;
}

}  // namespace farside
