#include <gtest/gtest.h>

#include <cmath>
#include <cstring>
#include <glm/gtc/packing.hpp>

#include "air/shaders.h"
#include "core/units.h"
#include "render/air_tables.h"
#include "render/shaders.h"
#include "support/device.h"

// The air's shaders against closed forms, on the test planet of Bruneton's 2017 reference model.
namespace farside::test {
namespace {

constexpr double kRadiusM = 1e6;
constexpr double kTopM = 5e5;
constexpr double kSunlight = 123;
constexpr double kEvenM = 1e12;

enum class Ask { Lengths, Transmittance, Molecules, Aerosol, Many, Phases, MeanRadiance, Skylight };

/// Coefficients are for each kilometre on the ground.
Air planet(glm::dvec2 scaleHeightsM, double molecules, double aerosol) {
  return {.topM = kTopM,
          .scaleHeightsM = scaleHeightsM,
          .molecules = glm::dvec3(molecules * scaleHeightsM.x / 1e3),
          .aerosol = glm::dvec3(aerosol * scaleHeightsM.y / 1e3),
          .aerosolAlbedo = glm::dvec3(0.75),
          .asymmetry = glm::dvec3(0.8),
          .groundAlbedo = glm::dvec3(0.1)};
}

struct Bench {
  gpu::Device& device = sharedDevice();
  gpu::FrameGraph graph{device};
  AirTables tables{device};
  gpu::Pipeline answering{device, {shaders::air_answers}};
  gpu::Pipeline diffusing{device, {shaders::air_diffuse}};
  gpu::Sampler sampler = device.createSampler();

