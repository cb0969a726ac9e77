#include "farside/heights.h"

#include <algorithm>
#include <cmath>

#include "engine/sources.h"
#include "formats/place_list.h"
#include "ground/patch.h"
#include "ground/sea_level.h"

namespace farside {
namespace {

constexpr std::size_t kBatch = 64;
/// Enough to keep a server busy.
constexpr unsigned kThreads = 16;

GroundHeight heightAt(const Terrain& terrain, const Location& place, std::vector<Problem>& missing) {
  const glm::dvec2 placeDeg(std::remainder(place.longitudeDeg, 360), place.latitudeDeg);
  Survey survey{std::span(&placeDeg, 1), 1, boxAround(std::span(&placeDeg, 1))};
  double measuredM = NAN;
  terrain.measureHeights(survey, std::span(&measuredM, 1));
  missing.insert(missing.end(), survey.missing.begin(), survey.missing.end());
  return {place.latitudeDeg, place.longitudeDeg, std::isnan(measuredM) ? std::nullopt : std::optional(measuredM),
          drawnHeightM(terrain, placeDeg, missing), seaLevelM(terrain.body(), placeDeg)};
}

}  // namespace

Heights heightsAt(const std::vector<Location>& places, const Setup& setup) {
  for (const Location& place : places) View{.at = {place.latitudeDeg, place.longitudeDeg}}.check();
  JobPool pool;
  Sources sources(setup, pool);
  const std::shared_ptr<const Terrain> terrain = sources.terrains().of(sources.world().body);
  Heights heights{allBodies()[terrain->body()].address, std::vector<GroundHeight>(places.size()), sources.assumptions(),
                  sources.terrains().missing()};
  std::vector<std::vector<Problem>> missing(divideUp(places.size(), kBatch));
  JobPool askers(kThreads);
  for (std::size_t first = 0; first < places.size(); first += kBatch) {
    askers.submit(0, [&, first] {
      for (std::size_t i = first; i < std::min(first + kBatch, places.size()); ++i) {
        heights.points[i] = heightAt(*terrain, places[i], missing[first / kBatch]);
      }
    });
  }
  askers.waitUntilIdle();
  for (const std::vector<Problem>& some : missing)
    heights.missing.insert(heights.missing.end(), some.begin(), some.end());
  std::ranges::sort(heights.missing);
  heights.missing.erase(std::ranges::unique(heights.missing).begin(), heights.missing.end());
  return heights;
}

std::vector<Location> readPlaces(const std::filesystem::path& csv) {
  const Bytes bytes = *readFile(csv);
  try {
    return readPlaceList(bytes);
  } catch (const Error& error) {
    throw Error(csv.string(), error.what());
  }
}

}  // namespace farside
