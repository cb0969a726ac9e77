#pragma once

#include <optional>

#include "formats/binary.h"
#include "formats/decoding.h"

namespace farside {

/// Reads the magic, version and length that start every 3D Tiles 1.0 tile, and returns the length.
std::uint32_t readTileHeader(ByteReader& reader);

/// The byte lengths of a tile's tables, in the order of its header.
struct TableSizes {
  std::uint32_t featureJson = 0;
  std::uint32_t featureBinary = 0;
  std::uint32_t batchJson = 0;
  std::uint32_t batchBinary = 0;
};

/// The feature table and batch table of a b3dm, i3dm or pnts tile. No alignment is assumed.
class TileTables {
 public:
  TileTables(ByteReader& reader, const TableSizes& sizes);

  /// A field of the feature table.
  Json operator[](std::string_view name) const { return featureJson_.root()[name]; }
  ByteView featureBinary() const { return featureBinary_; }
  bool hasBatchTable() const { return !trimJson(batchJson_).empty(); }

  /// A value for the whole tile, whether it is in the JSON or in the binary body.
  std::uint64_t count(std::string_view name) const;
  glm::dvec3 vector(std::string_view name) const;
  glm::dvec3 rtcCenterM() const { return (*this)["RTC_CENTER"] ? vector("RTC_CENTER") : glm::dvec3(0); }

  /// A value for each of `count` points or instances, if the table has it.
  std::optional<NumberArray> find(std::string_view name, std::uint64_t count, ElementType type) const;
  std::optional<NumberArray> findBatchIds(std::uint64_t count) const;

  /// Adds a copy of the batch table to the model's features. `draco` holds any of its columns that are compressed.
  FeatureRange addFeatures(std::uint64_t count, Decoding& decoding, ByteView draco = {}) const;

 private:
  JsonDocument featureJson_;
  ByteView featureBinary_;
  ByteView batchJson_;
  ByteView batchBinary_;
};

/// Positions as offsets from an origin, so that quantised ones lose nothing by becoming floats.
struct TilePositions {
  glm::dvec3 originM{0};
  std::vector<glm::vec3> offsetsM;
};

/// From POSITION or POSITION_QUANTIZED, and RTC_CENTER.
TilePositions readPositions(const TileTables& tables, std::uint64_t count, Decoding& decoding);

/// Unit vectors from their octahedral form (Cigolle and others 2014), given as two normalised unsigned integers.
std::vector<glm::vec3> readOctahedral(const NumberArray& array, Decoding& decoding);

}  // namespace farside
