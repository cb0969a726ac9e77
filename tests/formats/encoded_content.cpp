#include "formats/encoded_content.h"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <draco/point_cloud/point_cloud_builder.h>
#include <meshoptimizer.h>
#include <webp/encode.h>
#include <zstd.h>

#include <numeric>

namespace farside::test {
namespace {

using nlohmann::json;

constexpr std::array<std::array<std::uint8_t, 4>, 2> kSquareColors{{{200, 100, 50, 255}, {10, 20, 250, 255}}};

}  // namespace

std::vector<glm::vec3> saddleCorners(int side) {
  std::vector<glm::vec3> corners;
  for (int square = 0; square < side * side; ++square) {
    for (const glm::ivec2 step : {glm::ivec2(0, 0), {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}}) {
      const glm::vec2 place(glm::ivec2(square % side, square / side) + step);
      corners.emplace_back(place, place.x * place.y / 16);
    }
  }
  return corners;
}

GlbBuilder dracoModel(const std::vector<glm::vec3>& corners, bool sequential) {
  draco::TriangleSoupMeshBuilder soup;
  soup.Start(static_cast<int>(corners.size() / 3));
  const int position = soup.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  const int uv = soup.AddAttribute(draco::GeometryAttribute::TEX_COORD, 2, draco::DT_FLOAT32);
  for (std::uint32_t face = 0; face < corners.size() / 3; ++face) {
    const glm::vec3* at = &corners[std::size_t{face} * 3];
    const std::array uvs{at[0] / 16.0F, at[1] / 16.0F, at[2] / 16.0F};
    soup.SetAttributeValuesForFace(position, draco::FaceIndex(face), &at[0], &at[1], &at[2]);
    soup.SetAttributeValuesForFace(uv, draco::FaceIndex(face), &uvs[0], &uvs[1], &uvs[2]);
  }
  draco::Encoder encoder;
  encoder.SetEncodingMethod(sequential ? draco::MESH_SEQUENTIAL_ENCODING : draco::MESH_EDGEBREAKER_ENCODING);
  encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 16);
  encoder.SetAttributeQuantization(draco::GeometryAttribute::TEX_COORD, 14);
  draco::EncoderBuffer packed;
  encoder.EncodeMeshToBuffer(*soup.Finalize(), &packed);

  GlbBuilder model;
  json& primitive = model.addMesh({});
  model.json["accessors"][0].erase("bufferView");
  primitive["attributes"]["TEXCOORD_0"] = model.add("accessors", {{"componentType", 5126}, {"type", "VEC2"}});
  primitive["extensions"]["KHR_draco_mesh_compression"] = {
      {"bufferView", model.addView(asBytes(packed))}, {"attributes", {{"POSITION", position}, {"TEXCOORD_0", uv}}}};
  primitive["material"] = model.add("materials", json::parse(R"({"emissiveTexture": {"index": 0}})"));
  model.addTexture(twoSquaresAsWebp());
  model.add("extensionsRequired", "KHR_draco_mesh_compression");
  return model;
}

GlbBuilder meshoptModel(const std::vector<glm::vec3>& corners) {
  const std::size_t count = corners.size();
  std::vector<std::uint32_t> indices(count);
  std::ranges::iota(indices, 0);
  std::vector<glm::vec3> filtered(count);
  meshopt_encodeFilterExp(filtered.data(), count, 12, 20, &corners[0].x, meshopt_EncodeExpSeparate);
  Bytes vertices(meshopt_encodeVertexBufferBound(count, 12));
  vertices.resize(meshopt_encodeVertexBuffer(vertices.data(), vertices.size(), filtered.data(), count, 12));
  Bytes triangles(meshopt_encodeIndexBufferBound(count, count));
  triangles.resize(meshopt_encodeIndexBuffer(triangles.data(), triangles.size(), indices.data(), count));

  GlbBuilder model;
  model.addMesh(corners, indices);
  model.buffer.clear();
  const auto compress = [&](int view, ByteView packed, json extension) {
    const int source = model.addView(packed);
    extension.update(model.json["bufferViews"][source]);
    extension["count"] = count;
    model.json["bufferViews"][view]["buffer"] = 1;
    model.json["bufferViews"][view]["extensions"]["EXT_meshopt_compression"] = extension;
  };
  compress(0, vertices, {{"mode", "ATTRIBUTES"}, {"byteStride", 12}, {"filter", "EXPONENTIAL"}});
  compress(1, triangles, {{"mode", "TRIANGLES"}, {"byteStride", 4}});
  model.add("buffers",
            json::parse(R"({"uri": "unused.bin", "extensions": {"EXT_meshopt_compression": {"fallback": true}}})"));
  return model;
}

Bytes dracoPnts(const std::vector<glm::vec3>& points, std::array<std::uint8_t, 3> rgb) {
  draco::PointCloudBuilder cloud;
  cloud.Start(static_cast<std::uint32_t>(points.size()));
  const int position = cloud.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  const int color = cloud.AddAttribute(draco::GeometryAttribute::COLOR, 3, draco::DT_UINT8);
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    cloud.SetAttributeValueForPoint(position, draco::PointIndex(i), &points[i]);
    cloud.SetAttributeValueForPoint(color, draco::PointIndex(i), rgb.data());
  }
  draco::Encoder encoder;
  encoder.SetEncodingMethod(draco::POINT_CLOUD_SEQUENTIAL_ENCODING);
  encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 16);
  draco::EncoderBuffer packed;
  encoder.EncodePointCloudToBuffer(*cloud.Finalize(false), &packed);

  json table = json::parse(R"({"POSITION": {"byteOffset": 0}, "RGB": {"byteOffset": 0}})");
  table["POINTS_LENGTH"] = points.size();
  table["extensions"]["3DTILES_draco_point_compression"] = {
      {"byteOffset", 0}, {"byteLength", packed.size()}, {"properties", {{"POSITION", position}, {"RGB", color}}}};
  return makePnts({table.dump(), joinBytes({asBytes(packed)})});
}

