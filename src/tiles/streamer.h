#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/job_pool.h"
#include "farside/source.h"
#include "formats/packed_model.h"
#include "io/fetcher.h"
#include "space/datum.h"
#include "space/lens.h"
#include "space/oriented_box.h"
#include "tiles/ground_heights.h"

namespace farside {

/// Names one decoded content, from its arrival to its eviction. Small, and reused afterwards.
using ContentId = std::uint32_t;

struct TileView {
  glm::dmat4 bodyFromCamera{1};
  Lens lens;
  double errorPx = 12;
  /// Whether the body is drawn, so that its horizon hides tiles and height above it loosens the error.
  bool onGlobe = true;
  /// The viewer's clock. With one, refinement is sticky, levels cross-fade and a ring is preloaded. Without one,
  /// a complete selection depends on the view and the budget alone.
  std::optional<double> timeS;
  /// The longest shadow, from its caster. Tiles that may cast one into sight are chosen too.
  glm::dvec3 shadowM{0};
};

struct TileBudget {
  std::uint64_t bytes = 2400ULL << 20;
  std::uint64_t triangles = 48'000'000;
};

struct SelectedContent {
  ContentId content = 0;
  std::uint32_t source = 0;
  glm::dmat4 bodyFromModel{1};
  /// The distance between neighbouring points, which sizes them on screen.
  float pointSpacingM = 0;
  /// It is drawn where a pixel's dither value is in [from, to). Two levels that cross-fade share out [0, 1).
  float ditherFrom = 0;
  float ditherTo = 1;
};

struct TileSelection {
  /// In the order of the tree, whatever order they arrived in.
  std::vector<SelectedContent> contents;
  /// Everything that the view needs has been taken or has failed, and nothing is fading.
  bool complete = false;
  std::uint32_t loading = 0;
  /// Above 1 when the view did not fit the budget, and the error was multiplied by this.
  double coarsening = 1;
  std::uint64_t residentBytes = 0;
};

struct Arrival {
  ContentId content = 0;
  PackedModel model;
};

struct Underside;

struct SourceExtent {
  /// In the body's frame, after `origin` and `shiftM`.
  OrientedBox box;
  /// False for a source in coordinates of its own, with no place on a globe.
  bool onGlobe = false;
  /// The body that the source says it is on.
  Ellipsoid ellipsoid = kWgs84;
  /// What a first view should show. See `boxesOfDetail`.
  std::vector<OrientedBox> detail;
  /// Faults in the source's own file that were worked around, such as outlines that were left out.
  std::vector<Problem> warnings;
  /// How it meets the ground. Null until it is set from `TileStreamer::readUnderside`.
  std::shared_ptr<const Underside> underside;
};

/// Chooses, loads and evicts the tiles of one body's sources, under one budget. Use it from one thread.
class TileStreamer {
 public:
  /// Decoding and packing run on `executor`, and so does `ground`, which footprints stand on. It must therefore not
  /// wait for other jobs of that executor. Without it they stand on the ellipsoid.
  TileStreamer(const Ellipsoid& body, Executor& executor, GroundHeights ground = {});
  ~TileStreamer();

  /// Starts to open a source, and returns its number.
  std::uint32_t add(const Source& source, std::shared_ptr<Fetcher> fetcher);
  /// Nothing while the source is still opening; an error if it cannot be opened at all.
  std::optional<Result<SourceExtent>> extent(std::uint32_t source);
  /// Reads the coarse tiles of a source that has opened, and waits for them. Only a scene with a ground needs it.
  std::shared_ptr<const Underside> readUnderside(std::uint32_t source, const Datum& datum);

  /// Picks what to draw now, asks for what is missing, withdraws what is no longer wanted, and evicts. Never waits.
  const TileSelection& update(const TileView& view, const TileBudget& budget);
  /// Blocks until a fetch or a decode has ended since the last `update` or `extent`, or for at most `seconds`.
  void waitForProgress(double seconds);

  /// The most urgent decoded content. Once taken, it counts as drawable.
  std::optional<Arrival> takeArrival();
  /// Taken contents that are no longer kept. Release them before taking more arrivals, which may reuse their ids.
  std::vector<ContentId> takeEvictions();

  /// What failed among the files that the last view needed, sorted.
  std::vector<Problem> missing() const;
  /// Those of the services and of the selected tiles, merged and ordered as their providers ask.
  std::vector<Credit> credits() const;
  /// The properties of a taken content's features. May be null.
  std::shared_ptr<const FeatureTable> features(ContentId content) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace farside
