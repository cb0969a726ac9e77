#pragma once

#include <cmath>
#include <glm/gtc/type_precision.hpp>
#include <memory>
#include <optional>
#include <string>

#include "cosmos/body.h"
#include "ground/survey.h"

namespace farside {

/// Every method is safe from any thread, and none throws. The ones that take a survey may wait for a disk or a server.
class GroundSource {
 public:
  virtual ~GroundSource() = default;

  virtual GeoBox extent() const = 0;
  /// The distance between its samples where they are closest in the survey's box, which has no places. It may err on
  /// the fine side for a large box. Infinite if it has nothing there.
  virtual double spacingM(Survey& survey) const = 0;
  virtual std::vector<Credit> credits() const { return {}; }
};

struct SourceHeight {
  /// Above the ellipsoid.
  double heightM = 0;
  /// 0 where it has no data. It rises to 1 over a margin inside the data's edges and round its holes.
  float weight = 0;
  /// From -1 on land to 1 on water, and through 0 smoothly at the shore. NaN if the source has no mask.
  float wetness = NAN;
};

class HeightSource : public GroundSource {
 public:
  /// Each answer depends on its own place and on `spacingM` alone, to the last bit: neighbouring patches meet only
  /// because of that. It is continuous in the place. With a spacing of zero it is the plain measurement, which has a
  /// weight of 1 right up to the data's edge; with one finer than the data's, it is smooth, with no facets.
  virtual void sample(Survey& survey, std::span<SourceHeight> heights) const = 0;
};

struct Legend {
  std::string title;
  /// Labels and their sRGB colours, in order.
  std::vector<std::pair<std::string, glm::u8vec3>> entries;
};

class ColorSource : public GroundSource {
 public:
  /// sRGB with straight alpha, which is 0 where it has no data.
  virtual void sample(Survey& survey, std::span<glm::u8vec4> colors) const = 0;
  /// An overlay shows data rather than the ground's own colour, and lies over water too.
  virtual bool isOverlay() const { return false; }
  virtual std::optional<Legend> legend() const { return std::nullopt; }
};

/// What one of the user's sources turned out to hold. Either may be null.
struct GroundLayer {
  std::shared_ptr<const HeightSource> heights;
  std::shared_ptr<const ColorSource> colors;
  float opacity = 1;
  /// Where the source itself says which body it is on.
  std::optional<BodyId> body;
  /// Such as that its heights have been taken as above sea level.
  std::vector<std::string> assumptions;
  std::vector<Problem> warnings;
  /// At its finest. Zero if that is not known.
  std::uint64_t texels = 0;
};

}  // namespace farside
