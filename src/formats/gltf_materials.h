#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "formats/gltf_file.h"

namespace farside {

/// The linear grey of a surface that states no colour.
inline constexpr glm::vec4 kDefaultBaseColor{0.6F, 0.6F, 0.6F, 1};

/// Adds a glTF file's materials and images to the model as primitives come to use them.
class GltfMaterials {
 public:
  struct Use {
    std::uint32_t material = 0;
    /// The `n` of the `TEXCOORD_n` that goes in each of a primitive's uv sets.
    std::vector<std::uint64_t> texCoords;
  };

  explicit GltfMaterials(GltfFile& file);

  /// Asks for the external images.
  void requestImages() const;
  /// `reference` is a primitive's `material` field. A broken material or image is reported and left out.
  const Use& use(Json reference, bool hasColors, bool forceUnlit);

 private:
  Material readMaterial(Json json, Use& use);
  void reduceTechnique(Json values, Material& material, Use& use);
  std::optional<TextureUse> readTexture(Json info, Use& use);
  std::optional<std::uint32_t> readImage(Json reference);

  GltfFile& file_;
  std::vector<Json> materials_;
  std::vector<Json> textures_;
  std::vector<Json> samplers_;
  std::vector<Json> images_;
  std::map<std::tuple<std::uint64_t, bool, bool>, Use> uses_;
  std::map<std::size_t, std::optional<std::uint32_t>> decodedImages_;
};

}  // namespace farside
