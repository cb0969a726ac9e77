#include "farside/heights.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cmath>

#include "engine/renderer_state.h"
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

GroundHeight heightAt(const Terrain& terrain, const Location& place, double drawnM, std::vector<Problem>& missing) {
  const glm::dvec2 placeDeg = placeDegOf(place);
  Survey survey = surveyOf(placeDeg);
  double measuredM = NAN;
  terrain.measureHeights(survey, std::span(&measuredM, 1));
  missing.insert(missing.end(), survey.missing.begin(), survey.missing.end());
  return {place.latitudeDeg, place.longitudeDeg, std::isnan(measuredM) ? std::nullopt : std::optional(measuredM),
          drawnM, seaLevelM(terrain.body(), placeDeg)};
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
  const auto answerBatch = [&](std::size_t first) {
    const std::span<const Location> batch = std::span(places).subspan(first, std::min(kBatch, places.size() - first));
    std::vector<glm::dvec2> placesDeg(batch.size());
    std::ranges::transform(batch, placesDeg.begin(), [](const Location& place) { return placeDegOf(place); });
    const std::vector<double> drawnM = drawnHeightsM(*terrain, placesDeg, missing[first / kBatch]);
    for (std::size_t i = 0; i < batch.size(); ++i) {
      heights.points[first + i] = heightAt(*terrain, batch[i], drawnM[i], missing[first / kBatch]);
      if (!isInLayers(*terrain, batch[i])) ++gaps;
    }
  };
  const auto answerAll = [&] {
    JobPool askers(kThreads);
    for (std::size_t first = 0; first < places.size(); first += kBatch)
      askers.submit(0, std::bind_front(answerBatch, first));
    askers.waitUntilIdle();
  };
  const auto isInvented = [&](const Location& place) {
    return terrain->invention() != nullptr && terrain->invention()->largestM(upAt(geodeticFromLocation(place))) > 0;
  };
  if (std::ranges::any_of(places, isInvented)) {
    const std::unique_ptr<gpu::Device> device = openDevice(setup);
    Sculptor(*device, sources.terrains().sculptQueue()).serve(answerAll);
  } else {
    answerAll();
  }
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
