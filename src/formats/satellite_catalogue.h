#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/bytes.h"
#include "farside/error.h"
#include "space/instant.h"

namespace farside {

/// One object's mean elements, which mean something only to SGP4.
struct SatelliteElements {
  /// These two may be empty. A designator has the form `1998-067A`.
  std::string name;
  std::string designator;
  std::uint32_t number = 0;
  Instant epoch;
  double revolutionsPerDay = 0;
  double eccentricity = 0;
  double inclinationDeg = 0;
  double nodeDeg = 0;
  double perigeeDeg = 0;
  double meanAnomalyDeg = 0;
  /// B*.
  double dragPerEarthRadius = 0;
};

struct SatelliteCatalogue {
  /// In the file's order, duplicates included.
  std::vector<SatelliteElements> records;
  /// One for each bad record. `where` names its line and field, but not the file.
  std::vector<Problem> skipped;
};

enum class CatalogueFormat { Tle, OmmCsv, OmmJson, OmmXml };
enum class TleChecksums { Check, Ignore };

inline constexpr std::size_t kMostCatalogueRecords = 1'000'000;

/// From the first 64 KiB alone.
std::optional<CatalogueFormat> identifyCatalogue(ByteView bytes);

/// Throws Error if the file as a whole cannot be read.
SatelliteCatalogue readCatalogue(ByteView bytes, TleChecksums checksums = TleChecksums::Check);

/// Up to nine digits, or Alpha-5, in which `A0000` is 100000.
std::optional<std::uint32_t> parseCatalogueNumber(std::string_view text);

/// Day 1.0 is the first midnight of the year. Nothing if the year has no such day.
std::optional<Instant> instantOfDay(int year, double day);

/// `98067A` as `1998-067A`. Anything else is unchanged.
std::string fullDesignator(std::string_view text);

}  // namespace farside
