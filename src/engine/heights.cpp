#include "farside/heights.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cmath>

#include "engine/sources.h"
#include "farside/data.h"
#include "formats/place_list.h"
#include "ground/patch.h"
#include "ground/sea_level.h"

namespace farside {
namespace {

constexpr std::size_t kBatch = 64;
/// Enough to keep a server busy.
constexpr unsigned kThreads = 16;

glm::dvec2 placeDegOf(const Location& place) { return {std::remainder(place.longitudeDeg, 360), place.latitudeDeg}; }

Survey surveyOf(const glm::dvec2& placeDeg) { return {{&placeDeg, 1}, 1, boxAround({&placeDeg, 1})}; }

bool isInLayers(const Terrain& terrain, const Location& place) {
  const glm::dvec2 placeDeg = placeDegOf(place);
  return std::ranges::any_of(terrain.layers(), [&](const GroundLayer& layer) {
    Survey survey = surveyOf(placeDeg);
    SourceHeight height;
    if (layer.heights && layer.heights->extent().touches(survey.box)) layer.heights->sample(survey, {&height, 1});
    return height.weight > 0;
  });
}

/// Says why some places were not answered from a source.
std::optional<std::string> explainGaps(const Setup& setup, const std::string& body, std::size_t gaps,
                                       std::size_t places) {
  if (gaps == 0) return std::nullopt;
  if (!setup.sources.empty()) {
    return fmt::format("no raster or terrain has a height on {} at {}; only the built-in data answers there", body,
                       places == 1 ? "this place" : fmt::format("{} of the {} places", gaps, places));
  }
  const std::vector<Dataset> datasets = listData().datasets;
  const auto dataset = std::ranges::find(datasets, body, &Dataset::body);
  if (dataset == datasets.end() || !dataset->path.empty()) return std::nullopt;
  return fmt::format("no heights of {} are installed; run `farside data get {}`", body, dataset->name);
}

GroundHeight heightAt(const Terrain& terrain, const Location& place, std::vector<Problem>& missing) {
  const glm::dvec2 placeDeg = placeDegOf(place);
  Survey survey = surveyOf(placeDeg);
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
  Heights heights{bodyOf(terrain->body()).address, std::vector<GroundHeight>(places.size()), sources.assumptions(),
                  sources.warnings(), sources.terrains().missing()};
  std::atomic<std::size_t> gaps = 0;
  std::vector<std::vector<Problem>> missing(divideUp(places.size(), kBatch));
  JobPool askers(kThreads);
  for (std::size_t first = 0; first < places.size(); first += kBatch) {
    askers.submit(0, [&, first] {
      for (std::size_t i = first; i < std::min(first + kBatch, places.size()); ++i) {
        heights.points[i] = heightAt(*terrain, places[i], missing[first / kBatch]);
        if (!isInLayers(*terrain, places[i])) ++gaps;
      }
    });
  }
  askers.waitUntilIdle();
  if (const auto reason = explainGaps(setup, heights.body, gaps, places.size())) {
    heights.warnings.push_back({Problem::Severity::Warning, "", *reason});
  }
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
