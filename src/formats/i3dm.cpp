#include <fmt/format.h>

#include <algorithm>

#include "formats/gltf.h"
#include "formats/tile_formats.h"
#include "formats/tile_tables.h"

namespace farside {
namespace {

constexpr ElementType kVector{ComponentType::Float32, 3};

/// Empty if the table has neither `name` nor its octahedral form.
std::vector<glm::vec3> readDirections(const TileTables& tables, const std::string& name, std::size_t count,
                                      Decoding& decoding) {
  if (const auto plain = tables.find(name, count, kVector)) return decoding.readVectors<glm::vec3>(*plain);
  const auto packed = tables.find(name + "_OCT32P", count, {ComponentType::Uint16, 2, true});
  return packed ? readOctahedral(*packed, decoding) : std::vector<glm::vec3>();
}

/// East, north and up where a point of the model lies on the body, as unit vectors in the model's frame.
glm::dmat3 enuAxesInModel(const glm::dvec3& pointM, const ContentSettings& settings, const glm::dmat3& modelFromBody) {
  const glm::dmat3 axes =
      modelFromBody * enuAxesAt(settings.ellipsoid.toGeodetic(transformPoint(settings.bodyFromModel, pointM)));
  return {glm::normalize(axes[0]), glm::normalize(axes[1]), glm::normalize(axes[2])};
}

std::vector<MeshInstance> readPlacements(const TileTables& tables, std::size_t count, Decoding& decoding) {
  const TilePositions positions = readPositions(tables, count, decoding);
  const std::vector<glm::vec3> ups = readDirections(tables, "NORMAL_UP", count, decoding);
  const std::vector<glm::vec3> rights = readDirections(tables, "NORMAL_RIGHT", count, decoding);
  if (ups.size() != rights.size()) throw Error("featureTable", "NORMAL_UP and NORMAL_RIGHT must come together");
  const bool eastNorthUp = tables["EAST_NORTH_UP"].boolean(false);
  const auto uniformScales = tables.find("SCALE", count, {ComponentType::Float32});
  const auto axisScales = tables.find("SCALE_NON_UNIFORM", count, kVector);
  const glm::dmat3 modelFromBody = glm::inverse(glm::dmat3(decoding.settings().bodyFromModel));

  std::vector<MeshInstance> placements = decoding.allocate<MeshInstance>(count);
  for (std::size_t i = 0; i < count; ++i) {
    const glm::dvec3 positionM = positions.originM + glm::dvec3(positions.offsetsM[i]);
    glm::dmat3 axes(1);
    if (!ups.empty()) {
      axes = glm::mat3(rights[i], ups[i], glm::cross(rights[i], ups[i]));
    } else if (eastNorthUp) {
      axes = enuAxesInModel(positionM, decoding.settings(), modelFromBody);
    }
    if (uniformScales) axes *= uniformScales->at(i, 0);
    for (int axis = 0; axisScales && axis < 3; ++axis) axes[axis] *= axisScales->at(i, axis);
    placements[i].modelFromMesh = affine(axes, positionM);
  }
  return placements;
}

void assignFeatureIds(const TileTables& tables, std::vector<MeshInstance>& placements, Decoding& decoding) {
  const std::optional<NumberArray> rows = tables.findBatchIds(placements.size());
  std::uint64_t rowCount = placements.size();
  if (rows) rowCount = std::uint64_t{std::ranges::max(decoding.readWholeNumbers(*rows))} + 1;
  const std::vector<std::uint32_t> ids =
      decoding.readFeatureIds(rows, 0, placements.size(), tables.addFeatures(rowCount, decoding));
  for (std::size_t i = 0; i < ids.size(); ++i) placements[i].featureId = ids[i];
}

std::vector<Mesh> decodeInstancedModel(ByteView body, std::uint32_t gltfFormat, Decoding& decoding) {
  if (gltfFormat == 1) return decodeGltf(body, decoding);
  if (gltfFormat != 0) throw Error("header", fmt::format("gltfFormat is {}; expected 0 or 1", gltfFormat));
  const std::string_view uri = trimJson(body);
  if (uri.empty()) throw Error("header", "gltfFormat is 0, but no URI follows the tables");
  decoding.request(uri);
  if (decoding.waitsForFiles()) return {};
  return decodeGltf(decoding.load(uri, {}), decoding, uri);
}

}  // namespace

std::vector<Mesh> decodeI3dm(ByteView bytes, Decoding& decoding) {
  ByteReader reader(bytes);
  readTileHeader(reader);
  const auto sizes = reader.read<TableSizes>("header");
  const auto gltfFormat = reader.read<std::uint32_t>("header");
  const TileTables tables(reader, sizes);
  const std::uint64_t count = tables.count("INSTANCES_LENGTH");
  if (count == 0) return {};

  std::vector<Mesh> meshes = decodeInstancedModel(reader.rest(), gltfFormat, decoding);
  if (meshes.empty()) return meshes;
  std::vector<MeshInstance> placements = readPlacements(tables, count, decoding);
  decoding.tolerate(Problem::Severity::Warning, [&] { assignFeatureIds(tables, placements, decoding); });
  for (Mesh& mesh : meshes) {
    const std::vector<MeshInstance> nodes = std::move(mesh.instances);
    mesh.instances = decoding.allocate<MeshInstance>(placements.size() * nodes.size());
    auto next = mesh.instances.begin();
    for (const MeshInstance& placement : placements) {
      for (const MeshInstance& node : nodes)
        *next++ = {placement.modelFromMesh * node.modelFromMesh, placement.featureId};
    }
  }
  return meshes;
}

}  // namespace farside
