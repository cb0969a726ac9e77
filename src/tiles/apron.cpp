#include "tiles/apron.h"

#include <algorithm>
#include <array>

#include "tiles/placement.h"

namespace farside {
namespace {

constexpr double kWeldM = 0.01;
/// A vertex is on a side if it is within this distance of it, or this share of the box's width.
constexpr double kOnSideM = 0.03;
constexpr double kOnSideShare = 0.002;
/// Of the box's horizontal half size. Steps between levels reach 1.5 m on a 35 m tile.
constexpr double kWidthShare = 0.09;

/// The four upright faces of a tile's box.
class Sides {
 public:
  Sides(const Bounds& bounds, const glm::dvec3& up) : centreM_(bounds.centreM) {
    const glm::dvec3 rise = up * bounds.axes;
    const int vertical = std::ranges::max({0, 1, 2}, {}, [&](int axis) { return std::abs(rise[axis]); });
    up_ = bounds.axes[vertical] * (rise[vertical] < 0 ? -1.0 : 1.0);
    for (int side = 0; side < 4; ++side) {
      const int axis = (vertical + 1 + side / 2) % 3;
      outwards_[side] = bounds.axes[axis] * (side % 2 == 0 ? 1.0 : -1.0);
      offsetsM_[side] = bounds.halfSizeM[axis];
    }
    const double halfSizeM = (offsetsM_[0] + offsetsM_[2]) / 2;
    toleranceM_ = std::max(kOnSideM, kOnSideShare * 2 * halfSizeM);
    widthM_ = kWidthShare * halfSizeM;
  }

  /// One bit for each side that the point lies on.
  std::uint8_t touchedBy(const glm::dvec3& pointM) const {
    std::uint8_t touched = 0;
    for (int side = 0; side < 4; ++side) {
      if (std::abs(glm::dot(pointM - centreM_, outwards_[side]) - offsetsM_[side]) <= toleranceM_) touched |= 1 << side;
    }
    return touched;
  }

  /// Straight out from those sides, so that two flanges meet at a corner.
  glm::dvec3 outwardsM(std::uint8_t touched) const {
    glm::dvec3 sum(0);
    for (int side = 0; side < 4; ++side) sum += outwards_[side] * static_cast<double>((touched >> side) & 1);
    return sum * widthM_;
  }
  glm::dvec3 downM() const { return -up_ * widthM_; }

 private:
  glm::dvec3 centreM_;
  glm::dvec3 up_;
  std::array<glm::dvec3, 4> outwards_;
  std::array<double, 4> offsetsM_;
  double toleranceM_;
  double widthM_;
};

using Cell = std::array<double, 3>;

struct Edge {
  /// The same for edges that coincide, whichever way they run.
  std::pair<Cell, Cell> key;
  Primitive* primitive;
  glm::dmat4 sourceFromMesh;
  /// From, to, and the triangle's third corner.
  std::array<std::uint32_t, 3> corners;
  std::uint8_t sides;