Image twoSquares() {
  Image image{8, 4};
  for (std::size_t texel = 0; texel < 32; ++texel) image.rgba = joinBytes({image.rgba, kSquareColors[texel % 8 / 4]});
  return image;
}

Bytes twoSquaresAsWebp() {
  std::uint8_t* data = nullptr;
  const std::size_t size = WebPEncodeLosslessRGBA(twoSquares().rgba.data(), 8, 4, 32, &data);
  Bytes bytes(data, data + size);
  WebPFree(data);
  return bytes;
}

Bytes twoSquaresAsKtx2(bool zstandard) {
  // A UASTC block of one colour is the five bits of mode 8, and then the colour.
  std::array<std::uint64_t, 4> blocks{};
  for (std::size_t i = 0; i < 2; ++i)
    blocks[i * 2] = 0x17 | std::uint64_t{std::bit_cast<std::uint32_t>(kSquareColors[i])} << 5;
  Bytes level = joinBytes({asBytes(blocks)});
  if (zstandard) {
    level.resize(ZSTD_compressBound(sizeof(blocks)));
    level.resize(ZSTD_compress(level.data(), level.size(), blocks.data(), sizeof(blocks), 1));
  }
  constexpr std::uint32_t kFormatOffset = 104;
  constexpr std::array<std::uint32_t, 11> kFormat{44, 0, 0x280002, 0x201a6, 0x303, 16, 0, 0x7f0000, 0, 0, 0xffffffff};
  const std::array<std::uint32_t, 13> header{
      0, 1, 8, 4, 0, 0, 1, 1, zstandard ? 2U : 0U, kFormatOffset, sizeof(kFormat), 0, 0};
  const std::array<std::uint64_t, 5> index{0, 0, kFormatOffset + sizeof(kFormat), level.size(), sizeof(blocks)};
  return joinBytes({asBytes(std::string_view("\xabKTX 20\xbb\r\n\x1a\n")), asBytes(header), asBytes(index),
                    asBytes(kFormat), level});
}

GlbBuilder texturedTriangle(ByteView image) {
  GlbBuilder model;
  json& primitive = model.addMesh({{1, 0, 0}, {0, 1, 0}, {0, 0, 1}});
  primitive["attributes"]["TEXCOORD_0"] = model.addAccessor<glm::vec2>({{0, 0}, {1, 0}, {0, 1}}, "VEC2");
  primitive["material"] = 0;
  model.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["index"] = model.addTexture(image);
  return model;
}

GlbBuilder metadataTriangle() {
  GlbBuilder model;
  json& primitive = model.addMesh({{1, 0, 0}, {0, 1, 0}, {0, 0, 1}});
  primitive["attributes"]["_FEATURE_ID_0"] = model.addAccessor<float>({0, 1, 2}, "SCALAR");
  primitive["extensions"] = json::parse(R"({"EXT_mesh_features": {"featureIds": [
      {"featureCount": 2, "attribute": 0, "propertyTable": 0, "nullFeatureId": 2}]}})");
  const auto view = [&]<class T>(std::initializer_list<T> values) { return model.addView(asBytes(values)); };
  json table{{"class", "house"}, {"count", 3}};
  table["properties"] = {
      {"name",
       {{"values", model.addView(asBytes(std::string_view("millbarn")))}, {"stringOffsets", view({0, 4, 8, 8})}}},
      {"height", {{"values", view({12.1F, -9999.9F, 0.0F})}}},
      {"id", {{"values", view({0xffffffffffffffffULL, 7ULL, 0ULL})}}},
      {"listed", {{"values", view({0b010})}}},
      {"roof", {{"values", view({5, 3, 3})}}},
      {"share", {{"values", view({0x0000ff})}}},
      {"wings", {{"values", view({1, 2, 3, 4})}, {"arrayOffsets", view({0, 2, 2, 2})}}}};
  json& metadata = model.json["extensions"]["EXT_structural_metadata"];
  metadata["propertyTables"].push_back(table);
  metadata["schema"] = json::parse(R"({
    "enums": {"roof": {"valueType": "INT32", "values": [{"name": "flat", "value": 3}, {"name": "gable", "value": 5}]}},
    "classes": {"house": {"properties": {
      "name": {"type": "STRING"},
      "height": {"type": "SCALAR", "componentType": "FLOAT32", "noData": -9999.9},
      "id": {"type": "SCALAR", "componentType": "UINT64"},
      "listed": {"type": "BOOLEAN"},
      "owner": {"type": "STRING", "default": "nobody"},
      "roof": {"type": "ENUM", "enumType": "roof"},
      "share": {"type": "SCALAR", "componentType": "UINT8", "normalized": true, "offset": 10, "scale": 4},
      "wings": {"type": "VEC2", "componentType": "INT32", "array": true}}}}})");
  return model;
}

}  // namespace farside::test
