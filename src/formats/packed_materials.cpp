#include "formats/packed_materials.h"

#include <algorithm>
#include <map>

#include "formats/mipmaps.h"
#include "formats/packed_layout.wgsl.h"
#include "formats/packed_pages.h"

namespace farside {
namespace {

using Users = std::vector<const Primitive*>;

void writeMap(const TextureUse& use, const Image& image, PackedTexture texture, glm::uvec4* cells) {
  const auto wrapFlags = [](Wrap wrap) {
    return wrap == Wrap::Clamp ? wgsl::CLAMPS_U : wrap == Wrap::Mirror ? wgsl::MIRRORS_U : 0;
  };
  const std::uint32_t flags = wrapFlags(use.wrapU) | wrapFlags(use.wrapV) << 1 | (use.nearest ? wgsl::IS_NEAREST : 0) |
                              (use.uvSet == 1 ? wgsl::USES_SECOND_UV : 0);
  cells[0] = glm::floatBitsToUint(glm::vec4(use.textureFromUv[0], use.textureFromUv[1]));
  cells[1] = glm::floatBitsToUint(glm::vec4(use.textureFromUv[2], image.width, image.height));
  cells[2] = {texture.levelAddress, texture.levelCount, flags, 0};
}

Bytes alphaOf(const Image& image) {
  Bytes alpha(image.rgba.size() / 4);
  for (std::size_t i = 0; i < alpha.size(); ++i) alpha[i] = image.rgba[4 * i + 3];
  return alpha;
}

// Exporters often mark solid things as blended, which would cost several passes for nothing.
AlphaMode neededAlphaMode(const Model& model, const Material& material, const Users& users) {
  if (material.alphaMode == AlphaMode::Opaque) return AlphaMode::Opaque;
  float least = material.baseColor.a;
  if (material.baseColorMap) {
    least *= static_cast<float>(std::ranges::min(alphaOf(model.images[material.baseColorMap->image]))) / 255;
  }
  float leastOfVertices = 1;
  for (const Primitive* user : users) {
    for (const glm::vec4& color : user->colors) leastOfVertices = std::min(leastOfVertices, color.a);
  }
  const float solid = material.alphaMode == AlphaMode::Mask ? material.alphaCutoff : 1;
  return least * leastOfVertices >= solid ? AlphaMode::Opaque : material.alphaMode;
}

// False if the primitive repeats the image, which is then no atlas.
bool markUsedTexels(const Primitive& primitive, const TextureUse& use, const Image& image, Bytes& weights) {
  const std::vector<glm::vec2>& uvs = primitive.uvSets[use.uvSet];
  if (uvs.empty()) return false;
  std::array<glm::vec2, 3> corners{};
  for (std::size_t i = 0; i < primitive.indices.size(); ++i) {
    const glm::vec2 corner = corners[i % 3] = use.textureFromUv * glm::vec3(uvs[primitive.indices[i]], 1);
    const bool inside = std::abs(corner.x - 0.5F) < 0.51F && std::abs(corner.y - 0.5F) < 0.51F;
    if (!inside) return false;
    if (i % 3 == 2) markCovered(corners, image, weights);
  }
  return true;
}

class MaterialPacker {
 public:
  MaterialPacker(const Model& model, PackedModel& packed)
      : model_(model), packed_(packed), users_(model.materials.size()) {
    for (const Mesh& mesh : model.meshes) {
      for (const Primitive& primitive : mesh.primitives) users_[primitive.material].push_back(&primitive);
    }
  }

