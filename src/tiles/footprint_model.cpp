#include "tiles/footprint_model.h"

#include <algorithm>
#include <cmath>

#include "core/hash.h"
#include "tiles/footprint_shell.h"

namespace farside {
namespace {

/// There is one material for each of kFacades, and then this one, for roofs and walls with no windows.
constexpr std::uint32_t kPlain = kFacades.size();
constexpr std::uint32_t kTexturePx = 64;
/// A facade's texture holds this many bays and storeys, so that its windows are not all alike.
constexpr std::uint32_t kWindowsAcross = 2;
/// See Material::isFacade.
constexpr float kGlassAlpha = 0.5F;
constexpr double kPlainRepeatM = 24;

/// Textures are nearly grey, and take their colour from the vertices. `shade` returns sRGB and alpha.
template <class Shade>
Image paint(Shade shade) {
  Image image{kTexturePx, kTexturePx};
  for (std::uint32_t y = 0; y < kTexturePx; ++y) {
    for (std::uint32_t x = 0; x < kTexturePx; ++x) {
      const float grain = 245 + 10 * static_cast<float>(unitFromHash(hashCombine(x, y)));
      const glm::vec4 colour = shade(glm::uvec2(x, y)) * glm::vec4(glm::vec3(grain), 255);
      for (int i = 0; i < 4; ++i) image.rgba.push_back(static_cast<std::uint8_t>(colour[i]));
    }
  }
  return image;
}

Image paintFacade(const Facade& facade) {
  constexpr std::uint32_t kBayPx = kTexturePx / kWindowsAcross;
  const glm::vec2 halfWindowPx = glm::round(facade.windowFraction * (kBayPx / 2.0F));
  return paint([&](glm::uvec2 texel) {
    const glm::vec2 fromMiddlePx = glm::vec2(texel % kBayPx) + 0.5F - kBayPx / 2.0F;
    const glm::vec2 outsidePx = glm::abs(fromMiddlePx) - halfWindowPx;
    const bool glass = std::max(outsidePx.x, outsidePx.y) < 0;
    const auto variety = static_cast<float>(unitFromHash(hashCombine(texel.x / kBayPx, texel.y / kBayPx)));
    const auto solid = [](float grey) { return glm::vec4(glm::vec3(grey), 1); };
    if (facade.curtainWall) return glass ? glm::vec4(glm::vec3(0.9F + 0.1F * variety), kGlassAlpha) : solid(0.7F);
    if (!glass) return solid(outsidePx.x < 1 && outsidePx.y < 2 && fromMiddlePx.y > 0 ? 0.82F : 1);  // A sill.
    if (fromMiddlePx.x == 0.5F) return solid(0.6F);
    const float shade = outsidePx.y > -2 && fromMiddlePx.y < 0 ? 0.6F : 0.8F + 0.5F * variety;
    return glm::vec4(glm::vec3(0.34F, 0.4F, 0.47F) * shade, kGlassAlpha);
  });
}

const Image& textureOf(std::uint32_t material) {
  static const std::vector<Image> textures = [] {
    std::vector<Image> all(kPlain + 1, paint([](glm::uvec2) { return glm::vec4(1); }));
    std::ranges::transform(kFacades, all.begin(), paintFacade);
    return all;
  }();
  return textures[material];
}

glm::vec4 linearFromSrgb(glm::vec3 colour) {
  for (int i = 0; i < 3; ++i) {
    colour[i] = colour[i] <= 0.04045F ? colour[i] / 12.92F : std::pow((colour[i] + 0.055F) / 1.055F, 2.4F);
  }
  return {colour, 1};
}

class ModelBuilder {
 public:
  void add(const Building& building, double foundationM, const Polygon& outlineM, const glm::dmat4& tileFromLocal,
           std::uint32_t id) {
    tileFromLocal_ = tileFromLocal;
    featureId_ = id;
    const Shell shell = shellOf(building, outlineM);
    colour_ = linearFromSrgb(building.style.wall);
    const double footM = building.baseM > 0 ? building.baseM : -foundationM;
    if (shell.eavesM > footM) {
      for (const Ring& ring : outlineM) addWalls(ring, building, footM, shell.eavesM);
    }
    addPlain(shell.plainWalls);
    colour_ = linearFromSrgb(building.style.roof);
    addPlain(shell.roof);
  }

