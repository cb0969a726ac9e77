#include "formats/primitive_repair.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace farside {
namespace {

template <class Vector>
std::span<float> floatsOf(std::span<Vector> vectors) {
  return {reinterpret_cast<float*>(vectors.data()), vectors.size() * Vector::length()};
}

/// Every vertex passes through here, so it has no branch: only an exponent of all ones carries into the sign bit.
bool allFinite(std::span<const float> values) {
  std::uint32_t carries = 0;
  for (const float value : values) carries |= (std::bit_cast<std::uint32_t>(value) & 0x7f800000) + 0x00800000;
  return carries >> 31 == 0;
}

template <class Vector>
void zeroNonFinite(std::vector<Vector>& vectors) {
  const std::span<float> values = floatsOf(std::span(vectors));
  if (!allFinite(values)) std::ranges::replace_if(values, [](float value) { return !std::isfinite(value); }, 0.0F);
}

template <class T>
void select(std::vector<T>& attribute, std::span<const std::uint32_t> vertices) {
  if (attribute.empty()) return;
  std::vector<T> selected(vertices.size());
  std::ranges::transform(vertices, selected.begin(), [&](std::uint32_t vertex) { return attribute[vertex]; });
  attribute = std::move(selected);
}

}  // namespace

void selectVertices(Primitive& primitive, std::span<const std::uint32_t> vertices) {
  select(primitive.positionsM, vertices);
  select(primitive.normals, vertices);
  for (std::vector<glm::vec2>& uvs : primitive.uvSets) select(uvs, vertices);
  select(primitive.colors, vertices);
  select(primitive.featureIds, vertices);
}

bool removeNonFinite(Primitive& primitive) {
  zeroNonFinite(primitive.normals);
  for (std::vector<glm::vec2>& uvs : primitive.uvSets) zeroNonFinite(uvs);
  zeroNonFinite(primitive.colors);
  const std::span<glm::vec3> positionsM(primitive.positionsM);
  if (allFinite(floatsOf(positionsM))) return false;

  constexpr std::uint32_t kRemoved = 0xffffffff;
  std::vector<std::uint32_t> kept;
  std::vector<std::uint32_t> newIndices(positionsM.size(), kRemoved);
  for (std::uint32_t vertex = 0; vertex < positionsM.size(); ++vertex) {
    if (!allFinite(floatsOf(positionsM.subspan(vertex, 1)))) continue;
    newIndices[vertex] = static_cast<std::uint32_t>(kept.size());
    kept.push_back(vertex);
  }
  selectVertices(primitive, kept);

  const std::vector<std::uint32_t> old = std::exchange(primitive.indices, {});
  for (std::size_t i = 0; i < old.size(); i += 3) {
    const std::array corners{newIndices[old[i]], newIndices[old[i + 1]], newIndices[old[i + 2]]};
    if (std::ranges::count(corners, kRemoved) == 0) std::ranges::copy(corners, std::back_inserter(primitive.indices));
  }
  return true;
}

}  // namespace farside
