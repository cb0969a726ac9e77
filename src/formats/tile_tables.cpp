#include "formats/tile_tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "formats/batch_table.h"

namespace farside {
namespace {

JsonDocument parseFeatureTable(ByteView text) {
  return JsonDocument(trimJson(text).empty() ? asBytes(std::string_view("{}")) : text, "featureTable");
}

}  // namespace

std::uint32_t readTileHeader(ByteReader& reader) {
  const auto [magic, version, size] = reader.read<std::array<std::uint32_t, 3>>("header");
  if (version != 1) {
    throw Error("header", fmt::format("{} version {} is not supported; expected 1", asText(bytesOf(magic)), version));
  }
  return size;
}

TileTables::TileTables(ByteReader& reader, const TableSizes& sizes)
    : featureJson_(parseFeatureTable(reader.take(sizes.featureJson, "featureTable"))),
      featureBinary_(reader.take(sizes.featureBinary, "featureTable")),
      batchJson_(reader.take(sizes.batchJson, "batchTable")),
      batchBinary_(reader.take(sizes.batchBinary, "batchTable")) {}

std::uint64_t TileTables::count(std::string_view name) const {
  const Json field = (*this)[name];
  if (field.isObject()) return static_cast<std::uint64_t>(find(name, 1, {ComponentType::Uint32})->at(0, 0));
  return field.isArray() && field.items().size() == 1 ? field.items().front().count() : field.count();
}

glm::dvec3 TileTables::vector(std::string_view name) const {
  const Json field = (*this)[name];
  if (field.isObject()) {
    const NumberArray array = *find(name, 1, {ComponentType::Float32, 3});
    return {array.at(0, 0), array.at(0, 1), array.at(0, 2)};
  }
  const auto [x, y, z] = field.numbers<3>();
  return {x, y, z};
}

std::optional<NumberArray> TileTables::find(std::string_view name, std::uint64_t count, ElementType type) const {
  const Json field = (*this)[name];
  if (!field) return std::nullopt;
  return NumberArray(featureBinary_, field["byteOffset"].count(), count, type, type.size(),
                     fmt::format("featureTable.{}", name));
}

std::optional<NumberArray> TileTables::findBatchIds(std::uint64_t count) const {
  const Json type = (*this)["BATCH_ID"]["componentType"];
  return find("BATCH_ID", count, {type ? tableComponentType(type) : ComponentType::Uint16});
}

FeatureRange TileTables::addFeatures(std::uint64_t count, Decoding& decoding, ByteView draco) const {
  if (!hasBatchTable()) return decoding.features().add(count);
  const auto source = std::make_shared<BatchTableSource>();
  source->rows = count;
  append(source->json, batchJson_);
  append(source->binary, batchBinary_);
  append(source->draco, draco);
  return decoding.features().add(count, batchJson_.size() + batchBinary_.size() + draco.size(),
                                 [source] { return openBatchTable(source); });
}

TilePositions readPositions(const TileTables& tables, std::uint64_t count, Decoding& decoding) {
  if (const auto plain = tables.find("POSITION", count, {ComponentType::Float32, 3})) {
    return {tables.rtcCenterM(), decoding.readVectors<glm::vec3>(*plain)};
  }
  const auto quantized = tables.find("POSITION_QUANTIZED", count, {ComponentType::Uint16, 3, true});
  if (!quantized) tables["POSITION"].fail("missing; expected POSITION or POSITION_QUANTIZED");
  TilePositions positions{tables.rtcCenterM() + tables.vector("QUANTIZED_VOLUME_OFFSET"),
                          decoding.readVectors<glm::vec3>(*quantized)};
  const glm::vec3 sizeM(tables.vector("QUANTIZED_VOLUME_SCALE"));
  for (glm::vec3& offsetM : positions.offsetsM) offsetM *= sizeM;
  return positions;
}

std::vector<glm::vec3> readOctahedral(const NumberArray& array, Decoding& decoding) {
  std::vector<glm::vec3> vectors = decoding.readVectors<glm::vec3>(array);
  for (glm::vec3& vector : vectors) {
    const glm::vec2 square = glm::vec2(vector) * 2.0F - 1.0F;
    const float z = 1 - std::abs(square.x) - std::abs(square.y);
    const float fold = std::max(-z, 0.0F);
    vector = glm::normalize(
        glm::vec3(square.x - std::copysign(fold, square.x), square.y - std::copysign(fold, square.y), z));
  }
  return vectors;
}

}  // namespace farside
