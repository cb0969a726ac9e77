#pragma once

#include <array>

#include "render/glare.h"
#include "render/shading.h"

namespace farside {

struct Exposure {
  double stops = 0;
  /// How far to move from the last frame's exposure to the metered one, from 0 to 1.
  double adaptation = 1;
  /// Counts the frames of a still picture from zero. Without it, nothing is accumulated.
  std::optional<std::uint32_t> sample;
  /// What turns cd/m² into shares of white, instead of the meter's.
  std::optional<double> fixed;
  /// False for a sample whose picture no one will see.
  bool isShown = true;
};

enum class Smoothing : std::uint8_t { None, Fxaa, Smaa, Temporal };
enum class Response : std::uint8_t { Neutral, Soft, Aces, Linear };

/// The camera's own settings. The default adds nothing to a picture.
struct Optics {
  /// The picture's, if the frame is drawn at another size.
  std::optional<Lens> film;
  Smoothing smoothing = Smoothing::None;
  /// With temporal smoothing: counts the frames since the last cut from zero.
  std::uint32_t step = 0;
  /// Whether those frames are of different views.
  bool isLive = false;
  /// Whether exposure, colour and the stars are set as a photographer would for the scene.
  bool isEnhanced = true;
  bool liftsStars = false;
  double apertureM = 0;
  /// Without one, it focuses on the middle of the picture.
  std::optional<double> focusM;
  /// As in sensor_layout.wgsl.
  double shutter = 0;
  double glare = 0;
  double flare = 0;
  double electrons = 0;
  /// The colour of light that is shown as white, in kelvin.
  std::optional<double> whiteK;
  Response response = Response::Neutral;
  double sharpening = 0;
};

/// Where in each pixel a frame looks, from its centre. The first sample is the centre itself.
glm::vec2 sampleOffsetPx(std::uint32_t sample);

/// Meters radiance, smooths it, passes it through the lens and develops the picture.
class Sensor {
 public:
  explicit Sensor(gpu::Device& device);

  void prepare(Executor& executor) const;
  /// Laid over the lower left corner of each picture. It may be empty.
  void setCaption(const Image& caption);
  /// Leaves the last picture as it was if the first word of `overflowed` is set. It shares the film and the motion.
  gpu::Resource declare(PassContext& pass, const FrameDescription& frame, const Shaded& shaded,
                        std::optional<gpu::Resource> marks, const Exposure& exposure, const Optics& optics,
                        gpu::Resource overflowed);
  /// One float, after `declare`.
  gpu::Resource exposure() const { return metered_; }

 private:
  gpu::Resource keep(PassContext& pass, gpu::Texture& texture, gpu::Format format);
  /// Each takes the radiance so far, and returns its own. They are of the film's size.
  gpu::Resource resolve(PassContext& pass, gpu::Resource radiance, const gpu::Pipeline& pipeline, std::uint32_t turn);
  gpu::Resource defocus(PassContext& pass, gpu::Resource radiance);
  gpu::Resource smear(PassContext& pass, gpu::Resource radiance);
  void print(PassContext& pass, gpu::Resource radiance, gpu::Resource glare, const Optics& optics,
             gpu::Resource& picture);

  gpu::TextureShape shapeOf(gpu::Format format) const { return {format, sizePx_.x, sizePx_.y}; }
  gpu::Grid overFilm() const {
    return {divideUp(sizePx_.x, wgsl::PIXEL_GROUP_WIDTH), divideUp(sizePx_.y, wgsl::PIXEL_GROUP_HEIGHT)};
  }

  gpu::Device& device_;
  gpu::Pipeline meter_;
  gpu::Pipeline accumulate_;
  gpu::Pipeline temporal_;
  gpu::Pipeline blurTiles_;
  gpu::Pipeline defocus_;
  gpu::Pipeline shutter_;
  gpu::Pipeline tone_;
  gpu::Pipeline finish_;
  Glare glare_;
  gpu::Buffer exposure_;
  gpu::Resource metered_;
  bool hasExposure_ = false;
  glm::uvec2 sizePx_{0};
  std::array<gpu::Texture, 2> histories_;
  gpu::Texture caption_;
  gpu::Texture picture_;
};

}  // namespace farside
