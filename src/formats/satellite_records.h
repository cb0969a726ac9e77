#pragma once

#include <functional>

#include "formats/satellite_catalogue.h"
#include "formats/text_rows.h"

// What the readers of TLE and OMM share.
namespace farside {

/// Nothing was launched before 1957.
constexpr int yearFromTwoDigits(int digits) { return digits + (digits < 57 ? 2000 : 1900); }

/// A field's text as a message may quote it.
std::string quotedField(std::string_view text);

/// What a number of the elements may be, and what each format calls it.
struct ElementField {
  double SatelliteElements::* member;
  std::string_view ommName;
  std::string_view tleName;
  double lowest;
  double highest;

  /// Throws an Error with no `where` unless there is a value and it is in range. `text` is what was read.
  double checked(std::optional<double> value, std::string_view text) const;
};

inline constexpr ElementField kMeanMotion{&SatelliteElements::revolutionsPerDay, "MEAN_MOTION", "mean motion", 1e-5,
                                          20};
inline constexpr ElementField kEccentricity{&SatelliteElements::eccentricity, "ECCENTRICITY", "eccentricity", 0,
                                            0.9999999};
inline constexpr ElementField kInclination{&SatelliteElements::inclinationDeg, "INCLINATION", "inclination", 0, 180};
inline constexpr ElementField kNode{&SatelliteElements::nodeDeg, "RA_OF_ASC_NODE", "ascending node", -360, 360};
inline constexpr ElementField kPerigee{&SatelliteElements::perigeeDeg, "ARG_OF_PERICENTER", "argument of perigee", -360,
                                       360};
inline constexpr ElementField kMeanAnomaly{&SatelliteElements::meanAnomalyDeg, "MEAN_ANOMALY", "mean anomaly", -360,
                                           360};
inline constexpr ElementField kDrag{&SatelliteElements::dragPerEarthRadius, "BSTAR", "B*", -1000, 1000};

/// These throw an Error with no `where`.
std::uint32_t checkedCatalogueNumber(std::string_view text);
void checkEphemerisType(std::string_view text);

/// Adds what `read` returns, or a warning if it throws Error.
void addRecord(SatelliteCatalogue& catalogue, const std::function<SatelliteElements()>& read);

/// Whether these are the two lines of one TLE, however damaged.
bool looksLikeTle(std::string_view first, std::string_view second);

SatelliteCatalogue readTles(std::string_view text, TleChecksums checksums);
SatelliteCatalogue readOmmCsv(std::string_view text);
SatelliteCatalogue readOmmJson(std::string_view text);
SatelliteCatalogue readOmmXml(std::string_view text);

}  // namespace farside
