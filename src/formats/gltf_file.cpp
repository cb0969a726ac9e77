#include "formats/gltf_file.h"

#include <fmt/format.h>
#include <meshoptimizer.h>

#include <algorithm>
#include <array>

#include "formats/binary.h"

namespace farside {
namespace {

constexpr const char* kVersion1Message =
    "glTF 1.0 is not supported; convert it to 2.0 with `3d-tiles-tools upgrade` or gltf-pipeline";

constexpr auto kReadExtensions = std::to_array<std::string_view>({
    "CESIUM_RTC",
    "EXT_instance_features",
    "EXT_mesh_features",
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_structural_metadata",
    "EXT_texture_webp",
    "KHR_blend",
    "KHR_draco_mesh_compression",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_techniques_webgl",
    "KHR_texture_basisu",
    "KHR_texture_transform",
});

ComponentType componentTypeOf(Json code) {
  using enum ComponentType;
  constexpr std::uint64_t kFirstCode = 5120;
  constexpr std::array kTypes{Int8, Uint8, Int16, Uint16, Int32, Uint32, Float32};
  if (code.count() - kFirstCode >= kTypes.size()) code.fail("expected a component type from 5120 to 5126");
  return kTypes[code.count() - kFirstCode];
}

/// Runs `read` on an item the first time that it is asked for, and gives the same value or error ever after.
template <class List, class Read>
auto readOnce(List& list, Json reference, Read&& read) {
  auto& item = itemAt(list, reference);
  if (!item.value) item.value = attempt([&] { return read(item.json); });
  return **item.value;
}

/// Gives `field` as the place of any error from `work`. Finding a path takes a search, so it is left until then.
template <class Work>
auto blaming(Json field, Work&& work) {
  auto result = attempt(std::forward<Work>(work));
  if (!result) field.fail(result.error().message());
  return *result;
}

NumberArray arrayIn(ByteView view, Json json, std::uint64_t count, ElementType type, std::size_t stride) {
  const std::uint64_t offset = json["byteOffset"].count(0);
  return blaming(json, [&] { return NumberArray(view, offset, count, type, stride, ""); });
}

void applyMeshoptFilter(Json filter, Bytes& data, std::size_t count, std::size_t stride) {
  const std::string_view name = filter.string("NONE");
  const bool isShort = stride == 4 || stride == 8;
  if (name == "OCTAHEDRAL" && isShort) {
    meshopt_decodeFilterOct(data.data(), count, stride);
  } else if (name == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(data.data(), count, stride);
  } else if (name == "COLOR" && isShort) {
    meshopt_decodeFilterColor(data.data(), count, stride);
  } else if (name == "EXPONENTIAL") {
    meshopt_decodeFilterExp(data.data(), count, stride);
  } else if (name != "NONE") {
    filter.fail(fmt::format("there is no such filter for a byteStride of {}", stride));
  }
}

}  // namespace

GltfFile::GltfFile(ByteView bytes, std::string_view uri, Decoding& decoding)
    : decoding_(decoding), chunks_(splitChunks(bytes)), document_(chunks_.json) {
  const std::string_view path = uri.substr(0, uri.find_first_of("?#"));
  if (!uri.starts_with("data:")) folder_ = path.substr(0, path.rfind('/') + 1);
  checkSupport();
  for (const Json& list : {root()["extensionsUsed"], root()["extensionsRequired"]}) {
    for (const Json& name : list.isArray() ? list.items() : std::vector<Json>()) {
      if (name.isString()) decoding_.noteExtension(name.string());
    }
  }
  for (const Json& json : root()["buffers"].items()) buffers_.push_back({json});
  for (const Json& json : root()["bufferViews"].items()) views_.push_back({json});
  for (const Json& json : root()["accessors"].items()) accessors_.push_back({json});
}

GltfFile::Chunks GltfFile::splitChunks(ByteView bytes) {
  if (!asText(bytes).starts_with("glTF")) {
    if (!trimJson(bytes).starts_with('{')) throw Error("", "expected a glTF model; the file is cut short or corrupt");
    return {bytes};
  }
  struct ChunkHeader {
    std::uint32_t size;
    std::array<char, 4> type;
  };
  ByteReader reader(bytes);
  // The header's own length is often wrong, and the chunks' lengths make it needless.
  const std::uint32_t version = reader.read<std::array<std::uint32_t, 3>>("glb header")[1];
  if (version == 1) throw Error("", kVersion1Message);
  if (version != 2) throw Error("glb header", fmt::format("version {} is not supported; expected 2", version));

  Chunks chunks{reader.take(reader.read<ChunkHeader>("glb header").size, "glb JSON chunk")};
  if (reader.rest().size() >= sizeof(ChunkHeader)) {
    const auto header = reader.read<ChunkHeader>("glb header");
    if (header.type == std::array{'B', 'I', 'N', '\0'}) chunks.binary = reader.take(header.size, "glb binary chunk");
  }
  return chunks;
}

void GltfFile::checkSupport() const {
  const Json version = root()["asset"]["version"];
  const std::string_view number = version.isString() ? version.string() : "2.0";
  if (number.starts_with("1") || root()["meshes"].isObject()) throw Error("", kVersion1Message);
  if (!number.starts_with("2")) version.fail(fmt::format("glTF {} is not supported; expected 2.0", number));

  for (const Json& extension : root()["extensionsRequired"].items()) {
    const std::string_view name = extension.string();
    if (std::ranges::count(kReadExtensions, name) > 0) continue;
    if (!name.starts_with("KHR_materials_") && name != "KHR_lights_punctual") {
      extension.fail(fmt::format("the model needs {}, which is not supported; export it without that", name));
    }
    decoding_.warn(extension, fmt::format("{} is not supported, so the model is shaded without it", name));
  }
}

std::string GltfFile::resolve(Json uri) const {
  const std::string_view reference = uri.string();
  const bool hasScheme = reference.find(':') < reference.find_first_of("/?#");
  if (hasScheme || reference.starts_with("//")) return std::string(reference);
  if (!reference.starts_with('/')) return folder_ + std::string(reference);
  const std::size_t host = folder_.find("//");
  const bool hasHost = host != std::string::npos && host == folder_.find('/');
  return folder_.substr(0, hasHost ? folder_.find('/', host + 2) : 0) + std::string(reference);
}

void GltfFile::request(Json uri) const {
  if (uri.isString() && !uri.string().starts_with("data:")) decoding_.request(resolve(uri));
}

ByteView GltfFile::load(Json uri) const { return decoding_.load(resolve(uri), uri); }

void GltfFile::requestBuffers() const {
  for (const auto& buffer : buffers_) {
    const Json extensions = buffer.json["extensions"];
    const bool isFallback = extensions["EXT_meshopt_compression"]["fallback"].boolean(false) ||
                            extensions["KHR_meshopt_compression"]["fallback"].boolean(false);
    if (!isFallback) request(buffer.json["uri"]);
  }
}

ByteView GltfFile::bufferRange(Json view) {
  const ByteView buffer = readOnce(buffers_, view["buffer"], [&](Json json) {
    if (json["uri"]) return load(json["uri"]);
    if (!chunks_.binary) json.fail("it has no uri, and the file has no binary chunk; the file may be cut short");
    return *chunks_.binary;
  });
  const std::uint64_t offset = view["byteOffset"].count(0);
  const std::uint64_t size = view["byteLength"].count();
  return blaming(view, [&] { return slice(buffer, offset, size, ""); });
}

ByteView GltfFile::decompress(Json extension) {
  // The codec spends at least a byte on every 1,024 that it restores.
  constexpr std::uint64_t kMaxRatio = 2048;
  const ByteView packed = bufferRange(extension);
  const std::uint64_t count = extension["count"].count();
  const std::uint64_t stride = extension["byteStride"].count();
  const std::string_view mode = extension["mode"].string();
  const bool isAttributes = mode == "ATTRIBUTES" && stride > 0 && stride <= 256 && stride % 4 == 0;
  const bool isIndices = (mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0)) && (stride == 2 || stride == 4);
  if (!isAttributes && !isIndices) extension.fail("its mode, count and byteStride do not fit together");
  if (count * stride > packed.size() * kMaxRatio) extension["count"].fail("more than the compressed data can hold");
  if (count == 0) return {};

