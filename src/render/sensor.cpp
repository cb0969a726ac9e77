#include "render/sensor.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "render/light.h"
#include "render/shaders.h"

namespace farside {
namespace {

/// In cd/m². A darker scene is shown as dark, as it would look.
constexpr float kDarkestKey = 20;
/// As a camera set to daylight gives.
const wgsl::Grade kDaylightGrade{{0.94F, 1.01F, 1.04F}, 1.15F};
/// A bare picture shows a model's own colours.
const wgsl::Grade kPlainGrade{{1, 1, 1}, 1};

// From orbit, a meter would lift dark seas and forests to grey. A photograph is exposed for the sunlight instead.
float darkestKey(const wgsl::Light& light) {
  const float sunlit = isDaylit(light) ? glm::smoothstep(1e4F, 3e5F, light.eyeHeightM) * light.sunIlluminance : 0;
  return std::max(kDarkestKey * light.preExposure, 0.05F * sunlit);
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

gpu::Resource Sensor::declare(PassContext& pass, gpu::Resource radiance, const wgsl::Light& light,
                              const Exposure& exposure, gpu::Resource overflowed) {
  gpu::FrameGraph& graph = pass.graph;
  gpu::Resource scale = graph.import(exposure_);
  // The last exposure means nothing in another scale.
  const bool isRescaled = std::exchange(preExposure_, light.preExposure) != light.preExposure;
  const wgsl::Metering metering{light.hasGlobe != 0 ? 0 : 1 / light.whiteRadiance,
                                static_cast<float>(std::exp2(exposure.stops)), darkestKey(light),
                                isRescaled ? 1 : static_cast<float>(exposure.adaptation)};
  if (metering.adaptation > 0) {
    graph.dispatch("meter", meter_,
                   {{{"metering", graph.upload(bytesOf(metering))}, {"radiance", radiance}, {"exposure", scale}}},
                   gpu::Grid{});
  }
  if (exposure.sample) {
    // By the sample's number, so that a frame which is drawn again starts from the same mean.
    gpu::Resource mean = keep(pass, means_[*exposure.sample % 2], gpu::Format::Rgba16Float);
    graph.dispatch("accumulate", accumulate_,
                   {{{"weight", graph.upload(bytesOf(1.0F / static_cast<float>(*exposure.sample + 1)))},
                     {"radiance", radiance},
                     {"meanBefore", keep(pass, means_[1 - *exposure.sample % 2], gpu::Format::Rgba16Float)},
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
                   {"grade", graph.upload(bytesOf(light.hasGlobe != 0 ? kDaylightGrade : kPlainGrade))},
                   {"caption", graph.import(caption_)},
                   {"picture", picture}},
                  pass.shared},
                 pass.overPixels());
  return picture;
}

}  // namespace farside