  /// A table of diffuse light that is one of its units from every direction.
  gpu::Texture evenLight() const {
    const gpu::TextureShape shape{gpu::Format::Rgba16Float, wgsl::DIFFUSE_BLOCKS * wgsl::DIFFUSE_WIDTH,
                                  wgsl::DIFFUSE_HEIGHT};
    std::vector<std::uint64_t> texels(std::size_t{shape.width} * shape.height);
    for (std::size_t i = 0; i < texels.size(); ++i) {
      const std::size_t block = i % shape.width / wgsl::DIFFUSE_WIDTH;
      texels[i] = glm::packHalf4x16(glm::vec4(glm::vec3(block == 1 ? std::log(kPi) : 0), block > 1 ? 1.0 / 3 : 0));
    }
    const gpu::Texture texture = device.createTexture("even light", shape);
    device.write(texture, {0, 0, 0, shape.width, shape.height}, asBytes(texels));
    return texture;
  }
};

/// With `evenOrders`, the diffuse light is even, and then scattered that many more times.
glm::dvec3 ask(const Air& air, Ask what, double heightM, double cosZenith, std::optional<int> evenOrders = {},
               double radiusM = kRadiusM) {
  static auto* const bench = new Bench();
  gpu::FrameGraph& graph = bench->graph;
  HeavensLayout layout{};
  layout.heavens.airs = 1;
  layout.airs[0] = air;
  layout.bodies[0] = {
      .air = airLayout(air, radiusM, 0), .axes{1, 1, 1}, .eyeInSphere{0, 0, 1}, .toSun{0, 0, 1}, .skyHeightM = 2};
  const DrawList list;
  PassContext pass{graph, list};
  pass.share("camera", graph.upload(bytesOf(pass.camera)));
  pass.share("heavens", graph.upload(bytesOf(layout.heavens)));
  pass.share("bodies", graph.upload(bytesOf(layout.bodies)));
  pass.share("bilinear", graph.import(bench->sampler));
  bench->tables.declare(pass, layout, 0);
  if (evenOrders) {
    const gpu::Texture even = bench->evenLight();
    pass.share("diffuseTable", graph.import(even));
    for (int order = 0; order < *evenOrders; ++order) {
      gpu::Resource made = graph.texture("scattered again", even.shape);
      graph.dispatch("sky", bench->diffusing,
                     {{{"job", graph.upload(bytesOf(wgsl::AirJob{0, 1, 128}))}, {"made", made}}, pass.shared},
                     gpu::Grid{wgsl::DIFFUSE_WIDTH, wgsl::DIFFUSE_ROWS});
      pass.share("diffuseTable", made);
    }
  }
  gpu::Resource answer = graph.buffer("answer", sizeof(glm::vec4));
  const glm::vec4 question(static_cast<int>(what), heightM, cosZenith, 0);
  graph.dispatch("ask", bench->answering,
                 {{{"question", graph.upload(bytesOf(question))}, {"answer", answer}}, pass.shared}, gpu::Grid{});
  glm::vec3 found;
  graph.read(answer, [&](const Bytes& bytes) { std::memcpy(&found, bytes.data(), sizeof(found)); });
  graph.submit();
  bench->device.finish();
  bench->device.throwIfFailed();
  return found;
}

TEST(Air, HasTheClosedFormOpticalLengths) {
  EXPECT_NEAR(ask(planet({60e3, 30e3}, 1e-3, 0), Ask::Lengths, 4e5, 1).x,
              60e3 * (std::exp(-400.0 / 60) - std::exp(-500.0 / 60)), 1);
  EXPECT_NEAR(ask(planet({kEvenM, kEvenM}, 1e-3, 0), Ask::Lengths, 4e5, 0).x, std::sqrt(1.5e6 * 1.5e6 - 1.4e6 * 1.4e6),
              1);
}

TEST(Air, ItsTableHasTheClosedFormTransmittances) {
  const Air even = planet({kEvenM, kEvenM}, 1e-3, 0);
  EXPECT_NEAR(ask(even, Ask::Transmittance, 4e5, 0).x, 0.58361, 0.001);
  EXPECT_NEAR(ask(even, Ask::Transmittance, 2e5, 1).x / ask(even, Ask::Transmittance, 2.5e5, 1).x, 0.95123, 0.001);
  EXPECT_NEAR(ask(planet({60e3, 30e3}, 1e-3, 2e-3), Ask::Transmittance, 0, 1).x, 0.88693, 0.001);
  Air absorbing = planet({60e3, 30e3}, 0, 0);
  absorbing.absorber = glm::dvec3(0.02 * 15);
  EXPECT_NEAR(ask(absorbing, Ask::Transmittance, 0, 1).x, 0.74082, 0.001);
}

TEST(Air, GivesHillairesEarthItsZenithTransmittance) {
  const Air earth{.topM = 100e3,
                  .scaleHeightsM = {8000, 1200},
                  .molecules = glm::dvec3(0.005802, 0.013558, 0.0331) * 8.0,
                  .aerosol = glm::dvec3(0.00444 * 1.2),
                  .absorber = glm::dvec3(0.00065, 0.001881, 0.000085) * 15.0};
  EXPECT_LT(glm::distance(ask(earth, Ask::Transmittance, 0, 1, {}, 6.36e6), {0.9404, 0.8677, 0.7624}), 0.001);
}

TEST(Air, HasTheClosedFormSingleScattering) {
  const Air air = planet({60e3, 30e3}, 1e-3, 2e-3);
  EXPECT_NEAR(kSunlight * ask(air, Ask::Molecules, 0, 1).x / 6.544, 1, 0.01);
  EXPECT_NEAR(kSunlight * ask(air, Ask::Aerosol, 0, 1).x / 4.909, 1, 0.01);
  EXPECT_NEAR(kSunlight * ask(planet({60e3, 30e3}, 1e-3, 0), Ask::Molecules, kTopM, -1).x / 6.953, 1, 0.002);
}

TEST(Air, ItsPhaseFunctionsAddUpToOne) {
  const glm::dvec3 sums = ask(planet({60e3, 30e3}, 1e-3, 2e-3), Ask::Phases, 0, 1);
  EXPECT_NEAR(sums.x, 1, 0.002);
  EXPECT_NEAR(sums.y, 1, 0.002);
}

TEST(Air, ThinAirInEvenLightGivesItsScatteringCoefficientsTimesTheDistance) {
  const double expected = (1e-7 + 0.75 * 2e-7) * kTopM / 1e3;
  EXPECT_NEAR(ask(planet({kEvenM, kEvenM}, 1e-7, 2e-7), Ask::Many, 0, 1, 0).x / (expected * wgsl::DIFFUSE_UNIT), 1,
              0.001);
}

TEST(Air, ASkyOfUnitRadianceGivesPi) {
  // Deep in air that absorbs nothing, at midnight.
  const Air thick = planet({kEvenM, kEvenM}, 0.1, 0);
  EXPECT_NEAR(ask(thick, Ask::MeanRadiance, 2e5, -1, 1).x / wgsl::DIFFUSE_UNIT, 1, 0.004);
  EXPECT_NEAR(ask(thick, Ask::Skylight, 2e5, -1, 1).x / wgsl::DIFFUSE_UNIT, kPi, 0.01);
}

}  // namespace
}  // namespace farside::test
