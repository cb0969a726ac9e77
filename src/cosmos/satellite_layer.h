#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/bytes.h"
#include "core/job_pool.h"
#include "core/result.h"
#include "farside/error.h"
#include "formats/model.h"
#include "space/instant.h"

namespace farside {

/// In TEME, SGP4's own frame.
struct SatelliteState {
  glm::dvec3 positionM{0};
  glm::dvec3 velocityMPerS{0};
};

struct SatelliteFix {
  std::string name;
  std::uint32_t number = 0;
  SatelliteState state;
  /// From the elements' epoch to the instant.
  double ageS = 0;
  bool isStale = false;
};

/// Laid out as the GPU reads it.
struct SatellitePoint {
  glm::vec3 positionM{0};
  /// Its usual area times its albedo. Zero for one that is not drawn: decayed, docked, or the station itself.
  float reflectingAreaM2 = 0;
  glm::vec3 velocityMPerS{0};
  /// 1 if its elements are stale, and else 0.
  float staleness = 0;
};

inline constexpr std::uint32_t kTrailPoints = 129;

/// All of the satellites at one instant, in TEME.
struct SatelliteSnapshot {
  Instant instant;
  /// Always the same length and order.
  std::vector<SatellitePoint> points;
  /// `kTrailPoints` for each trail: one orbit, from the oldest point to the satellite.
  std::vector<glm::vec3> trailsM;
  std::uint32_t decayed = 0;
  std::uint32_t docked = 0;
  std::uint32_t stale = 0;
};

/// Whether bytes, which are not gzipped, are TLEs or OMM as CSV, JSON or XML. Quick on a large file of anything.
bool isSatelliteCatalogue(ByteView bytes);

/// The satellites of some catalogues, propagated on workers. Use it from one thread.
class SatelliteLayer {
 public:
  /// `trails` is a comma-separated list of catalogue numbers and parts of names.
  SatelliteLayer(Executor& executor, std::string trails);
  ~SatelliteLayer();

  /// Returns a warning for each record that it skipped. Throws Error if there is no good one. Call it before the rest.
  std::vector<Problem> add(const std::string& name, ByteView catalogue);
  std::size_t size() const;

  /// By catalogue number or name. Nothing if there is none, and an Error if several match or it has decayed.
  std::optional<Result<SatelliteFix>> find(std::string_view name, Instant instant) const;
  /// The International Space Station, if it is in the catalogues and in orbit. Quick enough for each frame.
  std::optional<SatelliteState> station(Instant instant) const;

  /// Never waits: the newest snapshot, or null before the first. Starts another if that one is a second or more off.
  std::shared_ptr<const SatelliteSnapshot> latest(Instant instant);
  /// Waits for one of exactly this instant.
  std::shared_ptr<const SatelliteSnapshot> exact(Instant instant);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// The station in metres, with x along its flight, y to starboard and z towards the Earth. `gltf` is a user's model,
/// which is centred and scaled to the true span; without one it is a simple built-in model. Throws Error.
Model stationModel(ByteView gltf = {});

}  // namespace farside
