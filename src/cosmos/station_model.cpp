#include <algorithm>
#include <cmath>
#include <functional>

#include "core/units.h"
#include "cosmos/satellite_layer.h"
#include "formats/content.h"

namespace farside {
namespace {

/// From wing tip to wing tip along the truss.
constexpr double kSpanM = 108.5;

enum Finish : std::uint32_t { Hull, Truss, SolarCells, Radiator, FinishCount };

/// Flat-sided boxes and smooth cylinders, in one primitive for each finish.
class Workshop {
 public:
  Workshop() {
    for (std::uint32_t finish = 0; finish < FinishCount; ++finish) parts_.push_back({.material = finish});
  }

  void box(Finish finish, glm::vec3 centreM, glm::vec3 sizeM) {
    const glm::mat3 axes(1);
    for (int axis = 0; axis < 3; ++axis) {
      for (const float side : {-1.0F, 1.0F}) {
        const glm::vec3 normal = side * axes[axis];
        const glm::vec3 middleM = centreM + normal * sizeM / 2.0F;
        const glm::vec3 uM = side * axes[(axis + 1) % 3] * sizeM / 2.0F;
        const glm::vec3 vM = axes[(axis + 2) % 3] * sizeM / 2.0F;
        face(finish, {{middleM - uM - vM, normal},
                      {middleM + uM - vM, normal},
                      {middleM + uM + vM, normal},
                      {middleM - uM + vM, normal}});
      }
    }
  }

  /// Along one of the axes, with a cone at each end.
  void cylinder(glm::vec3 fromM, glm::vec3 toM, float diameterM) {
    constexpr int kSides = 16;
    const glm::vec3 along = glm::normalize(toM - fromM);
    const glm::vec3 u(along.z, along.x, along.y);
    const auto outward = [&](int side) {
      const auto angle = static_cast<float>(2 * kPi * (side % kSides) / kSides);
      return std::cos(angle) * u + std::sin(angle) * glm::cross(along, u);
    };
    const float radiusM = diameterM / 2;
    const glm::vec3 startM = fromM + 0.4F * radiusM * along;
    const glm::vec3 endM = toM - 0.4F * radiusM * along;
    for (int side = 0; side < kSides; ++side) {
      const glm::vec3 a = outward(side);
      const glm::vec3 b = outward(side + 1);
      face(Hull,
           {{startM + radiusM * a, a}, {startM + radiusM * b, b}, {endM + radiusM * b, b}, {endM + radiusM * a, a}});
      face(Hull, {{fromM, -along}, {startM + radiusM * b, 0.4F * b - along}, {startM + radiusM * a, 0.4F * a - along}});
      face(Hull, {{toM, along}, {endM + radiusM * a, 0.4F * a + along}, {endM + radiusM * b, 0.4F * b + along}});
    }
  }

  Model finish() {
    Model model{.meshes = {{std::move(parts_), {MeshInstance()}}}};
    model.materials.resize(FinishCount);
    model.materials[Hull] = {.baseColor = {0.66, 0.65, 0.62, 1}, .metallic = 0.2F, .roughness = 0.55F};
    model.materials[Truss] = {.baseColor = {0.42, 0.42, 0.43, 1}, .metallic = 0.3F, .roughness = 0.6F};
    model.materials[SolarCells] = {.baseColor = {0.36, 0.17, 0.04, 1}, .metallic = 0.3F, .roughness = 0.45F};
    model.materials[Radiator] = {.baseColor = {0.85, 0.85, 0.85, 1}, .roughness = 0.8F};
    return model;
  }

 private:
  struct Corner {
    glm::vec3 positionM;
    glm::vec3 normal;
  };

  void face(Finish finish, std::initializer_list<Corner> corners) {
    Primitive& part = parts_[finish];
    const auto first = static_cast<std::uint32_t>(part.positionsM.size());
    for (const Corner& corner : corners) {
      part.positionsM.push_back(corner.positionM);
      part.normals.push_back(corner.normal);
    }
    for (std::uint32_t i = 2; i < corners.size(); ++i)
      part.indices.insert(part.indices.end(), {first, first + i - 1, first + i});
  }

