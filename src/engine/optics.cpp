#include "engine/optics.h"

#include <cmath>

#include "farside/error.h"
#include "farside/view.h"

namespace farside {
namespace {

/// The height of the sensor that the lens's focal length is measured on.
constexpr double kGaugeM = 0.024;
constexpr double kUsualGlare = 0.015;
/// The share of the light in ghosts, at a strength of 1.
constexpr double kFlareShare = 8e-4;
constexpr double kElectronsAtIso100 = 40'000;

Response responseOf(const std::string& look) {
  return look == "soft"     ? Response::Soft
         : look == "aces"   ? Response::Aces
         : look == "linear" ? Response::Linear
                            : Response::Neutral;
}

Smoothing smoothingOf(const std::string& mode) {
  return mode == "fxaa"       ? Smoothing::Fxaa
         : mode == "smaa"     ? Smoothing::Smaa
         : mode == "temporal" ? Smoothing::Temporal
                              : Smoothing::None;
}

}  // namespace

CameraPlan planCamera(const Options& options, const Lens& film, bool isBare, bool isLive) {
  std::string mode = options.antialiasing;
  if (mode == "auto") mode = isLive ? "temporal" : isBare ? "off" : "accumulated";
  const double scale = mode == "supersampled" ? 2 : 1 / options.upscale;
  CameraPlan plan{{glm::ceil(glm::dvec2(film.sizePx) * scale), film.focalPx * scale}};
  if (!View{.width = plan.lens.sizePx.x, .height = plan.lens.sizePx.y}.isPlain()) {
    throw UsageError("render.antialiasing", "the picture is too large to be supersampled; use accumulated");
  }
  plan.accumulates = mode == "accumulated" && options.renderSamples > 1;
  if (plan.accumulates) plan.samples = options.renderSamples;
  if (mode == "temporal") plan.samples = std::lround(options.renderSamples * options.upscale * options.upscale);
  plan.optics = {.film = scale != 1 ? std::optional(film) : std::nullopt,
                 .smoothing = smoothingOf(mode),
                 .isLive = isLive,
                 .isEnhanced = options.exposureMode == "enhanced",
                 .liftsStars = options.exposureMode == "enhanced",
                 .apertureM = options.fNumber ? kGaugeM * film.focalPx / film.sizePx.y / *options.fNumber : 0,
                 .focusM = options.focusM,
                 .shutter = options.shutterDeg / 360,
                 .glare = options.glare.value_or(isBare ? 0 : kUsualGlare),
                 .flare = options.flare * kFlareShare,
                 .electrons = options.noiseIso > 0 ? kElectronsAtIso100 * 100 / options.noiseIso : 0,
                 .whiteK = options.whiteK,
                 .response = responseOf(options.look),
                 .sharpening = options.sharpening};
  return plan;
}

// ISO 12232's saturation speed.
std::optional<double> manualExposure(const Options& options) {
  return options.exposureMode == "manual" ? std::optional(1 / (1.2 * std::exp2(options.exposureValue))) : std::nullopt;
}

}  // namespace farside
