#include "opened.h"

#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <map>

#include "support/glb_builder.h"
#include "tiles/loader.h"
#include "tiles/placement.h"

namespace farside::test {
namespace {

void addQuad(Soup& soup, const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c, const glm::dvec3& d) {
  soup.insert(soup.end(), {a, b, c, a, c, d});
}

nlohmann::json tileOf(const Soup& soup) {
  glm::vec3 lowM(INFINITY);
  glm::vec3 highM(-INFINITY);
  for (const glm::vec3& pointM : soup) {
    lowM = glm::min(lowM, pointM);
    highM = glm::max(highM, pointM);
  }
  const glm::vec3 halfM = (highM - lowM) / 2.0F;
  const glm::vec3 midM = lowM + halfM;
  return {{"boundingVolume", {{"box", {midM.x, midM.y, midM.z, halfM.x, 0, 0, 0, halfM.y, 0, 0, 0, halfM.z}}}},
          {"geometricError", 0}};
}

void addContent(nlohmann::json& tile, const TempFolder& folder, const std::string& name, const Soup& soup) {
  GlbBuilder model;
  model.addMesh(soup);
  folder.write(name, asText(model.glb()));
  tile["content"]["uri"] = name;
}

}  // namespace

Opened::Opened(const Source& source, const Datum& datum, const GroundHeights& ground)
    : source_(source), datum_(datum), ground_(ground) {
  TileStreamer streamer(datum.ellipsoid, pool_, ground);
  streamer.add(source, *transport_.open(source));
  while (!streamer.extent(0)) streamer.waitForProgress(0.1);
  extent = **streamer.extent(0);
  extent.underside = streamer.readUnderside(0, datum);
  footing = footingOf({&extent, 1}, datum);
}

GroundSample Opened::groundAt(const Location& place, GroundSample before, float measured, double spacingM) const {
  const glm::dvec2 placeDeg(place.longitudeDeg, place.latitudeDeg);
  const Survey survey{{&placeDeg, 1}, 1, {placeDeg.x, placeDeg.y, placeDeg.x, placeDeg.y}, spacingM};
  if (footing) footing->adjust(survey, {&measured, 1}, {&before, 1});
  return before;
}

std::vector<std::vector<Location>> Opened::features() {
  const auto loader = std::make_shared<Loader>(*transport_.open(source_), pool_, ground_);
  const auto load = [&](const Link* link) {
    const auto promise = std::make_shared<std::promise<Result<Loaded>>>();
    const auto done = [promise](Result<Loaded> loaded) { promise->set_value(std::move(loaded)); };
    const auto ticket = std::make_shared<Ticket>();
    link != nullptr ? loader->load(*link, ticket, done) : loader->open(datum_.ellipsoid, ticket, done);
    return *promise->get_future().get();
  };
  const Branch root = *load(nullptr).branch;
  const glm::dmat4 bodyFromSource = placeSource(source_, root, datum_.ellipsoid).bodyFromSource;
  std::vector<std::vector<Location>> all;
  for (std::vector<Link> links = root.links; !links.empty();) {
    const Link link = links.back();
    links.pop_back();
    const Loaded loaded = load(&link);
    if (loaded.branch) links.insert(links.end(), loaded.branch->links.begin(), loaded.branch->links.end());
    if (!loaded.model) continue;
    std::map<std::uint32_t, std::vector<Location>> byFeature;
    for (const Mesh& mesh : loaded.model->meshes) {
      const glm::dmat4 bodyFromMesh = bodyFromSource * link.sourceFromTile * mesh.instances.at(0).modelFromMesh;
      for (const Primitive& primitive : mesh.primitives) {
        for (std::size_t i = 0; i < primitive.positionsM.size(); ++i) {
          const Geodetic place = datum_.ellipsoid.toGeodetic(transformPoint(bodyFromMesh, primitive.positionsM[i]));
          byFeature[primitive.featureIds.empty() ? 0 : primitive.featureIds[i]].push_back(datum_.locationOf(place));
        }
      }
    }
    for (auto& [id, places] : byFeature) all.push_back(std::move(places));
  }
  loader->close();
  return all;
}

void addBox(Soup& soup, const glm::dvec3& footM, const glm::dvec3& sizeM, bool isClosed) {
  const auto at = [&](int corner, double up) {
    return footM + sizeM * glm::dvec3((corner + 1) / 2 % 2 - 0.5, corner / 2 % 2 - 0.5, up);
  };
  for (int side = 0; side < 4; ++side) addQuad(soup, at(side, 0), at(side + 1, 0), at(side + 1, 1), at(side, 1));
  addQuad(soup, at(0, 1), at(1, 1), at(2, 1), at(3, 1));
  if (isClosed) addQuad(soup, at(3, 0), at(2, 0), at(1, 0), at(0, 0));
}

Soup sheetOf(const glm::dvec2& lowM, double widthM, int cells, const std::function<double(glm::dvec2)>& heightM) {
  const auto at = [&](int x, int y) {
    const glm::dvec2 pointM = lowM + glm::dvec2(x, y) * (widthM / cells);
    return glm::dvec3(pointM, heightM(pointM));
  };
  Soup soup;
  for (int y = 0; y < cells; ++y) {
    for (int x = 0; x < cells; ++x) addQuad(soup, at(x, y), at(x + 1, y), at(x + 1, y + 1), at(x, y + 1));
  }
  return soup;
}

std::string writeTileset(const TempFolder& folder, const Soup& root, const std::vector<Soup>& leaves,
                         double rootErrorM) {
  Soup all = root;
  for (const Soup& leaf : leaves) all.insert(all.end(), leaf.begin(), leaf.end());
  nlohmann::json top = tileOf(all);
  top["refine"] = "REPLACE";
  top["geometricError"] = rootErrorM;
  if (!root.empty()) addContent(top, folder, "root.glb", root);
  for (std::size_t i = 0; i < leaves.size(); ++i) {
    nlohmann::json tile = tileOf(leaves[i]);
    addContent(tile, folder, fmt::format("{}.glb", i), leaves[i]);
    top["children"].push_back(tile);
  }
  const nlohmann::json tileset{
      {"asset", {{"version", "1.1"}, {"gltfUpAxis", "Z"}}}, {"geometricError", 1000}, {"root", top}};
  return folder.write("tileset.json", tileset.dump()).string();
}

double quantile(std::vector<double> values, double share) {
  std::ranges::sort(values);
  return values.at(static_cast<std::size_t>(share * static_cast<double>(values.size() - 1)));
}

}  // namespace farside::test
