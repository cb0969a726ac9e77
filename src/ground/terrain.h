#pragma once

#include "formats/image.h"
#include "ground/ground_source.h"

namespace farside {

/// Laid out as the GPU reads it.
struct GroundSample {
  /// Of the land, or of the water over it, above the ellipsoid.
  float surfaceM = 0;
  /// Negative on land, and through 0 smoothly at the shore, so that it can be interpolated.
  float waterDepthM = -1;
};

/// Makes the ground meet 3D Tiles. It has the last word, after all of the sources.
class Footing {
 public:
  virtual ~Footing() = default;
  /// As GroundSource's.
  virtual double spacingM(const GeoBox& box) const = 0;
  /// As HeightSource::sample. `measured` is how far each sample comes from better data than the atlas, from 0 to 1.
  virtual void adjust(const Survey& survey, std::span<const float> measured, std::span<GroundSample> samples) const = 0;
};

class Invention;

/// All of one body's heights and colours: the built-in atlas or its figure, with the layers over that. Heights are
/// layered by resolution, and colours in the order given. Safe from any thread.
class Terrain {
 public:
  Terrain(BodyId body, std::vector<GroundLayer> layers, std::shared_ptr<const Footing> footing = {},
          std::shared_ptr<const Invention> invention = {});
  ~Terrain();

  BodyId body() const;
  const std::vector<GroundLayer>& layers() const;
  /// What continues it. Null if nothing does. The heights below are without it.
  const Invention* invention() const;
  /// False for a plain ellipsoid.
  bool hasHeights() const;
  /// Whether it has heights for all of the body, or nearly.
  bool coversBody() const;
  /// No ground lies further than this from the ellipsoid. It is quick, and need not be tight.
  double reliefM() const;
  /// The same, for how far below it the land or water lies.
  double lowestM() const;

  /// As GroundSource's, over all of them. The first counts coasts as heights.
  double heightSpacingM(Survey& survey) const;
  double colorSpacingM(Survey& survey) const;

  /// As HeightSource::sample.
  void sampleHeights(Survey& survey, std::span<GroundSample> samples) const;
  /// The ground or the sea's bed above the ellipsoid, from the finest data, with no footing. NaN where there is none.
  void measureHeights(Survey& survey, std::span<double> heightsM) const;
  /// One texel a place, with straight alpha. Empty if it is all clear. Imagery and overlays come apart, since only
  /// imagery lies under the water.
  Image sampleColors(Survey& survey, bool overlays) const;

  /// Of the sources that touch the box.
  std::vector<Credit> credits(const GeoBox& box) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace farside
