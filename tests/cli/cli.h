#pragma once

#include <gmock/gmock.h>

#include <cstring>

#include "support/glb_builder.h"
#include "support/shell.h"

namespace farside::test {

using nlohmann::json;
using testing::HasSubstr;

/// A level square, 20 m across, that is unlit and half red in linear light.
inline GlbBuilder redSquare() {
  GlbBuilder model;
  const int material = model.add("materials", json::parse(R"({"extensions": {"KHR_materials_unlit": {}},
    "pbrMetallicRoughness": {"baseColorFactor": [0.5, 0, 0, 1]}})"));
  const int features = model.addAccessor<float>({1, 1, 1, 1}, "SCALAR");
  json& primitive = model.addMesh({{-10, 0, -10}, {-10, 0, 10}, {10, 0, 10}, {10, 0, -10}}, {0, 1, 2, 0, 2, 3});
  primitive["material"] = material;
  primitive["attributes"]["_BATCHID"] = features;
  return model;
}

class Cli : public testing::Test {
 protected:
  Cli() { folder.write("square.glb", asText(redSquare().glb())); }

  /// With no display and no keys.
  Ran run(const Words& arguments, const Words& variables = {}) const {
    Words words{"env",
                "-u",
                "DISPLAY",
                "-u",
                "WAYLAND_DISPLAY",
                "XDG_RUNTIME_DIR=" + folder.path().string(),
                "CESIUM_ION_TOKEN=",
                "GOOGLE_MAPS_API_KEY="};
    words.insert(words.end(), variables.begin(), variables.end());
    words.emplace_back(FARSIDE_PROGRAM);
    words.insert(words.end(), arguments.begin(), arguments.end());
    return runIn(folder.path(), words);
  }

  /// Draws a small picture from 100 m above 35° N, 139° E, on the smooth ellipsoid.
  Ran fromAbove(Words arguments) const {
    arguments.insert(arguments.end(), {"--at=35,139,100", "--look=0,-90", "--size=64x48", "--set=ground.draw=false",
                                       "--set=raster.path=hardware"});
    return run(arguments);
  }

  static json answer(const Ran& ran) {
    EXPECT_EQ(ran.exitCode, 0);
    EXPECT_EQ(ran.errors, "");
    return json::parse(ran.out);
  }

  static void expectRefusal(const Ran& ran, int exitCode, const Words& phrases) {
    EXPECT_EQ(ran.exitCode, exitCode) << ran.errors;
    EXPECT_THAT(ran.errors, testing::MatchesRegex("farside: [^\n]*\n"));
    EXPECT_THAT(ran.errors, testing::Not(HasSubstr("farside: farside:")));
    for (const std::string& phrase : phrases) EXPECT_THAT(ran.errors, HasSubstr(phrase));
  }

  std::string file(const char* name) const { return textOf(folder.path() / name); }

  std::vector<float> array(const char* name, const std::string& shape) const {
    const std::string bytes = file(name);
    const std::size_t start = bytes.find('\n') + 1;
    EXPECT_THAT(bytes.substr(0, start), testing::AllOf(HasSubstr("NUMPY"), HasSubstr("<f4"), HasSubstr(shape)));
    std::vector<float> values((bytes.size() - start) / 4);
    std::memcpy(values.data(), bytes.data() + start, 4 * values.size());
    return values;
  }

  void writeTilesetWithAHole() const {
    folder.write("holed/square.glb", file("square.glb"));
    folder.write("holed/tileset.json", R"({"asset": {"version": "1.1"}, "geometricError": 1000, "root": {
      "boundingVolume": {"sphere": [0, 0, 0, 15]}, "geometricError": 1000, "refine": "ADD",
      "content": {"uri": "square.glb"},
      "children": [{"boundingVolume": {"sphere": [0, 0, 0, 15]}, "geometricError": 0, "content": {"uri": "gone.glb"}}]}})");
  }

  static constexpr std::size_t kCentre = 24 * 64 + 32;
  TempFolder folder;
};

}  // namespace farside::test
