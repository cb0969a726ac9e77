#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "farside/error.h"
#include "farside/source.h"
#include "farside/view.h"

namespace farside {

/// What to bring back from the device.
struct Outputs {
  bool picture = true;
  bool radiance = false;
  bool depth = false;
};

/// The tiles chosen for a frame, before the GPU culls any part of them.
struct TileCounts {
  std::uint64_t tiles = 0;
  std::uint64_t triangles = 0;
  std::uint64_t points = 0;
  std::uint64_t texels = 0;
  /// Of all tiles on the device, chosen or not.
  std::uint64_t residentBytes = 0;
  std::uint32_t loading = 0;
  /// Above 1 when the view did not fit the budget, and `tiles.error` was multiplied by this.
  double coarsening = 1;
};

/// The patches of ground chosen for a frame, of 8,192 triangles each.
struct GroundCounts {
  std::uint64_t patches = 0;
  std::uint32_t loading = 0;
  /// As for tiles, with `ground.memory` and `ground.error`.
  double coarsening = 1;
};

struct SatelliteCounts {
  std::uint64_t all = 0;
  /// These two are not drawn.
  std::uint64_t decayed = 0;
  std::uint64_t docked = 0;
  std::uint64_t stale = 0;
};

/// One complete frame. Rows run from the top. An output that was not asked for is empty.
struct Frame {
  View view;
  /// sRGB, four bytes a pixel.
  std::vector<std::uint8_t> picture;
  /// Linear sRGB in cd/m², three floats a pixel.
  std::vector<float> radiance;
  /// Metres along the view axis. Infinite for the sky.
  std::vector<float> depthM;

  /// What the frame needed and could not get.
  std::vector<Problem> missing;
  std::vector<Problem> warnings;
  std::vector<Credit> credits;
  std::vector<std::string> sources;
  /// Such as that a file's heights were taken as above sea level.
  std::vector<std::string> assumptions;
  /// What the picture shows that no one has measured, such as `moon: rocks`.
  std::vector<std::string> invented;
  TileCounts counts;
  GroundCounts ground;
  std::optional<SatelliteCounts> satellites;
  bool bare = false;
  /// Of the ellipsoid that the view is measured on.
  std::array<double, 3> radiiM{};
  /// Four rows, in that body's rotating frame.
  std::array<std::array<double, 4>, 4> bodyFromCamera{};
  /// From the camera. These two are not set in a bare frame.
  Bearing sun;
  std::array<double, 3> sunInBody{};
  /// The address of the body whose surface is nearest.
  std::string activeBody;
  std::string device;
  std::string rasterPath;
  double loadS = 0;
  double drawS = 0;

  /// By the extension: the picture to .png or .jpg, and the radiance to .npy. A file appears whole or not at all.
  void save(const std::filesystem::path& path) const;
  void saveDepth(const std::filesystem::path& path) const;
  void saveReport(const std::filesystem::path& path) const;
};

/// What `save`, `saveDepth` and `saveReport` will need for these paths, of which the last two may be empty. Throws if
/// one cannot be written or would overwrite a source, so that long work need not be done first.
Outputs outputsFor(const std::filesystem::path& image, const std::filesystem::path& depth,
                   const std::filesystem::path& report, const std::vector<Source>& sources);

}  // namespace farside
