#include "formats/gltf_materials.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <limits>

#include "formats/image_codec.h"
#include "formats/image_decoders.h"

namespace farside {
namespace {

/// A texture's image: the one that an extension prefers, if this build can read it.
Json imageOf(Json texture) {
  const Json extensions = texture["extensions"];
  if (const Json webp = extensions["EXT_texture_webp"]["source"]) return webp;
  const Json ktx2 = extensions["KHR_texture_basisu"]["source"];
  return ktx2 && (canDecodeKtx2() || !texture["source"]) ? ktx2 : texture["source"];
}

Wrap wrapOf(Json mode) {
  constexpr std::uint64_t kClampToEdge = 33071;
  constexpr std::uint64_t kMirroredRepeat = 33648;
  if (mode.count(0) == kClampToEdge) return Wrap::Clamp;
  return mode.count(0) == kMirroredRepeat ? Wrap::Mirror : Wrap::Repeat;
}

glm::mat3x2 textureFromUv(Json transform) {
  const glm::vec2 scale = vectorOr(transform["scale"], glm::vec2(1));
  const double angleRad = transform["rotation"].number(0);
  // Anticlockwise as the image is seen, in which v points down.
  const glm::vec2 uAxis(std::cos(angleRad), -std::sin(angleRad));
  return {uAxis * scale.x, glm::vec2(-uAxis.y, uAxis.x) * scale.y, vectorOr(transform["offset"], glm::vec2(0))};
}

float floatOr(Json json, double fallback) { return static_cast<float>(json.number(fallback)); }
float fractionOr(Json json, double fallback) { return std::clamp(floatOr(json, fallback), 0.0F, 1.0F); }
glm::vec4 colorOrWhite(Json json) { return glm::clamp(vectorOr(json, glm::vec4(1)), 0.0F, 1.0F); }

}  // namespace

GltfMaterials::GltfMaterials(GltfFile& file)
    : file_(file),
      materials_(file.root()["materials"].items()),
      textures_(file.root()["textures"].items()),
      samplers_(file.root()["samplers"].items()),
      images_(file.root()["images"].items()) {}

void GltfMaterials::requestImages() const {
  for (const Json& texture : textures_) {
    // A bad index is reported if a material uses the texture.
    const Result<Json> image = attempt([&] { return itemAt(images_, imageOf(texture)); });
    if (image && !(*image)["bufferView"]) file_.request((*image)["uri"]);
  }
}

const GltfMaterials::Use& GltfMaterials::use(Json reference, bool hasColors, bool forceUnlit) {
  const std::uint64_t index = reference.count(std::numeric_limits<std::uint64_t>::max());
  const auto [entry, isNew] = uses_.try_emplace({index, hasColors && !reference, forceUnlit});
  Use& use = entry->second;
  if (!isNew) return use;

  // glTF's own default is bare metal, which looks black under an open sky.
  Material material{.baseColor = hasColors ? glm::vec4(1) : kDefaultBaseColor};
  Decoding& decoding = file_.decoding();
  if (reference) {
    decoding.tolerate(Problem::Severity::Error, [&] { material = readMaterial(itemAt(materials_, reference), use); });
  }
  material.unlit |= forceUnlit;
  use.material = static_cast<std::uint32_t>(decoding.model().materials.size());
  decoding.model().materials.push_back(material);
  return use;
}

Material GltfMaterials::readMaterial(Json json, Use& use) {
  const Json extensions = json["extensions"];
  const Json pbr = json["pbrMetallicRoughness"];
  Material material;
  material.unlit = static_cast<bool>(extensions["KHR_materials_unlit"]);
  material.twoSided = json["doubleSided"].boolean(false);
  material.alphaCutoff = floatOr(json["alphaCutoff"], 0.5);
  const std::string_view alphaMode = json["alphaMode"].string("OPAQUE");
  if (alphaMode == "MASK") material.alphaMode = AlphaMode::Mask;
  if (alphaMode == "BLEND") material.alphaMode = AlphaMode::Blend;

  if (const Json glossy = extensions["KHR_materials_pbrSpecularGlossiness"]) {
    material.baseColor = colorOrWhite(glossy["diffuseFactor"]);
    material.baseColorMap = readTexture(glossy["diffuseTexture"], use);
  } else if (const Json technique = extensions["KHR_techniques_webgl"]; technique && !pbr) {
    reduceTechnique(technique["values"], material, use);
  } else {
    material.baseColor = colorOrWhite(pbr["baseColorFactor"]);
    material.baseColorMap = readTexture(pbr["baseColorTexture"], use);
    material.metallic = fractionOr(pbr["metallicFactor"], 1);
    material.roughness = fractionOr(pbr["roughnessFactor"], 1);
    if (!material.unlit) material.metalRoughnessMap = readTexture(pbr["metallicRoughnessTexture"], use);
  }
  if (material.unlit) return material;

  material.emissive = vectorOr(json["emissiveFactor"], glm::vec3(0)) *
                      floatOr(extensions["KHR_materials_emissive_strength"]["emissiveStrength"], 1);
  material.emissiveMap = readTexture(json["emissiveTexture"], use);
  material.normalMap = readTexture(json["normalTexture"], use);
  material.normalScale = floatOr(json["normalTexture"]["scale"], 1);
  material.occlusionMap = readTexture(json["occlusionTexture"], use);
  material.occlusionStrength = fractionOr(json["occlusionTexture"]["strength"], 1);
  return material;
}

// A technique's shader is not run. Its uniforms have no fixed names, so this goes by what exporters call them.
void GltfMaterials::reduceTechnique(Json values, Material& material, Use& use) {
  Json texture;
  for (const auto& [key, value] : values.members()) {
    std::string name(key);
    std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::tolower(letter); });
    const bool isDiffuse = name.contains("diffuse") || name.contains("basecolor");
    if (value["index"] && (isDiffuse || !texture)) texture = value;
    if (isDiffuse && value.isArray() && value.items().size() == 4) material.baseColor = colorOrWhite(value);
  }
  material.baseColorMap = readTexture(texture, use);
}

