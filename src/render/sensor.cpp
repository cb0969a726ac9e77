#include "render/sensor.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "cosmos/photometry.h"
#include "render/shaders.h"
#include "scene/subject.h"

namespace farside {
namespace {

/// As a camera set to daylight gives, under the Earth's air.
constexpr glm::vec3 kDaylightBalance{0.935F, 1, 1.08F};
/// The eye takes most of the colour of another star's light for white.
constexpr double kAdaptationToStar = 0.85;
constexpr double kLeastSkyKgPerM2 = 3000;
/// A meter would lift regolith to pale grey.
constexpr float kBarrenGain = 0.62F;
constexpr float kContrast = 1.15F;
/// Aerial photographs are printed harder and warmer, to cut through the haze.
constexpr glm::vec3 kAerialBalance{1.07F, 1, 0.88F};
constexpr float kAerialContrast = 1.45F;
/// With no sky to fill them, shadows are left black to save what is lit.
constexpr float kHeedUnderSky = 0.7F;
constexpr float kHeedInSpace = 1;

/// Of the eye, on the Earth or a generated world with air like it.
std::optional<double> heightInAirM(const SeenBody& body) {
  const Body& facts = bodyOf(body.id);
  if (body.id != kEarth && !(isGenerated(body.id) && facts.nature.airKgPerM2 > kLeastSkyKgPerM2)) return std::nullopt;
  return facts.ellipsoid.radialHeightM(glm::dvec3(body.bodyFromCamera[3]));
}

/// 0 on such a world's ground, and 1 in orbit or on another body.
float inSpace(const Heavens& heavens) {
  return static_cast<float>(glm::smoothstep(1e4, 3e5, heightInAirM(heavens.bodies[0]).value_or(3e5)));
}

// A meter would lift dark seas and forests to grey. A photograph is exposed for the sunlight instead.
float sunlitKey(const FrameDescription& frame) {
  if (!frame.heavens || !heightInAirM(frame.heavens->bodies[0]) || !frame.heavens->bodies[0].isInPicture) return 0;
  const SeenBody& body = frame.heavens->bodies[0];
  const double cosZenith = glm::dot(glm::normalize(glm::dvec3(body.bodyFromCamera[3])), glm::normalize(body.toSunM));
  return static_cast<float>(starlightLux(body.id, glm::length(body.toSunM)).g *
                            glm::mix(0.02 * std::max(cosZenith, 0.0), 0.05, inSpace(*frame.heavens)));
}

/// 1 close over dark ground with little or no sky.
float barrenness(const SeenBody& body) {
  const Body& facts = bodyOf(body.id);
  if (facts.nature.isGiant || facts.nature.airKgPerM2 > kLeastSkyKgPerM2) return 0;
  const double heightRadii =
      facts.ellipsoid.radialHeightM(glm::dvec3(body.bodyFromCamera[3])) / facts.ellipsoid.radiiM.x;
  return static_cast<float>(glm::smoothstep(0.8, 0.3, heightRadii) * glm::smoothstep(0.6, 0.25, facts.geometricAlbedo));
}

// A bare picture shows a model's own colours.
wgsl::Grade gradeOf(const FrameDescription& frame, bool hasMarks) {
  if (!frame.heavens) return {glm::vec3(1), 1};
  const SeenBody& body = frame.heavens->bodies[0];
  const double heightM = heightInAirM(body).value_or(0);
  const auto aerial = static_cast<float>(glm::smoothstep(2e3, 2e4, heightM) - glm::smoothstep(1e6, 1e7, heightM));
  const glm::vec3 light = glm::pow(bodyOf(starOf(body.id)).luminosity, glm::dvec3(kAdaptationToStar));
  const glm::vec3 balance =
      glm::mix(glm::mix(kDaylightBalance, glm::vec3(1), inSpace(*frame.heavens)), kAerialBalance, aerial);
  const float barren = barrenness(body);
  return {balance * light.g / light * std::lerp(1.0F, kBarrenGain, barren),
          std::lerp(kContrast, kAerialContrast, std::max(aerial, 0.6F * barren)), hasMarks ? 1U : 0U};
}

}  // namespace

// The R2 sequence (Roberts 2018) is even after any number of samples.
glm::vec2 sampleOffsetPx(std::uint32_t sample) {
  const glm::dvec2 offset =
      glm::fract(0.5 + glm::dvec2(0.7548776662466927, 0.5698402909980532) * static_cast<double>(sample)) - 0.5;
  return glm::round(offset * double{wgsl::SUBPIXELS}) / double{wgsl::SUBPIXELS};
}

Sensor::Sensor(gpu::Device& device)
    : device_(device),
      meter_(device, {shaders::meter}),
      accumulate_(device, {shaders::accumulate}),
      tone_(device, {shaders::tone}),
      exposure_(device.createBuffer("exposure", 16)) {
  setCaption({});
}

void Sensor::prepare(Executor& executor) const {
  meter_.prepare(executor);
  tone_.prepare(executor);
}

void Sensor::setCaption(const Image& caption) {
  caption_ =
      device_.createTexture("caption", {gpu::Format::Rgba8, std::max(caption.width, 1U), std::max(caption.height, 1U)});
  if (!caption.rgba.empty()) device_.write(caption_, {0, 0, 0, caption.width, caption.height}, caption.rgba);
}

gpu::Resource Sensor::keep(PassContext& pass, gpu::Texture& texture, gpu::Format format) {
  if (!texture.handle || texture.shape != pass.pictureShape(format)) {
    texture = device_.createTexture("the picture", pass.pictureShape(format));
  }
  return pass.graph.import(texture);
}

gpu::Resource Sensor::declare(PassContext& pass, const FrameDescription& frame, gpu::Resource radiance,
                              std::optional<gpu::Resource> marks, const Exposure& exposure, gpu::Resource overflowed) {
  gpu::FrameGraph& graph = pass.graph;
  gpu::Resource scale = graph.import(exposure_);
  const Subject subject = subjectOf(frame);
  const wgsl::Metering metering{
      frame.heavens ? 0 : 1 / wgsl::WHITE_RADIANCE,
      static_cast<float>(std::exp2(exposure.stops)),
      sunlitKey(frame),
      std::exchange(hasExposure_, true) ? static_cast<float>(exposure.adaptation) : 1,
      subject.box,
      subject.weight,
      subject.highlight,
      frame.heavens ? glm::mix(kHeedUnderSky, kHeedInSpace, inSpace(*frame.heavens)) : kHeedUnderSky};
  if (metering.adaptation > 0) {
    graph.dispatch("meter", meter_,
                   {{{"metering", graph.upload(bytesOf(metering))}, {"radiance", radiance}, {"exposure", scale}}},
                   gpu::Grid{});
  }
  if (exposure.sample) {
    // By the sample's number, so that a frame which is drawn again starts from the same mean.
    gpu::Resource mean = keep(pass, means_[*exposure.sample % 2], gpu::Format::Rg32Uint);
    graph.dispatch("accumulate", accumulate_,
                   {{{"weight", graph.upload(bytesOf(1.0F / static_cast<float>(*exposure.sample + 1)))},
                     {"radiance", radiance},
                     {"meanBefore", keep(pass, means_[1 - *exposure.sample % 2], gpu::Format::Rg32Uint)},
                     {"exposure", scale},
                     {"mean", mean}}},
                   pass.overPixels());
    radiance = mean;
  }
  gpu::Resource picture = keep(pass, picture_, gpu::Format::Rgba8);
  graph.dispatch("tone", tone_,
                 {{{"radiance", radiance},
                   {"exposure", scale},
                   {"overflowed", overflowed},
                   {"grade", graph.upload(bytesOf(gradeOf(frame, marks.has_value())))},
                   {"caption", graph.import(caption_)},
                   {"marks", marks.value_or(overflowed)},
                   {"picture", picture}},
                  pass.shared},
                 pass.overPixels());
  return picture;
}

}  // namespace farside
