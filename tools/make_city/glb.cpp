#include "glb.h"

#include <draco/compression/encode.h>

#include <nlohmann/json.hpp>

namespace farside::city {
namespace {

struct Compressed {
  Bytes bytes;
  std::size_t vertices;
  std::size_t triangles;
};

/// Positions are attribute 0, and texture coordinates 1.
Compressed compress(const std::vector<glm::vec3>& positions, const Surface& surface) {
  draco::Mesh mesh;
  const auto count = static_cast<std::uint32_t>(positions.size());
  mesh.set_num_points(count);
  const auto addAttribute = [&](draco::GeometryAttribute::Type type, std::uint8_t components, ByteView values) {
    draco::GeometryAttribute attribute;
    attribute.Init(type, nullptr, components, draco::DT_FLOAT32, false, 4 * components, 0);
    mesh.attribute(mesh.AddAttribute(attribute, true, count))->buffer()->Write(0, values.data(), values.size());
  };
  addAttribute(draco::GeometryAttribute::POSITION, 3, asBytes(positions));
  addAttribute(draco::GeometryAttribute::TEX_COORD, 2, asBytes(surface.uvs));
  for (std::size_t i = 0; i < surface.indices.size(); i += 3) {
    const auto point = [&](std::size_t corner) { return draco::PointIndex(surface.indices[i + corner]); };
    mesh.AddFace({point(0), point(1), point(2)});
  }

  draco::Encoder encoder;
  encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 16);
  encoder.SetAttributeQuantization(draco::GeometryAttribute::TEX_COORD, 12);
  encoder.SetSpeedOptions(7, 7);
  encoder.SetTrackEncodedProperties(true);
  draco::EncoderBuffer buffer;
  if (const draco::Status status = encoder.EncodeMeshToBuffer(mesh, &buffer); !status.ok()) {
    throw Error("Draco", status.error_msg_string());
  }
  return {Bytes(buffer.data(), buffer.data() + buffer.size()), encoder.num_encoded_points(),
          encoder.num_encoded_faces()};
}

void append(Bytes& bytes, ByteView more, std::uint8_t padding = 0) {
  bytes.insert(bytes.end(), more.begin(), more.end());
  bytes.resize(divideUp<std::size_t>(bytes.size(), 4) * 4, padding);
}

}  // namespace

Bytes encodeGlb(const Surface& surface, ByteView jpeg) {
  std::vector<glm::vec3> positions;
  glm::vec3 low(std::numeric_limits<float>::max());
  glm::vec3 high = -low;
  for (const glm::vec3& pointM : surface.positionsM) {
    positions.emplace_back(pointM.x, pointM.z, -pointM.y);
    low = glm::min(low, positions.back());
    high = glm::max(high, positions.back());
  }
  const Compressed mesh = compress(positions, surface);
  Bytes binary;
  append(binary, mesh.bytes);
  const std::size_t jpegOffset = binary.size();
  append(binary, jpeg);

  nlohmann::json gltf = nlohmann::json::parse(R"({
    "asset": {"version": "2.0", "copyright": "Footprints © OpenStreetMap contributors"},
    "extensionsUsed": ["KHR_draco_mesh_compression", "KHR_materials_unlit"],
    "extensionsRequired": ["KHR_draco_mesh_compression"],
    "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{
      "attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2, "material": 0,
      "extensions": {"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0, "TEXCOORD_0": 1}}}}]}],
    "accessors": [{"componentType": 5126, "type": "VEC3"}, {"componentType": 5126, "type": "VEC2"},
                  {"componentType": 5125, "type": "SCALAR"}],
    "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicFactor": 0},
                   "extensions": {"KHR_materials_unlit": {}}}],
    "textures": [{"source": 0, "sampler": 0}],
    "samplers": [{"magFilter": 9729, "minFilter": 9987, "wrapS": 33071, "wrapT": 33071}],
    "images": [{"bufferView": 1, "mimeType": "image/jpeg"}],
    "bufferViews": [{"buffer": 0}, {"buffer": 0}]})");
  nlohmann::json& accessors = gltf["accessors"];
  accessors[0]["min"] = {low.x, low.y, low.z};
  accessors[0]["max"] = {high.x, high.y, high.z};
  accessors[0]["count"] = accessors[1]["count"] = mesh.vertices;
  accessors[2]["count"] = 3 * mesh.triangles;
  gltf["bufferViews"][0]["byteLength"] = mesh.bytes.size();
  gltf["bufferViews"][1]["byteOffset"] = jpegOffset;
  gltf["bufferViews"][1]["byteLength"] = jpeg.size();
  gltf["buffers"][0]["byteLength"] = binary.size();
  Bytes text;
  append(text, asBytes(gltf.dump()), ' ');

  Bytes glb;
  const auto appendWord = [&](std::size_t word) { append(glb, bytesOf(static_cast<std::uint32_t>(word))); };
  const auto appendChunk = [&](std::string_view type, ByteView chunk) {
    appendWord(chunk.size());
    append(glb, asBytes(type));
    append(glb, chunk);
  };
  append(glb, asBytes(std::string_view("glTF")));
  appendWord(2);
  appendWord(28 + text.size() + binary.size());
  appendChunk("JSON", text);
  appendChunk("BIN", binary);
  return glb;
}

}  // namespace farside::city
