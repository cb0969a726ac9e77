#pragma once

#include <cmath>
#include <functional>

#include "core/units.h"
#include "ground/patch_chooser.h"
#include "scene/camera.h"
#include "support/fixtures.h"

namespace farside::test {

/// Keeps its jobs until it is told to run them.
class HeldJobs final : public Executor {
 public:
  void submit(double /*priority*/, std::function<void()> job) override { jobs_.push_back(std::move(job)); }

  /// Runs a share of them, picked at random.
  void run(Random& random, double share) {
    for (std::function<void()>& job : std::exchange(jobs_, {})) {
      if (random.between(0, 1) < share) {
        job();
      } else {
        jobs_.push_back(std::move(job));
      }
    }
  }

 private:
  std::vector<std::function<void()>> jobs_;
};

/// A chooser that works on the test's own thread.
class Chosen {
 public:
  explicit Chosen(const std::shared_ptr<const Terrain>& terrain, std::size_t limit = 3000)
      : datum(datumOf(terrain->body())), chooser(terrain, jobs_, limit) {}

  /// One frame, after a share of the patches that were asked for have arrived.
  const GroundChoice& step(const View& view, double share, std::optional<double> clockS = {}) {
    jobs_.run(random_, share);
    while (chooser.cache().takeArrival()) continue;
    return chooser.update({.bodyFromCamera = bodyFromCamera(view, datum), .lens = lensOf(view), .timeS = clockS});
  }

  const GroundChoice& settle(const View& view, double share = 1) {
    for (;;) {
      if (const GroundChoice& choice = step(view, share); choice.isComplete) return choice;
    }
  }

  const Patch& patch(PatchKey key) { return *chooser.cache().find(key)->patch; }

 private:
  HeldJobs jobs_;
  Random random_{7};

 public:
  Datum datum;
  PatchChooser chooser;
};

inline std::shared_ptr<const Terrain> builtInEarth() {
  return std::make_shared<Terrain>(kEarth, std::vector<GroundLayer>());
}

inline glm::dvec3 directionOf(const glm::dvec2& placeDeg) {
  return upAt(geodeticFromLocation({placeDeg.y, placeDeg.x}));
}

inline GroundSample sampleAt(const Terrain& terrain, const glm::dvec2& placeDeg, double spacingM = 0) {
  Survey survey{{&placeDeg, 1}, 1, boxAround({&placeDeg, 1}), spacingM};
  GroundSample sample;
  terrain.sampleHeights(survey, {&sample, 1});
  return sample;
}

inline double drawnM(const Terrain& terrain, const glm::dvec2& placeDeg) {
  std::vector<Problem> missing;
  return drawnHeightsM(terrain, {&placeDeg, 1}, missing)[0];
}

/// The last value from `yes` towards `no` at which `holds`.
template <class Value, class Holds>
Value bisect(Value yes, Value no, const Holds& holds) {
  for (int i = 0; i < 32; ++i) {
    const Value middle = (yes + no) / 2.0;
    (holds(middle) ? yes : no) = middle;
  }
  return yes;
}

/// Longitudes and latitudes where a grid is most likely to tear: a corner and two edges of the cube, both poles and the
/// antimeridian. All but the north pole are on land.
inline constexpr std::array<glm::dvec2, 6> kAwkwardPlacesDeg{
    {{45, 35.26439}, {45, 30}, {0, 45}, {0, 90}, {0, -90}, {180, 67}}};

}  // namespace farside::test
