#include <algorithm>
#include <cmath>

#include "formats/draco_geometry.h"
#include "formats/gltf_materials.h"
#include "formats/mipmaps.h"
#include "formats/primitive_repair.h"
#include "formats/tile_formats.h"
#include "formats/tile_tables.h"

namespace farside {
namespace {

/// For each value of a channel with this many bits.
template <int kBits>
const std::array<float, 1 << kBits>& linearTable() {
  static const auto kTable = [] {
    std::array<float, 1 << kBits> table{};
    for (int i = 0; i < 1 << kBits; ++i) table[i] = static_cast<float>(linearFromSrgb(i / ((1 << kBits) - 1.0)));
    return table;
  }();
  return kTable;
}

/// A tile's values for each point, whether Draco holds them or the binary body does.
class PointColumns {
 public:
  PointColumns(const TileTables& tables, std::uint64_t count)
      : tables_(tables), count_(count), dracoJson_(tables["extensions"]["3DTILES_draco_point_compression"]) {
    if (!dracoJson_) return;
    dracoBytes_ = slice(tables.featureBinary(), dracoJson_["byteOffset"].count(), dracoJson_["byteLength"].count(),
                        dracoJson_.path());
    draco_.emplace(dracoBytes_, dracoJson_);
    if (draco_->pointCount() != count) tables["POINTS_LENGTH"].fail("the Draco data holds another number of points");
  }

  ByteView dracoBytes() const { return dracoBytes_; }

  std::optional<NumberArray> findCompressed(const char* name) {
    const Json id = dracoJson_["properties"][name];
    return id ? std::optional(draco_->attribute(id, false)) : std::nullopt;
  }

  std::optional<NumberArray> find(const char* name, ElementType type) {
    const std::optional<NumberArray> array = findCompressed(name);
    if (!array) return tables_.find(name, count_, type);
    if (array->type().component != type.component || array->type().components != type.components) {
      dracoJson_["properties"][name].fail("the Draco attribute has the wrong type");
    }
    return array;
  }

 private:
  const TileTables& tables_;
  std::uint64_t count_;
  Json dracoJson_;
  ByteView dracoBytes_;
  std::optional<DracoGeometry> draco_;
};

std::vector<glm::vec4> readColors(PointColumns& columns, Decoding& decoding) {
  std::optional<NumberArray> bytes = columns.find("RGBA", {ComponentType::Uint8, 4});
  if (!bytes) bytes = columns.find("RGB", {ComponentType::Uint8, 3});
  if (bytes) {
    std::vector<glm::vec4> colors = decoding.allocate<glm::vec4>(bytes->count());
    const auto& linear = linearTable<8>();
    const bool hasAlpha = bytes->type().components == 4;
    for (std::size_t i = 0; i < colors.size(); ++i) {
      const std::uint8_t* in = bytes->address(i);
      colors[i] = {linear[in[0]], linear[in[1]], linear[in[2]], hasAlpha ? static_cast<float>(in[3]) / 255 : 1};
    }
    return colors;
  }
  const std::optional<NumberArray> words = columns.find("RGB565", {ComponentType::Uint16});
  if (!words) return {};
  std::vector<glm::vec4> colors = decoding.allocate<glm::vec4>(words->count());
  const auto& five = linearTable<5>();
  const auto& six = linearTable<6>();
  for (std::size_t i = 0; i < colors.size(); ++i) {
    const auto word = loadUnaligned<std::uint16_t>(words->address(i));
    colors[i] = {five[word >> 11], six[word >> 5 & 63], five[word & 31], 1};
  }
  return colors;
}

glm::vec4 constantColor(const TileTables& tables) {
  const Json field = tables["CONSTANT_RGBA"];
  if (!field) return kDefaultBaseColor;
  glm::vec4 color(0);
  if (field.isObject()) {
    tables.find("CONSTANT_RGBA", 1, {ComponentType::Uint8, 4})->readFloats(&color.x, 4);
  } else {
    color = vectorOr(field, color);
  }
  color = glm::clamp(color / 255.0F, 0.0F, 1.0F);
  return {linearFromSrgb(color.r), linearFromSrgb(color.g), linearFromSrgb(color.b), color.a};
}

std::vector<std::uint32_t> readFeatureIds(const TileTables& tables, PointColumns& columns, std::uint64_t count,
                                          Decoding& decoding) {
  std::optional<NumberArray> rows = columns.findCompressed("BATCH_ID");
  if (!rows) rows = tables.findBatchIds(count);
  // With no ids, the batch table has a row for each point.
  if (!rows && !tables.hasBatchTable()) return {};
  const FeatureRange range =
      tables.addFeatures(rows ? tables.count("BATCH_LENGTH") : count, decoding, columns.dracoBytes());
  return decoding.readFeatureIds(rows, 0, count, range);
}

}  // namespace

std::vector<Mesh> decodePnts(ByteView bytes, Decoding& decoding) {
  ByteReader reader(bytes);
  readTileHeader(reader);
  const auto sizes = reader.read<TableSizes>("header");
  const TileTables tables(reader, sizes);
  const std::uint64_t count = tables.count("POINTS_LENGTH");
  if (count == 0) return {};
  PointColumns columns(tables, count);

  const std::optional<NumberArray> compressed = columns.findCompressed("POSITION");
  TilePositions positions = compressed
                                ? TilePositions{tables.rtcCenterM(), decoding.readVectors<glm::vec3>(*compressed)}
                                : readPositions(tables, count, decoding);
  Primitive points{.topology = Topology::Points, .positionsM = std::move(positions.offsetsM)};
  points.colors = readColors(columns, decoding);
  if (const auto normals = columns.find("NORMAL", {ComponentType::Float32, 3})) {
    points.normals = decoding.readVectors<glm::vec3>(*normals);
  } else if (const auto packed = tables.find("NORMAL_OCT16P", count, {ComponentType::Uint8, 2, true})) {
    points.normals = readOctahedral(*packed, decoding);
  }
  decoding.tolerate(Problem::Severity::Warning,
                    [&] { points.featureIds = readFeatureIds(tables, columns, count, decoding); });
  if (removeNonFinite(points)) decoding.warn(tables["POSITION"], kNonFiniteWarning);
  if (points.positionsM.empty()) return {};

  Material material{.baseColor = points.colors.empty() ? constantColor(tables) : glm::vec4(1),
                    .unlit = points.normals.empty()};
  const auto isTranslucent = [](const glm::vec4& color) { return color.a < 1; };
  if (isTranslucent(material.baseColor) || std::ranges::any_of(points.colors, isTranslucent)) {
    material.alphaMode = AlphaMode::Blend;
  }
  points.material = static_cast<std::uint32_t>(decoding.model().materials.size());
  decoding.model().materials.push_back(material);

  std::vector<Mesh> meshes(1);
  meshes[0].primitives.push_back(std::move(points));
  meshes[0].instances.push_back({translation(positions.originM)});
  return meshes;
}

}  // namespace farside
