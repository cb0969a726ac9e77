#pragma once

#include <glm/gtc/color_space.hpp>

#include "farside/renderer.h"
#include "formats/image_codec.h"
#include "scene/camera.h"
#include "support/fixtures.h"
#include "support/glb_builder.h"

namespace farside::test {

inline constexpr double kAboveChartM = 10;
/// Straight down, so that a chart's points are in the camera's axes.
inline const View kOverChart{{0, 0, kAboveChartM}, {0, -90}, 40, 160, 120};

/// Flat white shapes on black, with no place on a globe.
class Chart {
 public:
  /// Its corners are in the axes of `kOverChart`, in either order.
  void addQuad(const std::array<glm::dvec3, 4>& cornersM) {
    const auto first = static_cast<std::uint32_t>(positionsM_.size());
    for (const glm::dvec3& it : cornersM) positionsM_.emplace_back(it.x, kAboveChartM - it.z, it.y);
    indices_.insert(indices_.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
  }

  void addSquare(const glm::dvec3& centreM, double halfM) {
    const glm::dvec3 right(halfM, 0, 0);
    const glm::dvec3 down(0, halfM, 0);
    addQuad({centreM - right - down, centreM + right - down, centreM + right + down, centreM - right + down});
  }

  /// Repeats a picture over the shapes, once in each metre.
  void paint(const Image& picture) { png_ = encodePng(picture); }

  /// With a linear response, and these options as well.
  Renderer open(const std::vector<std::pair<const char*, const char*>>& options = {}) const {
    GlbBuilder model;
    const int material = model.add(
        "materials", nlohmann::json::parse(R"({"doubleSided": true, "extensions": {"KHR_materials_unlit": {}}})"));
    nlohmann::json& primitive = model.addMesh(positionsM_, indices_);
    primitive["material"] = material;
    if (!png_.empty()) {
      std::vector<glm::vec2> places;
      places.reserve(positionsM_.size());
      for (const glm::vec3& it : positionsM_) places.emplace_back(it.x, it.z);
      primitive["attributes"]["TEXCOORD_0"] = model.addAccessor(places, "VEC2");
      const int texture = model.addTexture(png_);
      model.json["materials"][material]["pbrMetallicRoughness"]["baseColorTexture"]["index"] = texture;
    }
    Setup setup{.sources = {{folder_.write("chart.glb", asText(model.glb())).string()}}};
    setup.options.set("raster.path", "compute");
    setup.options.set("camera.look", "linear");
    for (const auto& [key, value] : options) setup.options.set(key, value);
    return Renderer(setup);
  }

 private:
  std::vector<glm::vec3> positionsM_;
  std::vector<std::uint32_t> indices_;
  Bytes png_;
  TempFolder folder_;
};

/// The green of a picture, from 0 to 1 and linear.
inline double lightAt(const Frame& frame, std::size_t pixel) {
  return glm::convertSRGBToLinear(glm::dvec3(frame.picture[4 * pixel + 1] / 255.0)).x;
}

/// Of the light within some pixels of a point.
struct Spot {
  Spot(const Frame& frame, const glm::dvec2& nearPx, double withinPx) {
    glm::dvec2 squares{0};
    for (std::size_t i = 0; i < frame.picture.size() / 4; ++i) {
      const glm::dvec2 pixel(glm::uvec2(i % frame.view.width, i / frame.view.width));
      const double light = glm::distance(pixel, nearPx) < withinPx ? lightAt(frame, i) : 0;
      sum += light;
      centrePx += light * pixel;
      squares += light * pixel * pixel;
    }
    centrePx /= sum;
    variancePx2 = squares / sum - centrePx * centrePx;
  }

  double sum = 0;
  glm::dvec2 centrePx{0};
  glm::dvec2 variancePx2{0};
};

}  // namespace farside::test
