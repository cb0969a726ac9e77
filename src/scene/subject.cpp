#include "scene/subject.h"

#include <algorithm>
#include <cmath>

namespace farside {
namespace {

/// Of a world with seas, whose own albedo may be only that of its rock.
constexpr double kCloudyAlbedo = 0.4;

}  // namespace

Subject subjectOf(const FrameDescription& frame) {
  Subject subject;
  if (!frame.heavens) return subject;
  const glm::dvec2 sizePx(frame.lens.sizePx);
  double bestScore = 0;
  for (const SeenBody& body : frame.heavens->bodies) {
    if (body.centreM.z <= body.reachM) continue;
    const glm::dvec2 centrePx = frame.lens.project(body.centreM) + 0.5;
    const double reachPx = body.reachM / body.centreM.z * frame.lens.focalPx;
    const glm::dvec2 low = glm::clamp((centrePx - reachPx) / sizePx, 0.0, 1.0);
    const glm::dvec2 high = glm::clamp((centrePx + reachPx) / sizePx, 0.0, 1.0);
    // As a share of the picture's height. The Moon through a normal lens is too small, and a landscape too large.
    const double width = std::sqrt((high.x - low.x) * (high.y - low.y) * sizePx.x / sizePx.y);
    const double weight =
        isStar(body.id) ? glm::smoothstep(0.12, 0.3, width)
                        : glm::smoothstep(0.012, 0.028, width) * glm::smoothstep(2.0, 1.0, 2 * reachPx / sizePx.y);
    // The largest lit disc wins, but the Sun beats the Moon that hides it.
    const double lit =
        1.1 - glm::dot(glm::normalize(body.toSunM + 1e-9), glm::normalize(-glm::dvec3(body.bodyFromCamera[3])));
    const double score = weight * width * (isStar(body.id) ? 100 : lit);
    if (score <= bestScore) continue;
    bestScore = score;
    const double albedo = isStar(body.id)
                              ? 1
                              : std::max(bodyOf(body.id).geometricAlbedo,
                                         bodyOf(body.id).nature.liquid == Liquid::Water ? kCloudyAlbedo : 0);
    subject = {glm::vec4(low, high), static_cast<float>(weight),
               static_cast<float>(std::min(0.92 * std::pow(albedo, 0.22), 0.72))};
  }
  return subject;
}

}  // namespace farside