  Model finish(const glm::dmat4& bodyFromTile) && {
    Model model;
    Mesh mesh{.instances = {{bodyFromTile}}};
    for (std::uint32_t kind = 0; kind <= kPlain; ++kind) {
      if (primitives_[kind].indices.empty()) continue;
      const auto index = static_cast<std::uint32_t>(model.materials.size());
      const bool glassy = kind != kPlain && kFacades[kind].curtainWall;
      model.images.push_back(textureOf(kind));
      model.materials.push_back(
          {.roughness = glassy ? 0.35F : 0.9F, .isFacade = kind != kPlain, .baseColorMap = TextureUse{.image = index}});
      mesh.primitives.emplace_back(std::move(primitives_[kind])).material = index;
    }
    if (!mesh.primitives.empty()) model.meshes.push_back(std::move(mesh));
    return model;
  }

 private:
  std::uint32_t addVertex(Primitive& primitive, const glm::dvec3& localM, const glm::dvec2& uv) {
    primitive.positionsM.emplace_back(transformPoint(tileFromLocal_, localM));
    primitive.uvSets[0].emplace_back(uv);
    primitive.colors.push_back(colour_);
    primitive.featureIds.push_back(featureId_);
    return static_cast<std::uint32_t>(primitive.positionsM.size() - 1);
  }

  /// Faces are flat, so triangles share any vertex that was added lately at the same place.
  void addPlain(const std::vector<Shell::Triangle>& triangles) {
    constexpr std::ptrdiff_t kLookBack = 32;
    Primitive& primitive = primitives_[kPlain];
    const auto first = static_cast<std::uint32_t>(primitive.positionsM.size());
    std::vector<glm::dvec3> addedM;
    for (const Shell::Triangle& triangle : triangles) {
      for (const glm::dvec3& pointM : triangle) {
        const auto found = std::find(addedM.end() - std::min(kLookBack, std::ssize(addedM)), addedM.end(), pointM);
        primitive.indices.push_back(first + static_cast<std::uint32_t>(found - addedM.begin()));
        if (found != addedM.end()) continue;
        addedM.push_back(pointM);
        addVertex(primitive, pointM, (glm::dvec2(pointM) + glm::dvec2(0.6, 0.8) * pointM.z) / kPlainRepeatM);
      }
    }
  }

  /// Each wall holds whole bays and storeys, so that no corner cuts a window. They go on below the floor.
  void addWalls(const Ring& ring, const Building& building, double footM, double eavesM) {
    const double heightM = eavesM - building.baseM;
    double storeys = std::round(heightM / kStoreyM);
    if (storeys > 0) storeys *= (eavesM - footM) / heightM;
    const double bayM = kFacades[building.style.facade].bayM;
    Primitive& primitive = primitives_[building.style.facade];
    forEachEdge(ring, [&](const glm::dvec2& from, const glm::dvec2& to) {
      // With no bay or no storey, the wall shows only the texture's edge, which has no window.
      const glm::dvec2 repeats =
          glm::dvec2(std::round(glm::distance(from, to) / bayM), storeys) / double{kWindowsAcross};
      const std::uint32_t first = addVertex(primitive, {from, footM}, {0, repeats.y});
      addVertex(primitive, {to, footM}, repeats);
      addVertex(primitive, {to, eavesM}, {repeats.x, 0});
      addVertex(primitive, {from, eavesM}, {0, 0});
      for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) primitive.indices.push_back(first + corner);
    });
  }

  std::array<Primitive, kPlain + 1> primitives_;
  glm::dmat4 tileFromLocal_{1};
  glm::vec4 colour_{1};
  std::uint32_t featureId_ = 0;
};

}  // namespace

Model modelOf(std::span<const Building* const> buildings, std::span<const Stand> stands, const Ellipsoid& body,
              const glm::dmat4& bodyFromTile) {
  const glm::dmat4 tileFromBody = inverseRigid(bodyFromTile);
  ModelBuilder builder;
  for (std::uint32_t id = 0; id < buildings.size(); ++id) {
    const Building& building = *buildings[id];
    const glm::dmat4 bodyFromLocal =
        body.bodyFromEnu(geodeticFromLonLat(boundsOf(building.outlineDeg[0]).centre(), stands[id].floorM));
    const Polygon outlineM = tidied(outlineInFrame(building.outlineDeg, body, inverseRigid(bodyFromLocal)));
    if (!outlineM.empty()) builder.add(building, stands[id].foundationM, outlineM, tileFromBody * bodyFromLocal, id);
  }
  return std::move(builder).finish(bodyFromTile);
}

}  // namespace farside
