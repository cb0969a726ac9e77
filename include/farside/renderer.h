#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "farside/frame.h"
#include "farside/inspection.h"
#include "farside/options.h"
#include "farside/platform.h"
#include "farside/sky.h"

namespace farside {

struct Setup {
  std::vector<Source> sources;
  Options options;
  /// Only the sources, lit from the camera, on black. So are sources that have no place on a globe.
  bool bare = false;
  /// Adds the keyless map services, allows CelesTrak, and lets files on disk link to servers.
  bool online = false;
  /// Part of an adapter's name, or its number. Empty for the best.
  std::string device;
  /// For `present`.
  std::optional<NativeWindow> window;
  std::string ionToken;
  std::string googleKey;
  /// What the sources are on, unless they say themselves. Empty for the Earth.
  std::string body;
  /// The day of any overlay that changes daily, such as `2026-08-23`.
  std::string date = "2027-03-20";
};

struct BenchmarkPlan {
  int frames = 30;
  /// How far the camera flies, level and along its heading. It sways a little even if this is zero.
  double travelM = 0;
  /// How far the clock runs, from the first frame to the last.
  double clockS = 0;
};

/// Times and counts are medians over the frames.
struct Benchmark {
  std::string device;
  std::string rasterPath;
  /// From an open device to the first complete frame.
  double completeS = 0;
  /// For ground that is invented, and else zero: the time to make it all again with the pipelines ready, and the GPU's
  /// time for a patch.
  double groundCompleteS = 0;
  double patchMs = 0;
  /// Wall time, with the GPU waited for.
  double frameMs = 0;
  double cpuMs = 0;
  double worstCpuMs = 0;
  double gpuMs = 0;
  /// From other frames, since timing each pass slows the whole a little.
  std::vector<std::pair<std::string, double>> passesMs;
  TileCounts counts;
  GroundCounts ground;
  std::uint64_t peakResidentBytes = 0;
  std::uint64_t peakDeviceBytes = 0;
  std::vector<Problem> missing;
};

/// What a frame takes from the film that it is part of.
struct Continuity {
  /// For the flow and the shutter. Without it, nothing has moved.
  std::optional<View> before;
  /// As `Frame::exposure`, instead of the meter's.
  std::optional<double> exposure;
};

/// What `present` has shown.
struct Presented {
  TileCounts counts;
  GroundCounts ground;
  /// Nothing will change until the view does.
  bool settled = false;
  /// To the nearest thing in sight, a frame or two ago. Infinite if there is only sky.
  double nearestM = 0;
};

/// What a pixel shows of a source.
struct Picked {
  std::string source;
  Location at;
  double depthM = 0;
  std::optional<std::uint32_t> featureId;
  /// A JSON object of the feature's properties.
  std::string propertiesJson = "{}";
};

/// Draws the Solar System, the stars and the sources. Use it from one thread. Its methods throw Error.
class Renderer {
 public:
  /// Waits until the device and the sources' first files are open.
  explicit Renderer(const Setup& setup);
  ~Renderer();

  /// The address of the body that the sources are on.
  std::string body() const;
  /// Whether the setup names tiles or models, rather than only maps and catalogues.
  bool hasNamedTiles() const;
  /// A camera that has all of the sources in sight or, with none, their body. It keeps the lens, size and instant.
  View framing(View view, const std::optional<Look>& look = {}) const;
  /// The same, but with no sources it goes to where the body, star or satellite of that name shows well.
  View framingFor(const View& view, std::string_view name) const;
  /// `view`, turned to face the body, star or satellite of that name.
  View facing(const View& view, std::string_view name) const;

  /// Of whatever is drawn at the view's latitude and longitude: ground, water or tiles. It waits for them.
  double surfaceHeightM(const View& view);
  /// The same, without the tiles. Nothing where no ground is drawn.
  std::optional<double> groundHeightM(const View& view);
  const Setup& setup() const;

  /// Waits for all that the view needs. The same setup and view give the same bytes on one device.
  Frame render(const View& view, const Outputs& outputs = {}, const Continuity& continuity = {});
  /// The exposure that `render` would give a view, from a small picture of it.
  double meter(const View& view);
  /// Nothing if the pixel shows no source. It draws only what has already arrived unless `wait`.
  std::optional<Picked> pick(const View& view, std::uint32_t x, std::uint32_t y, bool wait = true);
  Benchmark benchmark(const View& view, const BenchmarkPlan& plan = {});

  /// Draws what has arrived into the window, and never waits. `clockS` runs fades, and `note` is shown over the
  /// credits.
  Presented present(const View& view, double clockS, const std::string& note = "");
  /// What failed among the files that the last view needed.
  std::vector<Problem> missing() const;
  /// What was skipped in the sources, and what was amiss with the last view.
  std::vector<Problem> warnings() const;
  /// What was guessed about the sources, such as that a file's heights are above sea level.
  std::vector<std::string> assumptions() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Reads all of one source, with the network settings of `setup`. It needs no device.
Inspection inspect(const Source& source, const Setup& setup);

/// Finds a body, a star or one of the setup's satellites, from the view's body and at its instant. It needs no device.
Whereabouts where(std::string_view name, const View& view, bool hasPlace, const Setup& setup);

}  // namespace farside