  glm::dvec3 cornerM(int corner) const {
    return transformPoint(sourceFromMesh, primitive->positionsM[corners[corner]]);
  }
};

Cell cellOf(const glm::dvec3& pointM) {
  const glm::dvec3 cell = glm::round(pointM / kWeldM);
  return {cell.x, cell.y, cell.z};
}

void findEdgesOnSides(Primitive& primitive, const glm::dmat4& sourceFromMesh, const Sides& sides,
                      std::vector<Edge>& edges) {
  std::vector<std::uint8_t> touched(primitive.positionsM.size());
  std::ranges::transform(primitive.positionsM, touched.begin(), [&](const glm::vec3& positionM) {
    return sides.touchedBy(transformPoint(sourceFromMesh, positionM));
  });
  const std::vector<std::uint32_t>& indices = primitive.indices;
  for (std::size_t first = 0; first < indices.size(); first += 3) {
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const std::array corners{indices[first + corner], indices[first + (corner + 1) % 3],
                               indices[first + (corner + 2) % 3]};
      const auto shared = static_cast<std::uint8_t>(touched[corners[0]] & touched[corners[1]]);
      if (shared == 0) continue;
      Edge edge{{}, &primitive, sourceFromMesh, corners, shared};
      edge.key = std::minmax({cellOf(edge.cornerM(0)), cellOf(edge.cornerM(1))});
      if (edge.key.first != edge.key.second) edges.push_back(edge);
    }
  }
}

/// Adds a copy of one end of an edge, moved by `stepM` in the source's frame, and returns its index.
std::uint32_t addTwin(const Edge& edge, int end, const glm::dvec3& stepM) {
  Primitive& primitive = *edge.primitive;
  const std::uint32_t vertex = edge.corners[end];
  const auto copy = [&](auto& values) {
    if (!values.empty()) values.push_back(values[vertex]);
  };
  copy(primitive.positionsM);
  copy(primitive.normals);
  copy(primitive.colors);
  copy(primitive.featureIds);
  primitive.positionsM.back() += glm::vec3(glm::inverse(glm::dmat3(edge.sourceFromMesh)) * stepM);
  // The texture is mirrored from inside the triangle. Past the edge lies the atlas's padding, or another patch.
  const auto inwards =
      static_cast<float>(std::min(1.0, glm::length(stepM) / glm::distance(edge.cornerM(end), edge.cornerM(2))));
  for (std::vector<glm::vec2>& uvs : primitive.uvSets) {
    if (!uvs.empty()) uvs.push_back(glm::mix(uvs[vertex], uvs[edge.corners[2]], inwards));
  }
  return static_cast<std::uint32_t>(primitive.positionsM.size() - 1);
}

void addFlange(const Edge& edge, const Sides& sides, const Bounds& sourceBounds) {
  const glm::dvec3 beyondM = (edge.cornerM(0) + edge.cornerM(1)) / 2.0 + sides.outwardsM(edge.sides);
  if (sourceBounds.distanceM(beyondM) > glm::length(sides.downM()) / 2) return;
  std::array<std::uint32_t, 2> twins{};
  for (int end = 0; end < 2; ++end) {
    twins[end] = addTwin(edge, end, sides.outwardsM(sides.touchedBy(edge.cornerM(end))) + sides.downM());
  }
  std::vector<std::uint32_t>& indices = edge.primitive->indices;
  indices.insert(indices.end(), {edge.corners[1], edge.corners[0], twins[0], edge.corners[1], twins[0], twins[1]});
}

}  // namespace

void addApron(Model& model, const Link& link) {
  const Ellipsoid& ellipsoid = link.document->ellipsoid;
  const bool isBox = link.bounds.paddingM == 0;
  if (link.additive || !link.sourceBounds || !isBox || !isNearSurface(link.bounds.centreM, ellipsoid)) return;
  const Sides sides(link.bounds, upAt(ellipsoid.toGeodetic(link.bounds.centreM)));

  std::vector<Edge> edges;
  for (Mesh& mesh : model.meshes) {
    if (mesh.instances.size() != 1) continue;
    const glm::dmat4 sourceFromMesh = link.sourceFromTile * mesh.instances[0].modelFromMesh;
    if (!std::isnormal(glm::determinant(glm::dmat3(sourceFromMesh)))) continue;
    for (Primitive& primitive : mesh.primitives) {
      const Material& material = model.materials[primitive.material];
      if (material.unlit && material.baseColorMap) findEdgesOnSides(primitive, sourceFromMesh, sides, edges);
    }
  }
  std::ranges::sort(edges, {}, &Edge::key);
  for (std::size_t index = 0; index < edges.size(); ++index) {
    const bool shared = (index > 0 && edges[index - 1].key == edges[index].key) ||
                        (index + 1 < edges.size() && edges[index + 1].key == edges[index].key);
    if (!shared) addFlange(edges[index], sides, *link.sourceBounds);
  }
}

}  // namespace farside
