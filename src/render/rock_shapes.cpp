#include "render/rock_shapes.h"

#include <glm/trigonometric.hpp>
#include <map>

#include "cosmos/fragment.h"
#include "ground/cube.h"
#include "render/ground_layout.wgsl.h"

namespace farside {
namespace {

/// A cube with each face cut into a grid, and drawn onto the stone.
Primitive meshOf(const Fragment& stone, int cells) {
  const auto pointOn = [&](const glm::dvec3& direction) {
    return glm::normalize(direction) * stone.radius(glm::normalize(direction));
  };
  Primitive mesh;
  std::map<std::array<int, 3>, std::uint32_t> numbers;
  const auto vertex = [&](PatchKey face, int x, int y) {
    const glm::ivec3 onCube = face.vertex(kPatchCells / 2, kPatchCells / 2) / kCubeHalf * cells +
                              face.alongX() * (2 * x - cells) + face.alongY() * (2 * y - cells);
    const auto [found, isNew] = numbers.try_emplace({onCube.x, onCube.y, onCube.z}, mesh.positionsM.size());
    if (!isNew) return found->second;
    const glm::dvec3 up = glm::normalize(glm::tan(glm::dvec3(onCube) * (kPi / 4 / cells)));
    const glm::dvec3 across = glm::normalize(glm::cross(up, glm::dvec3(0.3, 0.5, 0.8))) * (0.3 / cells);
    const glm::dvec3 along = glm::cross(up, across);
    mesh.positionsM.emplace_back(pointOn(up));
    mesh.normals.emplace_back(
        glm::cross(pointOn(up + across) - pointOn(up - across), pointOn(up + along) - pointOn(up - along)));
    return found->second;
  };
  for (int i = 0; i < 6 * cells * cells; ++i) {
    const PatchKey face{static_cast<std::uint32_t>(i / cells / cells)};
    const glm::ivec2 at(i % cells, i / cells % cells);
    const std::array corners{vertex(face, at.x, at.y), vertex(face, at.x + 1, at.y), vertex(face, at.x + 1, at.y + 1),
                             vertex(face, at.x, at.y + 1)};
    mesh.indices.insert(mesh.indices.end(), {corners[0], corners[1], corners[2], corners[0], corners[2], corners[3]});
  }
  return mesh;
}

}  // namespace

PackedModel rockShapes() {
  Mesh mesh{.instances = {{}}};
  Dice dice(1);
  for (std::uint32_t shape = 0; shape < wgsl::ROCK_SHAPES; ++shape) {
    const Fragment stone(dice, 0.55, 16 + shape);
    // Of 12, 48, 108 and 972 triangles.
    for (const int cells : {1, 2, 3, 9}) mesh.primitives.push_back(meshOf(stone, cells));
  }
  return packModel({.materials = {{}}, .meshes = {mesh}});
}

}  // namespace farside
