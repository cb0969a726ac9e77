#include "support/glb_builder.h"

namespace farside::test {
namespace {

using namespace std::string_view_literals;

Bytes makeTile(std::string_view magic, const TileParts& parts, ByteView tail, const std::vector<std::size_t>& more) {
  const std::vector<ByteView> body{asBytes(parts.featureJson), parts.featureBinary, asBytes(parts.batchJson),
                                   parts.batchBinary, tail};
  std::vector<std::size_t> header{body[0].size(), body[1].size(), body[2].size(), body[3].size()};
  for (const std::size_t word : more) header.push_back(word);
  return makeContainer(magic, header, body);
}

Bytes makeChunk(std::string_view type, ByteView bytes, std::uint8_t padding) {
  const auto size = static_cast<std::uint32_t>(divideUp<std::size_t>(bytes.size(), 4) * 4);
  return joinBytes({bytesOf(size), asBytes(type), bytes, Bytes(size - bytes.size(), padding)});
}

}  // namespace

GlbBuilder::GlbBuilder() : json(nlohmann::json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": []}]})")) {}

int GlbBuilder::add(const std::string& list, nlohmann::json item) {
  json[list].push_back(std::move(item));
  return static_cast<int>(json[list].size()) - 1;
}

int GlbBuilder::addView(ByteView bytes) {
  const std::size_t offset = divideUp<std::size_t>(buffer.size(), 4) * 4;
  buffer = joinBytes({buffer, Bytes(offset - buffer.size()), bytes});
  json["buffers"][0]["byteLength"] = buffer.size();
  return add("bufferViews", {{"buffer", 0}, {"byteOffset", offset}, {"byteLength", bytes.size()}});
}

int GlbBuilder::addAccessorOver(ByteView bytes, std::size_t count, const char* type, Component component) {
  return add("accessors",
             {{"bufferView", addView(bytes)}, {"count", count}, {"type", type}, {"componentType", component}});
}

int GlbBuilder::addTexture(ByteView image) {
  return add("textures", {{"source", add("images", {{"bufferView", addView(image)}})}});
}

nlohmann::json& GlbBuilder::addMesh(const std::vector<glm::vec3>& positions,
                                    const std::vector<std::uint32_t>& indices) {
  const int mesh = add("meshes", {});
  json["scenes"][0]["nodes"].push_back(add("nodes", {{"mesh", mesh}}));
  nlohmann::json& primitive = json["meshes"][mesh]["primitives"][0];
  primitive["attributes"]["POSITION"] = addAccessor(positions, "VEC3");
  if (!indices.empty()) primitive["indices"] = addAccessor(indices, "SCALAR", Uint32);
  return primitive;
}

Bytes GlbBuilder::glb() const {
  return makeContainer("glTF", {}, {makeChunk("JSON", asBytes(json.dump()), ' '), makeChunk("BIN\0"sv, buffer, 0)}, 2);
}

Bytes GlbBuilder::gltf(const std::string& bufferUri) const {
  nlohmann::json whole = json;
  whole["buffers"][0]["uri"] = bufferUri;
  return joinBytes({asBytes(whole.dump())});
}

GlbBuilder triangleModel() {
  GlbBuilder model;
  model.addMesh({{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 1, 2});
  return model;
}

Bytes makeB3dm(ByteView glb, const TileParts& parts) { return makeTile("b3dm", parts, glb, {}); }

Bytes makeI3dm(ByteView model, const TileParts& parts) {
  return makeTile("i3dm", parts, model, {asText(model).starts_with("glTF") ? 1U : 0U});
}

Bytes makePnts(const TileParts& parts) { return makeTile("pnts", parts, {}, {}); }

Bytes makeCmpt(const std::vector<Bytes>& tiles) {
  return makeContainer("cmpt", {tiles.size()}, {tiles.begin(), tiles.end()});
}

Bytes makeContainer(std::string_view magic, const std::vector<std::size_t>& header, const std::vector<ByteView>& body,
                    std::uint32_t version) {
  const Bytes rest = joinBytes(body);
  std::vector<std::uint32_t> words{version, static_cast<std::uint32_t>(12 + header.size() * 4 + rest.size())};
  for (const std::size_t word : header) words.push_back(static_cast<std::uint32_t>(word));
  return joinBytes({asBytes(magic), asBytes(words), rest});
}

Bytes joinBytes(const std::vector<ByteView>& parts) {
  Bytes bytes;
  for (const ByteView part : parts) bytes.insert(bytes.end(), part.begin(), part.end());
  return bytes;
}

}  // namespace farside::test