  std::vector<Primitive> parts_;
};

/// The origin is the middle of the truss. `side` is 1 for starboard, and -1 for port.
void addTrussHalf(Workshop& shop, float side) {
  shop.box(Truss, {0, side * 13, 0}, {4.2, 26, 3.6});
  shop.box(Truss, {0, side * 38, 0}, {2.6, 24, 2.6});
  for (const float y : {side * 33.5F, side * 48.5F}) {
    shop.box(Radiator, {0, y - side * 4.5F, 8}, {3.1, 0.2, 13.4});
    for (const float way : {-1.0F, 1.0F}) {
      // A wing is two blankets, with the mast between them and a box across each end.
      shop.box(Truss, {way * 18.9F, y, 0}, {35.2, 0.5, 0.5});
      for (const float x : {2.8F, 36.2F}) shop.box(Hull, {way * x, y, 0}, {0.6, 11.5, 0.4});
      for (const float blanket : {-3.4F, 3.4F}) shop.box(SolarCells, {way * 19.5F, y + blanket, 0}, {32.8, 4.7, 0.1});
    }
  }
  for (const float y : {10.9F, 14.7F, 18.5F}) shop.box(Radiator, {-13.5, side * y, 0}, {22.8, 3.4, 0.2});
  // Zvezda's own wings.
  shop.box(SolarCells, {-27.5, side * 8.4F, 4.2}, {3.3, 12.9, 0.1});
}

void addModules(Workshop& shop) {
  shop.cylinder({-2.6, 0, 4.2}, {7, 0, 4.2}, 4.3F);            // Destiny
  shop.cylinder({6.4, 0, 4.2}, {14, 0, 4.2}, 4.4F);            // Harmony
  shop.cylinder({13.5, 0, 4.2}, {22, 0, 4.2}, 3.7F);           // A crew ship
  shop.cylinder({10.8, 1.5, 4.2}, {10.8, 9, 4.2}, 4.5F);       // Columbus
  shop.cylinder({10.8, -1.5, 4.2}, {10.8, -13.4, 4.2}, 4.4F);  // Kibo, its store and its porch
  shop.cylinder({10.8, -10, 2.6}, {10.8, -10, -2.2}, 4.3F);
  shop.box(Truss, {10.8, -16, 5}, {5, 5.6, 1.5});
  shop.cylinder({-8.2, 0, 4.2}, {-2, 0, 4.2}, 4.5F);      // Unity
  shop.cylinder({-5, 1.5, 4.2}, {-5, 7.7, 4.2}, 3.6F);    // Quest
  shop.cylinder({-5, -1.5, 4.2}, {-5, -9, 4.2}, 4.4F);    // Tranquility
  shop.cylinder({-21.5, 0, 4.2}, {-7.8, 0, 4.2}, 3.7F);   // Zarya
  shop.cylinder({-34.6, 0, 4.2}, {-21, 0, 4.2}, 3.9F);    // Zvezda
  shop.cylinder({-41.8, 0, 4.2}, {-34.2, 0, 4.2}, 2.7F);  // A cargo ship
  shop.cylinder({-23, 0, 5.5}, {-23, 0, 19}, 3.9F);       // Nauka
  shop.cylinder({-23, 0, 3}, {-23, 0, -1.8}, 2.5F);       // Poisk
  shop.cylinder({-10.5, 0, 5.5}, {-10.5, 0, 12}, 2.4F);   // Rassvet
}

void forEachVertex(const Model& model, const std::function<void(const glm::dvec3&)>& visit) {
  for (const Mesh& mesh : model.meshes) {
    for (const MeshInstance& instance : mesh.instances) {
      for (const Primitive& primitive : mesh.primitives) {
        for (const glm::vec3& position : primitive.positionsM) visit(transformPoint(instance.modelFromMesh, position));
      }
    }
  }
}

/// Files agree on neither axes nor units, so these are told from the station's shape. It is longest along its truss and
/// flattest from top to bottom, its wings are centred on the truss, and its modules hang below that and trail behind.
glm::dmat4 stationFromModel(const Model& model) {
  glm::dvec3 low(INFINITY);
  glm::dvec3 high(-INFINITY);
  forEachVertex(model, [&](const glm::dvec3& point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  });
  const glm::dvec3 size = high - low;
  std::array axes{0, 1, 2};
  std::ranges::stable_sort(axes, {}, [&](int axis) { return size[axis]; });
  const int upright = axes[0];
  const int lengthwise = axes[1];
  const int truss = axes[2];
  const double scale = kSpanM / size[truss];
  if (!std::isnormal(scale)) throw Error("", "the station's model has nothing to draw; give another glTF file");

  // Sums of points, with their count in w. Unlike the bounds, a mean is little moved by a stray part.
  glm::dvec4 wings(0);
  glm::dvec4 everything(0);
  const double middle = (low[truss] + high[truss]) / 2;
  forEachVertex(model, [&](const glm::dvec3& point) {
    everything += glm::dvec4(point, 1);
    if (std::abs(point[truss] - middle) > size[truss] / 4) wings += glm::dvec4(point, 1);
  });
  glm::dvec3 centre = wings / wings.w;
  centre[truss] = middle;
  const glm::dvec3 toModules = glm::dvec3(everything / everything.w) - centre;
  const glm::dvec3 forward = glm::dmat3(toModules[lengthwise] > 0 ? -1 : 1)[lengthwise];
  const glm::dvec3 down = glm::dmat3(toModules[upright] > 0 ? 1 : -1)[upright];
  const glm::dmat3 turn = scale * glm::transpose(glm::dmat3(forward, glm::cross(down, forward), down));
  return affine(turn, -(turn * centre));
}

void fitToStation(Model& model) {
  const glm::dmat4 fit = stationFromModel(model);
  for (Mesh& mesh : model.meshes) {
    for (MeshInstance& instance : mesh.instances) instance.modelFromMesh = fit * instance.modelFromMesh;
  }
}

}  // namespace

Model stationModel(ByteView gltf) {
  if (gltf.empty()) {
    Workshop shop;
    for (const float side : {-1.0F, 1.0F}) addTrussHalf(shop, side);
    addModules(shop);
    return shop.finish();
  }
  DecodedContent decoded = *decodeContent(gltf, {}, {});
  if (!decoded.missingUris.empty()) {
    throw Error("", "the station's model refers to " + decoded.missingUris[0] + "; export it as one .glb file");
  }
  fitToStation(decoded.model);
  return std::move(decoded.model);
}

}  // namespace farside