std::optional<TextureUse> GltfMaterials::readTexture(Json info, Use& use) {
  constexpr std::uint64_t kNearest = 9728;
  if (!info) return std::nullopt;
  const Json texture = itemAt(textures_, info["index"]);
  const Json transform = info["extensions"]["KHR_texture_transform"];
  const std::uint64_t texCoord = transform["texCoord"].count(info["texCoord"].count(0));
  const auto uvSet = static_cast<std::size_t>(std::ranges::find(use.texCoords, texCoord) - use.texCoords.begin());
  if (uvSet == std::tuple_size_v<decltype(Primitive::uvSets)>) {
    file_.decoding().warn(info, "left out, because a material can use only two sets of texture coordinates");
    return std::nullopt;
  }
  if (!imageOf(texture)) {
    file_.decoding().warn(texture, "left out, because it has no JPEG, PNG, WebP or KTX2 image");
    return std::nullopt;
  }
  const std::optional<std::uint32_t> image = readImage(imageOf(texture));
  if (!image) return std::nullopt;

  if (uvSet == use.texCoords.size()) use.texCoords.push_back(texCoord);
  const Json sampler = texture["sampler"] ? itemAt(samplers_, texture["sampler"]) : Json();
  return TextureUse{.image = *image,
                    .wrapU = wrapOf(sampler["wrapS"]),
                    .wrapV = wrapOf(sampler["wrapT"]),
                    .nearest = sampler["magFilter"].count(0) == kNearest,
                    .uvSet = static_cast<std::uint8_t>(uvSet),
                    .textureFromUv = textureFromUv(transform)};
}

std::optional<std::uint32_t> GltfMaterials::readImage(Json reference) {
  const auto [entry, isNew] = decodedImages_.try_emplace(reference.index(images_.size()));
  if (!isNew) return entry->second;
  const Json json = images_[entry->first];
  Decoding& decoding = file_.decoding();
  std::vector<Image>& images = decoding.model().images;
  const bool decoded = decoding.tolerate(Problem::Severity::Error, [&] {
    const ByteView bytes = json["bufferView"] ? file_.bufferView(json["bufferView"]) : file_.load(json["uri"]);
    Result<Image> image = decodeImage(bytes);
    if (!image) json.fail(image.error().message());
    decoding.spend(image->rgba.size(), 1);
    images.push_back(*std::move(image));
  });
  if (decoded) entry->second = static_cast<std::uint32_t>(images.size() - 1);
  return entry->second;
}

}  // namespace farside
