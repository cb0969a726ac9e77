#pragma once

#include <array>
#include <cstdint>
#include <glm/mat3x2.hpp>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "formats/image.h"
#include "space/vectors.h"

namespace farside {

enum class Wrap : std::uint8_t { Repeat, Clamp, Mirror };

struct TextureUse {
  std::uint32_t image = 0;
  Wrap wrapU = Wrap::Repeat;
  Wrap wrapV = Wrap::Repeat;
  bool nearest = false;    ///< Magnify without filtering.
  std::uint8_t uvSet = 0;  ///< 0 or 1.
  glm::mat3x2 textureFromUv{1};
};

enum class AlphaMode : std::uint8_t { Opaque, Mask, Blend };

/// glTF's metal-roughness material. Colour factors are linear.
struct Material {
  glm::vec4 baseColor{1};
  glm::vec3 emissive{0};  ///< With KHR_materials_emissive_strength multiplied in.
  float metallic = 0;
  float roughness = 1;
  float normalScale = 1;
  float occlusionStrength = 1;
  float alphaCutoff = 0.5F;
  AlphaMode alphaMode = AlphaMode::Opaque;
  bool twoSided = false;
  bool unlit = false;
  /// A wall of a building. Its base colour map holds two bays and two storeys, with an alpha of a half on glass.
  bool isFacade = false;
  std::optional<TextureUse> baseColorMap;
  std::optional<TextureUse> metalRoughnessMap;
  std::optional<TextureUse> normalMap;
  std::optional<TextureUse> emissiveMap;
  std::optional<TextureUse> occlusionMap;
};

enum class Topology : std::uint8_t { Triangles, Points };

inline constexpr std::uint32_t kNoFeature = 0xffffffff;

/// Every attribute is empty or as long as `positionsM`, every position is finite, and every index is in range.
struct Primitive {
  Topology topology = Topology::Triangles;
  std::uint32_t material = 0;
  std::vector<std::uint32_t> indices;  ///< Three a triangle, anticlockwise from the front. Empty for points.
  std::vector<glm::vec3> positionsM;
  std::vector<glm::vec3> normals;  ///< Of any length. Faces are flat where these are absent or zero.
  std::array<std::vector<glm::vec2>, 2> uvSets;
  std::vector<glm::vec4> colors;  ///< Linear.
  std::vector<std::uint32_t> featureIds;
};

struct MeshInstance {
  glm::dmat4 modelFromMesh{1};
  std::uint32_t featureId = kNoFeature;  ///< If set, it stands for all of the mesh's own.
};

struct Mesh {
  std::vector<Primitive> primitives;
  std::vector<MeshInstance> instances;
};

class FeatureTable;

/// One tile's content or one glTF file, as plain data. The model's frame is the tile's: nodes, the turn to z up and
/// any RTC centre are already in `modelFromMesh`.
struct Model {
  std::vector<Image> images;
  std::vector<Material> materials;
  std::vector<Mesh> meshes;
  std::string copyright;
  std::shared_ptr<const FeatureTable> features;  ///< Properties by feature id. May be null.
};

}  // namespace farside