  Bytes data = decoding_.allocate<std::uint8_t>(count * stride);
  auto* decode = meshopt_decodeVertexBuffer;
  if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
  if (mode == "INDICES") decode = meshopt_decodeIndexSequence;
  if (decode(data.data(), count, stride, packed.data(), packed.size()) != 0) {
    extension.fail("the meshopt data is cut short or corrupt");
  }
  if (isAttributes) applyMeshoptFilter(extension["filter"], data, count, stride);
  return decoding_.keep(std::move(data));
}

ByteView GltfFile::bufferView(Json reference) {
  return readOnce(views_, reference, [&](Json view) {
    for (const char* name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
      if (const Json extension = view["extensions"][name]) return decompress(extension);
    }
    return bufferRange(view);
  });
}

NumberArray GltfFile::accessor(Json reference) {
  return readOnce(accessors_, reference, [&](Json json) { return readAccessor(json); });
}

bool GltfFile::isNormalized(Json reference) const {
  return itemAt(accessors_, reference).json["normalized"].boolean(false);
}

NumberArray GltfFile::readAccessor(Json json) {
  constexpr std::uint64_t kMaxStride = 0xffff;
  const ElementType type{componentTypeOf(json["componentType"]), componentsOf(json["type"].string()),
                         json["normalized"].boolean(false)};
  if (type.components == 0) json["type"].fail("expected SCALAR, VEC2 to VEC4, or MAT2 to MAT4");
  const std::uint64_t count = json["count"].count();
  const Json view = json["bufferView"];
  std::optional<NumberArray> array;
  if (view) {
    const Json strideField = itemAt(views_, view).json["byteStride"];
    const std::uint64_t stride = strideField.count(0);
    if (stride > kMaxStride || (stride > 0 && stride < type.size())) strideField.fail("it does not fit the accessor");
    array = arrayIn(bufferView(view), json, count, type, stride > 0 ? stride : type.size());
  } else {
    array = blaming(json, [&] { return NumberArray::zeros(count, type); });
  }
  return json["sparse"] ? applySparse(*array, json["sparse"]) : *array;
}

NumberArray GltfFile::applySparse(const NumberArray& base, Json sparse) {
  const auto packedArray = [&](Json json, ElementType type) {
    return arrayIn(bufferView(json["bufferView"]), json, sparse["count"].count(), type, type.size());
  };
  const NumberArray values = packedArray(sparse["values"], base.type());
  const std::vector<std::uint32_t> indices =
      decoding_.readWholeNumbers(packedArray(sparse["indices"], {componentTypeOf(sparse["indices"]["componentType"])}));

  const std::size_t size = base.type().size();
  Bytes dense = decoding_.allocate<std::uint8_t>(base.count() * size);
  for (std::size_t i = 0; i < base.count(); ++i) std::copy_n(base.address(i), size, &dense[i * size]);
  for (std::size_t i = 0; i < indices.size(); ++i) {
    if (indices[i] >= base.count()) sparse["indices"].fail("an index lies past the end of the accessor");
    std::copy_n(values.address(i), size, &dense[indices[i] * size]);
  }
  return {decoding_.keep(std::move(dense)), 0, base.count(), base.type(), size, ""};
}

}  // namespace farside
