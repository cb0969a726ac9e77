#pragma once

#include <functional>

#include "farside/renderer.h"

namespace farside {

/// One camera of a path, as its file gives it. What it leaves out is as for `render`.
struct Waypoint {
  /// What the height of `at` is above: the ellipsoid, whatever is drawn there, the ground without tiles, or the ground
  /// under the path's first point.
  enum class Above : std::uint8_t { Ellipsoid, Surface, Ground, Takeoff };

  double seconds = 0;
  std::optional<std::string> place;
  std::optional<std::string> body;
  std::optional<Location> at;
  Above above = Above::Ellipsoid;
  std::optional<Look> look;
  std::optional<std::string> target;
  std::optional<double> verticalFovDeg;
  std::optional<std::string> time;
  std::optional<std::string> date;
};

enum class PathKind : std::uint8_t {
  /// The camera eases from rest to rest, climbs between far points, and keeps above the ground.
  Keyframes,
  /// It goes just where it was recorded.
  Log,
  /// Each point is one frame, with no bearing on the next.
  Poses,
};

struct Path {
  PathKind kind = PathKind::Keyframes;
  std::vector<Waypoint> points;
  /// Such as that its altitudes were taken as above sea level.
  std::vector<std::string> assumptions;
};

/// Keyframes in JSON, or poses in CSV, which are on `body`. Throws Error.
Path readPath(const std::filesystem::path& file, std::string_view body = "earth");

struct Keyframe {
  double seconds = 0;
  View view;
  /// Of what lies under the camera, above the ellipsoid.
  double surfaceM = 0;
};

/// A camera as a function of time alone.
class Flight {
 public:
  /// Times must rise. Throws UsageError.
  explicit Flight(std::vector<Keyframe> keys, PathKind kind = PathKind::Keyframes);

  PathKind kind() const { return kind_; }
  const std::vector<Keyframe>& keys() const { return keys_; }
  double seconds() const { return keys_.back().seconds - keys_.front().seconds; }
  /// From its start. It rests before that and after its end.
  View at(double seconds) const;

 private:
  bool isHop(std::size_t leg) const;

  std::vector<Keyframe> keys_;
  PathKind kind_;
};

struct FilmPlan {
  /// Each name holds the frame's number, as in `frames/%05d.png`. The image may instead be one .mp4.
  OutputFiles files;
  double fps = 30;
  /// Stretches the flight to this long.
  std::optional<double> seconds;
  /// The part to make, from 0 and without its end.
  std::uint32_t firstFrame = 0;
  std::optional<std::uint32_t> endFrame;
  /// Only a sheet of 24 small frames, to `files.image`.
  bool isPreview = false;

  /// Throws, as `shootFilm` would, if it cannot be carried out. It makes the folders.
  void check(const std::vector<Source>& sources) const;
};

struct Film {
  /// Of the whole film, and then those of this part that were drawn and that an earlier run had left.
  std::uint32_t frames = 0;
  std::uint32_t drawn = 0;
  std::uint32_t resumed = 0;
  double seconds = 0;
  std::vector<Problem> missing;
  std::vector<Problem> warnings;
};

/// Each frame is complete, and depends on the flight and its own number alone. A run that was cut short, or that missed
/// some data, leaves a record, and the same run then makes only what is left. Throws Error.
Film shootFilm(Renderer& renderer, const Flight& flight, const FilmPlan& plan,
               const std::function<void(std::uint64_t done, std::uint64_t all)>& progress = {});

}  // namespace farside
