#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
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
  bool normals = false;
  bool labels = false;
  bool flow = false;
};

/// Where to write a frame. Any may be empty.
struct OutputFiles {
  /// The picture as .png or .jpg, or the radiance as .npy or .exr.
  std::filesystem::path image;
  /// These four are .npy or .exr.
  std::filesystem::path depth;
  std::filesystem::path normals;
  std::filesystem::path labels;
  std::filesystem::path flow;
  std::filesystem::path report;

  static constexpr std::array kAll{&OutputFiles::image,  &OutputFiles::depth, &OutputFiles::normals,
                                   &OutputFiles::labels, &OutputFiles::flow,  &OutputFiles::report};
};

/// What one id of a frame's labels means.
struct Label {
  std::uint32_t id = 0;
  /// `sky`, `body` for one that is drawn whole, `ground`, `water`, `rock`, `model` or `points`.
  std::string kind;
  std::string body;
  std::string source;
  std::optional<std::uint32_t> feature;
  /// A JSON object of the feature's properties.
  std::string propertiesJson = "{}";
  /// Whether some or all of its shape is.
  bool isInvented = false;

  bool operator==(const Label&) const = default;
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
  /// Unit vectors in the camera's axes, three floats a pixel. Zero for the sky.
  std::vector<float> normals;
  /// Each pixel less where its point was in the frame before, two floats a pixel. NaN if that was behind the camera.
  std::vector<float> flowPx;
  std::vector<std::uint32_t> labels;
  std::vector<Label> labelKey;
  /// What turned cd/m² into shares of white. Zero with no picture.
  double exposure = 0;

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

  /// A file appears whole or not at all.
  void save(const OutputFiles& files) const;
  void save(const std::filesystem::path& image) const { save(OutputFiles{image}); }
};

/// What `save` will need for these files. Throws if one cannot be written or would overwrite a source, so that long
/// work need not be done first.
Outputs outputsFor(const OutputFiles& files, const std::vector<Source>& sources);

}  // namespace farside