  PackedMaterial pack(std::size_t index) {
    if (users_[index].empty()) return {};
    const Material& material = model_.materials[index];
    const AlphaMode alpha = neededAlphaMode(model_, material, users_[index]);
    packed_.hasMasks |= alpha == AlphaMode::Mask;
    packed_.hasBlending |= alpha == AlphaMode::Blend;
    PackedMaterial result{static_cast<std::uint32_t>(packed_.cells.size())};
    result.clusterFlags = (material.twoSided ? wgsl::IS_TWO_SIDED : 0) | (material.unlit ? wgsl::IS_UNLIT : 0) |
                          (material.isFacade ? wgsl::IS_FACADE : 0) | (alpha == AlphaMode::Mask ? wgsl::IS_MASKED : 0) |
                          (alpha == AlphaMode::Blend ? wgsl::IS_BLENDED : 0);
    for (const glm::vec4& cell :
         {material.baseColor, glm::vec4(material.emissive, material.alphaCutoff),
          glm::vec4(material.metallic, material.roughness, material.normalScale, material.occlusionStrength)}) {
      packed_.cells.push_back(glm::floatBitsToUint(cell));
    }
    const std::size_t firstMap = packed_.cells.size();
    packed_.cells.resize(firstMap + wgsl::MAP_COUNT * wgsl::MAP_CELLS);
    const std::array<std::optional<TextureUse>, wgsl::MAP_COUNT> maps{material.baseColorMap, material.emissiveMap,
                                                                      material.metalRoughnessMap, material.normalMap,
                                                                      material.occlusionMap};
    for (std::uint32_t slot = 0; slot < (material.unlit ? 1 : wgsl::MAP_COUNT); ++slot) {
      if (!maps[slot]) continue;
      const PackedTexture texture = textureOf(maps[slot]->image, slot, alpha);
      writeMap(*maps[slot], model_.images[maps[slot]->image], texture,
               &packed_.cells[firstMap + slot * wgsl::MAP_CELLS]);
      result.clusterFlags |= 1U << (wgsl::HAS_MAP_SHIFT + slot);
      packed_.hasDetailMaps |= slot != wgsl::BASE_COLOR_MAP;
    }
    return result;
  }

 private:
  PackedTexture textureOf(std::uint32_t image, std::uint32_t slot, AlphaMode alpha) {
    const bool isSrgb = slot <= wgsl::EMISSIVE_MAP;
    const bool byAlpha = slot == wgsl::BASE_COLOR_MAP && alpha != AlphaMode::Opaque;
    const auto [found, isNew] = textures_.try_emplace({image, isSrgb, byAlpha});
    if (isNew) {
      Bytes weights = byAlpha ? alphaOf(model_.images[image]) : isSrgb ? atlasWeights(image) : Bytes();
      found->second = packTexture(model_.images[image], isSrgb, std::move(weights), packed_);
    }
    return found->second;
  }

  // Photogrammetry packs its charts with black between them. Empty for any other image.
  Bytes atlasWeights(std::uint32_t image) const {
    Bytes weights;
    for (std::size_t index = 0; index < users_.size(); ++index) {
      const Material& material = model_.materials[index];
      if (material.emissiveMap && material.emissiveMap->image == image) return {};
      if (!material.baseColorMap || material.baseColorMap->image != image) continue;
      if (!material.unlit) return {};
      weights.resize(model_.images[image].rgba.size() / 4);
      for (const Primitive* user : users_[index]) {
        if (!markUsedTexels(*user, *material.baseColorMap, model_.images[image], weights)) return {};
      }
    }
    return weights;
  }

  const Model& model_;
  PackedModel& packed_;
  std::vector<Users> users_;
  std::map<std::tuple<std::uint32_t, bool, bool>, PackedTexture> textures_;
};

}  // namespace

std::vector<PackedMaterial> packMaterials(const Model& model, PackedModel& packed) {
  MaterialPacker packer(model, packed);
  std::vector<PackedMaterial> materials(model.materials.size());
  for (std::size_t index = 0; index < materials.size(); ++index) materials[index] = packer.pack(index);
  return materials;
}

PackedModel packMap(const Image& image, bool isSrgb, Wrap across) {
  PackedModel packed;
  packed.cells.resize(wgsl::MAP_CELLS);
  const PackedTexture texture = packTexture(image, isSrgb, {}, packed);
  writeMap({.wrapU = across, .wrapV = Wrap::Clamp}, image, texture, packed.cells.data());
  packed.cells.resize(divideUp<std::size_t>(packed.cells.size(), wgsl::ROW_CELLS) * wgsl::ROW_CELLS);
  return packed;
}

}  // namespace farside
