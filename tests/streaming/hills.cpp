#include "streaming/hills.h"

#include "io/gzip.h"
#include "support/glb_builder.h"

namespace farside::test {
namespace {

using nlohmann::json;

constexpr std::size_t kLeafNameLength = 3;

Bytes hill(glm::vec2 centreM, float halfM, Random& random) {
  // glTF has y up and z south.
  const auto at = [&](float east, float north, float upM) {
    return glm::vec3(centreM.x + east * halfM, upM, -centreM.y - north * halfM);
  };
  GlbBuilder model;
  const auto shade = [&] { return random.between(0.1, 1); };
  const int material = model.add(
      "materials",
      {{"pbrMetallicRoughness", {{"baseColorFactor", {shade(), shade(), shade(), 1}}, {"metallicFactor", 0}}}});
  const auto peakM = static_cast<float>(random.between(5, 30));
  model.addMesh({at(-1, -1, 0), at(1, -1, 0), at(1, 1, 0), at(-1, 1, 0), at(0, 0, peakM)},
                {0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4})["material"] = material;
  return model.glb();
}

std::string tilesetOf(const json& root) {
  return json{{"asset", {{"version", "1.1"}}}, {"geometricError", 10'000}, {"root", root}}.dump();
}

json writeTile(const TempFolder& folder, const std::string& name, glm::vec2 centreM, float halfM, Random& random) {
  const Bytes glb = hill(centreM, halfM, random);
  folder.write(name + ".glb", asText(name.ends_with('1') ? gzip(glb) : glb));
  const bool isLeaf = name.size() == kLeafNameLength;
  json tile{{"boundingVolume", {{"box", {centreM.x, centreM.y, 15, halfM, 0, 0, 0, halfM, 0, 0, 0, 15}}}},
            {"geometricError", isLeaf ? 0 : 10 * halfM},
            {"refine", "REPLACE"},
            {"content", {{"uri", name + ".glb"}}}};
  for (int i = 0; i < 4 && !isLeaf; ++i) {
    const glm::vec2 towards(i % 2 == 0 ? -0.5 : 0.5, i < 2 ? -0.5 : 0.5);
    tile["children"].push_back(
        writeTile(folder, name + std::to_string(i), centreM + towards * halfM, halfM / 2, random));
  }
  if (name == "t2") {
    folder.write("quarter.json", tilesetOf(tile));
    tile.erase("children");
    tile["content"]["uri"] = "quarter.json";
  }
  return tile;
}

}  // namespace

void writeHills(const TempFolder& folder) {
  Random random(1);
  json root = writeTile(folder, "t", {0, 0}, 128, random);
  root["transform"] = {0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 6378237, 0, 0, 1};
  folder.write("tileset.json", tilesetOf(root));
}

}  // namespace farside::test
