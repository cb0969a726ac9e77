#include "formats/gltf_features.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/property_table.h"

namespace farside {

void GltfFeatures::requestSchema() const {
  if (metadata()["propertyTables"] && !metadata()["schema"]) file_.request(metadata()["schemaUri"]);
}

std::optional<FeatureIdSet> GltfFeatures::ofPrimitive(Json primitive) {
  for (const char* name : {"_BATCHID", "BATCHID"}) {
    if (batch_.count > 0 && primitive["attributes"][name]) return FeatureIdSet{name, batch_};
  }
  return chooseSet(primitive["extensions"]["EXT_mesh_features"]["featureIds"]);
}

std::optional<FeatureIdSet> GltfFeatures::ofInstances(Json node) {
  return chooseSet(node["extensions"]["EXT_instance_features"]["featureIds"]);
}

std::vector<std::uint32_t> GltfFeatures::readIds(const FeatureIdSet& set, const std::optional<NumberArray>& rows,
                                                 std::size_t firstRow, std::size_t count) const {
  std::vector<std::uint32_t> ids = file_.decoding().readFeatureIds(rows, firstRow, count, set.range);
  if (set.nullRow && *set.nullRow < set.range.count) {
    std::ranges::replace(ids, static_cast<std::uint32_t>(set.range.first + *set.nullRow), kNoFeature);
  }
  return ids;
}

// A vertex has room for one id, so this takes the first set with a table, or else the first.
std::optional<FeatureIdSet> GltfFeatures::chooseSet(Json sets) {
  std::optional<FeatureIdSet> result;
  file_.decoding().tolerate(Problem::Severity::Warning, [&] {
    Json chosen;
    for (const Json& set : sets.items()) {
      if (!set["texture"] && (!chosen || (set["propertyTable"] && !chosen["propertyTable"]))) chosen = set;
    }
    if (!chosen) return;
    FeatureIdSet set;
    if (chosen["attribute"]) set.attribute = fmt::format("_FEATURE_ID_{}", chosen["attribute"].count());
    if (chosen["nullFeatureId"]) set.nullRow = chosen["nullFeatureId"].count();
    set.range = chosen["propertyTable"] ? rangeOfTable(chosen["propertyTable"]) : rangeWithoutTable();
    result = std::move(set);
  });
  return result;
}

FeatureRange GltfFeatures::rangeOfTable(Json reference) {
  if (tables_.empty()) tables_ = metadata()["propertyTables"].items();
  const auto [entry, isNew] = tableRanges_.try_emplace(reference.index(tables_.size()));
  if (!isNew) return entry->second;

  const Json table = tables_[entry->first];
  std::size_t sizeBytes = 0;
  const auto copy = [&](ByteView bytes) {
    file_.decoding().spend(bytes.size(), 1);
    sizeBytes += bytes.size();
    return Bytes(bytes.begin(), bytes.end());
  };
  if (!schema_) {
    const Json schema = metadata()["schema"];
    schema_ = std::make_shared<const Bytes>(schema ? copy(asBytes(schema.text()))
                                                   : copy(file_.load(metadata()["schemaUri"])));
  }
  const auto source = std::make_shared<PropertyTableSource>();
  source->name = fmt::format("propertyTables[{}]", entry->first);
  source->schema = schema_;
  source->table = copy(asBytes(table.text()));
  for (const auto& [name, property] : table["properties"].members()) {
    for (const char* field : {"values", "arrayOffsets", "stringOffsets"}) {
      if (const Json view = property[field]) source->bufferViews[view.count()] = copy(file_.bufferView(view));
    }
  }
  entry->second = file_.decoding().features().add(table["count"].count(), sizeBytes,
                                                  [source] { return openPropertyTable(source); });
  return entry->second;
}

// With no table to bound them, ids may be any numbers. A float attribute can hold those below 2^24.
FeatureRange GltfFeatures::rangeWithoutTable() {
  if (!rangeWithoutTable_) rangeWithoutTable_ = file_.decoding().features().add(1 << 24);
  return *rangeWithoutTable_;
}

}  // namespace farside
