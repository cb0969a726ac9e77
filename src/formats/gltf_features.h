#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "formats/gltf_file.h"

namespace farside {

/// Where the ids of a primitive's vertices, or of a node's instances, come from.
struct FeatureIdSet {
  /// The attribute that holds each one's row. If there is none, rows count up from zero.
  std::string attribute;
  FeatureRange range;
  std::optional<std::uint64_t> nullRow;
};

/// Adds a glTF file's property tables to the model's features. What is broken gives a warning, and no ids.
class GltfFeatures {
 public:
  /// `batch` is the table of the b3dm around the file, if there is one.
  GltfFeatures(GltfFile& file, FeatureRange batch) : file_(file), batch_(batch) {}

  void requestSchema() const;
  std::optional<FeatureIdSet> ofPrimitive(Json primitive);
  std::optional<FeatureIdSet> ofInstances(Json node);
  /// `rows` holds the set's attribute, if it has one.
  std::vector<std::uint32_t> readIds(const FeatureIdSet& set, const std::optional<NumberArray>& rows,
                                     std::size_t firstRow, std::size_t count) const;

 private:
  Json metadata() const { return file_.root()["extensions"]["EXT_structural_metadata"]; }
  std::optional<FeatureIdSet> chooseSet(Json sets);
  FeatureRange rangeOfTable(Json reference);
  FeatureRange rangeWithoutTable();

  GltfFile& file_;
  FeatureRange batch_;
  std::vector<Json> tables_;
  std::map<std::size_t, FeatureRange> tableRanges_;
  std::optional<FeatureRange> rangeWithoutTable_;
  std::shared_ptr<const Bytes> schema_;
};

}  // namespace farside
