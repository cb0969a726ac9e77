#pragma once

#include <optional>
#include <string>
#include <vector>

namespace farside {

/// A place on a body: degrees, east positive, and metres above the ellipsoid. It is geodetic on the Earth, and
/// planetocentric elsewhere.
struct Location {
  double latitudeDeg = 0;
  double longitudeDeg = 0;
  double heightM = 0;

  bool operator==(const Location&) const = default;
};

/// What a source's heights are measured from. Sea level is the geoid on the Earth, and the areoid on Mars.
enum class HeightDatum { Ellipsoid, Sea };

/// Something to draw, and how to place it.
struct Source {
  /// A file, a folder, a URL, `ion:ASSET` or `google`.
  std::string address;
  /// Puts the source's own origin here, with x east, y north and z up.
  std::optional<Location> origin;
  /// Raises the source along the local vertical.
  double shiftM = 0;
  /// `Name: value` lines, sent only to the source's own host.
  std::vector<std::string> headers;
  /// For a source of heights that does not say itself.
  std::optional<HeightDatum> datum;
  /// For a source of colours, which it makes an overlay. From 0 to 1.
  std::optional<double> opacity;
};

/// An attribution that a provider asks for. Always plain text.
struct Credit {
  std::string text;
  /// False if the provider allows it to be folded away behind a link.
  bool onScreen = true;

  bool operator==(const Credit&) const = default;
};

}  // namespace farside
