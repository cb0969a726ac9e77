#include "formats/packed_model.h"

#include <algorithm>
#include <cmath>
#include <glm/packing.hpp>
#include <limits>
#include <map>
#include <span>

#include "formats/mipmaps.h"
#include "formats/packed_layout.wgsl.h"
#include "formats/packed_materials.h"

namespace farside {
namespace {

using wgsl::CLUSTER_SIZE;

// Instances this close together can be placed from one anchor by floats, to half a millimetre.
constexpr double kPartSideM = 8192;

struct Bounds {
  glm::vec3 low{std::numeric_limits<float>::max()};
  glm::vec3 high{std::numeric_limits<float>::lowest()};

  void add(const glm::vec3& point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  glm::vec3 centre() const { return low * 0.5F + high * 0.5F; }
  glm::vec3 halfExtent() const { return high * 0.5F - low * 0.5F; }
};

/// A triangle or a point.
struct Element {
  glm::vec3 centre;
  std::uint32_t number;
};

std::uint32_t addressOfNext(const PackedModel& packed) { return static_cast<std::uint32_t>(packed.cells.size()); }

// Splits at multiples of the cluster size, so that all but the last cluster are full.
void sortIntoClusters(std::span<Element> elements) {
  if (elements.size() <= CLUSTER_SIZE) return;
  Bounds bounds;
  for (const Element& element : elements) bounds.add(element.centre);
  const glm::vec3 extent = bounds.halfExtent();
  const int axis = extent.x >= std::max(extent.y, extent.z) ? 0 : extent.y >= extent.z ? 1 : 2;
  const std::size_t split = divideUp<std::size_t>(elements.size(), CLUSTER_SIZE) / 2 * CLUSTER_SIZE;
  std::nth_element(elements.begin(), elements.begin() + static_cast<std::ptrdiff_t>(split), elements.end(),
                   [axis](const Element& a, const Element& b) { return a.centre[axis] < b.centre[axis]; });
  sortIntoClusters(elements.first(split));
  sortIntoClusters(elements.subspan(split));
}

std::uint32_t packNormal(const glm::vec3& normal) {
  const float sum = std::abs(normal.x) + std::abs(normal.y) + std::abs(normal.z);
  if (!std::isnormal(sum)) return wgsl::NO_NORMAL;
  const glm::vec2 flat = glm::vec2(normal) / sum;
  if (normal.z >= 0) return glm::packSnorm2x16(flat);
  return glm::packSnorm2x16({std::copysign(1 - std::abs(flat.y), flat.x), std::copysign(1 - std::abs(flat.x), flat.y)});
}

std::uint32_t packColor(const glm::vec4& color) {
  return encodeSrgb(color.r) | encodeSrgb(color.g) << 8 | encodeSrgb(color.b) << 16 |
         glm::packUnorm4x8({0, 0, 0, color.a});
}

template <class T>
T valueOr(const std::vector<T>& attribute, std::uint32_t vertex, const T& absent) {
  return attribute.empty() ? absent : attribute[vertex];
}

std::uint32_t flagsOf(const Primitive& primitive) {
  const bool secondUv = !primitive.uvSets[1].empty();
  const bool attributes =
      secondUv || !primitive.uvSets[0].empty() || !primitive.colors.empty() || !primitive.featureIds.empty();
  return (primitive.topology == Topology::Points ? wgsl::IS_POINTS : 0) | (attributes ? wgsl::HAS_ATTRIBUTES : 0) |
         (secondUv ? wgsl::HAS_SECOND_UV : 0) | (primitive.colors.empty() ? 0 : wgsl::HAS_COLORS);
}

Bounds packVertices(const Primitive& primitive, std::span<const std::uint32_t> vertices, const glm::vec3& anchorM,
                    PackedModel& packed) {
  Bounds bounds;
  for (const std::uint32_t vertex : vertices) {
    const glm::vec3 positionM = primitive.positionsM[vertex] - anchorM;
    bounds.add(positionM);
    packed.cells.emplace_back(glm::floatBitsToUint(positionM),
                              packNormal(valueOr(primitive.normals, vertex, glm::vec3(0))));
  }
  if ((flagsOf(primitive) & wgsl::HAS_ATTRIBUTES) == 0) return bounds;
  for (const std::uint32_t vertex : vertices) {
    packed.cells.emplace_back(glm::floatBitsToUint(valueOr(primitive.uvSets[0], vertex, glm::vec2(0))),
                              primitive.colors.empty() ? ~0U : packColor(primitive.colors[vertex]),
                              valueOr(primitive.featureIds, vertex, kNoFeature));
  }
  if (primitive.uvSets[1].empty()) return bounds;
  for (const std::uint32_t vertex : vertices) {
    packed.cells.emplace_back(glm::floatBitsToUint(primitive.uvSets[1][vertex]), 0, 0);
  }
  return bounds;
}

// Appends the primitive's vertices and indices to the model, and its clusters to `clusters`.
void packPrimitive(const Primitive& primitive, PackedMaterial material, const glm::vec3& anchorM, PackedModel& packed,
                   std::vector<glm::uvec4>& clusters) {
  const bool isPoints = primitive.topology == Topology::Points;
  std::vector<Element> elements(isPoints ? primitive.positionsM.size() : primitive.indices.size() / 3);
  for (std::uint32_t i = 0; i < elements.size(); ++i) {
    const auto corner = [&](std::size_t k) { return primitive.positionsM[primitive.indices[3 * i + k]] * 0.25F; };
    elements[i] = {isPoints ? primitive.positionsM[i] : corner(0) + corner(1) + corner(2), i};
  }
  sortIntoClusters(elements);

  constexpr std::uint16_t kUnseen = 0xffff;
  std::vector<std::uint16_t> inCluster(primitive.positionsM.size(), kUnseen);
  std::vector<std::uint32_t> vertices;
  const auto localIndex = [&](std::uint32_t vertex) -> std::uint32_t {
    if (inCluster[vertex] == kUnseen) {
      inCluster[vertex] = static_cast<std::uint16_t>(vertices.size());
      vertices.push_back(vertex);
    }
    return inCluster[vertex];
  };
  for (std::size_t first = 0; first < elements.size(); first += CLUSTER_SIZE) {
    const auto count = static_cast<std::uint32_t>(std::min<std::size_t>(CLUSTER_SIZE, elements.size() - first));
    const std::uint32_t indexAddress = addressOfNext(packed);
    if (!isPoints) packed.cells.resize(indexAddress + divideUp(count, 4U));
    for (std::uint32_t i = 0; i < count; ++i) {
      const std::size_t number = elements[first + i].number;
      if (isPoints) vertices.push_back(static_cast<std::uint32_t>(number));
      for (std::size_t k = 0; k < 3 && !isPoints; ++k) {
        packed.cells[indexAddress + i / 4][static_cast<int>(i % 4)] |= localIndex(primitive.indices[3 * number + k])
                                                                       << 10 * k;
      }
    }
    clusters.emplace_back(
        addressOfNext(packed), indexAddress, material.address,
        count | vertices.size() << wgsl::VERTEX_COUNT_SHIFT | flagsOf(primitive) | material.clusterFlags);
    const Bounds bounds = packVertices(primitive, vertices, anchorM, packed);
    clusters.emplace_back(glm::floatBitsToUint(bounds.centre()), 0);
    clusters.emplace_back(glm::floatBitsToUint(bounds.halfExtent()), 0);
    for (const std::uint32_t vertex : vertices) inCluster[vertex] = kUnseen;
    vertices.clear();
  }
}

// Some files hold coordinates from the Earth's centre. Moved near zero, they lose no more when they are transformed.
glm::vec3 anchorOf(const Mesh& mesh) {
  Bounds bounds;
  for (const Primitive& primitive : mesh.primitives) {
    for (const glm::vec3& positionM : primitive.positionsM) bounds.add(positionM);
  }
  return glm::length(bounds.centre()) > 2 * glm::length(bounds.halfExtent()) ? bounds.centre() : glm::vec3(0);
}

void placeInstances(const Mesh& mesh, const glm::vec3& anchorM, PackedPart part, PackedModel& packed) {
  std::map<std::array<double, 3>, std::vector<MeshInstance>> neighbourhoods;
  for (MeshInstance instance : mesh.instances) {
    instance.modelFromMesh *= translation(anchorM);
    const glm::dvec3 cell = glm::round(glm::dvec3(instance.modelFromMesh[3]) / kPartSideM);
    neighbourhoods[{cell.x, cell.y, cell.z}].push_back(instance);
  }
  for (const auto& [cell, instances] : neighbourhoods) {
    const bool alone = instances.size() == 1 && instances[0].featureId == kNoFeature;
    const glm::dvec3 originM(instances[0].modelFromMesh[3]);
    part.modelFromPart = alone ? instances[0].modelFromMesh : translation(originM);
    part.instanceAddress = alone ? 0 : addressOfNext(packed);
    part.instanceCount = static_cast<std::uint32_t>(instances.size());
    packed.parts.push_back(part);
    if (alone) continue;
    for (const MeshInstance& instance : instances) {
      const glm::mat4 rows(glm::transpose(translation(-originM) * instance.modelFromMesh));
      for (int row = 0; row < 3; ++row) packed.cells.push_back(glm::floatBitsToUint(rows[row]));
      packed.cells.emplace_back(instance.featureId, 0, 0, 0);
    }
  }
}

}  // namespace

PackedModel packModel(const Model& model) {
  PackedModel packed;
  const std::vector<PackedMaterial> materials = packMaterials(model, packed);
  std::vector<glm::uvec4> clusters;
  for (const Mesh& mesh : model.meshes) {
    if (mesh.instances.empty()) continue;
    const glm::vec3 anchorM = anchorOf(mesh);
    clusters.clear();
    for (const Primitive& primitive : mesh.primitives) {
      packPrimitive(primitive, materials[primitive.material], anchorM, packed, clusters);
      packed.triangles += primitive.indices.size() / 3 * mesh.instances.size();
      if (primitive.topology == Topology::Points) packed.points += primitive.positionsM.size() * mesh.instances.size();
    }
    if (clusters.empty()) continue;
    const PackedPart part{.clusterAddress = addressOfNext(packed),
                          .clusterCount = static_cast<std::uint32_t>(clusters.size() / wgsl::CLUSTER_CELLS)};
    packed.cells.insert(packed.cells.end(), clusters.begin(), clusters.end());
    placeInstances(mesh, anchorM, part, packed);
  }
  // Whole rows of the heap that stores them, so that sizeBytes is what the model really takes.
  packed.cells.resize(divideUp<std::size_t>(packed.cells.size(), wgsl::ROW_CELLS) * wgsl::ROW_CELLS);
  return packed;
}

}  // namespace farside
