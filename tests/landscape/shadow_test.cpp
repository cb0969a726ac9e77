#include <gtest/gtest.h>

#include <cmath>

#include "core/units.h"
#include "farside/renderer.h"
#include "support/fixtures.h"

namespace farside::test {
namespace {

TEST(Landscape, AConeOutOfThePictureCastsItsShadow100KmRoundTheMoon) {
  constexpr double kRadiusM = 1.7374e6;
  constexpr double kConeM = 8000;
  constexpr double kShadowRad = 100e3 / kRadiusM;
  const TempFolder folder;
  std::string grid = "ncols 401\nnrows 401\nxllcenter -2\nyllcenter -2\ncellsize 0.01\n";
  for (int i = 0; i < 401 * 401; ++i) {
    const double fromAxisM =
        glm::length(glm::dvec2(glm::ivec2(i % 401, i / 401) - 200)) * radiansFromDegrees(0.01) * kRadiusM;
    grid += std::to_string(std::lround(std::max(kConeM - 0.25 * fromAxisM, 0.0))) + (i % 401 == 400 ? "\n" : " ");
  }
  folder.write(
      "cone.prj",
      R"(GEOGCS["Moon",DATUM["Moon",SPHEROID["Moon",1737400,0]],PRIMEM["0",0],UNIT["degree",0.0174532925199433]])");
  farside::Setup setup{.sources = {{folder.write("cone.asc", grid).string()}}, .body = "moon"};
  setup.options.rasterPath = "compute";
  setup.options.groundInvent = "false";

  // The Sun is where the summit is, as seen from the ground under the camera.
  const double sunRad =
      std::atan2((kRadiusM + kConeM) * std::cos(kShadowRad) - kRadiusM, (kRadiusM + kConeM) * std::sin(kShadowRad));
  const View view{{0, degreesFromRadians(kShadowRad), 25e3}, {0, -90}, 60, 601, 601, 0,
                  Bearing{270, degreesFromRadians(sunRad)},  "moon"};
  const Outputs light{.picture = false, .radiance = true};
  const Frame shaded = Renderer(setup).render(view, light);
  setup.sources.clear();
  const Frame open = Renderer(setup).render(view, light);

  const double metresPerPx = 2 * 25e3 * std::tan(kPi / 6) / 601;
  double darkM = 0;
  for (std::size_t x = 0; x < 601; ++x) {
    const std::size_t green = 3 * (300 * 601 + x) + 1;
    darkM += (1 - shaded.radiance[green] / open.radiance[green]) * metresPerPx;
  }
  EXPECT_NEAR(100e3 + darkM - 300.5 * metresPerPx, 100e3, 5e3);
}

}  // namespace
}  // namespace farside::test
