#include "ground/raster_meaning.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/text.h"

namespace farside {
namespace {

constexpr double kFootM = 0.3048;
constexpr double kSurveyFootM = 1200.0 / 3937;

/// Such as `mars` of "GCS_Mars_2000".
std::optional<BodyId> bodyNamedIn(std::string name) {
  std::ranges::replace_if(name, [](char c) { return !isLetterOrDigit(c); }, ' ');
  for (const std::string_view word : splitList(name, ' ')) {
    const auto body = std::ranges::find(solarBodies(), lowerCase(word), &Body::address);
    if (body != solarBodies().end()) return static_cast<BodyId>(body - solarBodies().begin());
  }
  return std::nullopt;
}

std::optional<double> lengthOf(std::string_view unit) {
  std::string name = lowerCase(unit);
  std::erase_if(name, [](char c) { return !isLetterOrDigit(c); });
  if (name == "m" || name.starts_with("met")) return 1;
  if (name == "km" || name.starts_with("kilomet")) return 1000;
  if (name == "dm" || name.starts_with("decimet")) return 0.1;
  if (name == "cm" || name.starts_with("centimet")) return 0.01;
  if (name == "mm" || name.starts_with("millimet")) return 0.001;
  if (std::ranges::none_of(std::array{"ft", "foot", "feet"},
                           [&](const char* word) { return name.find(word) != name.npos; })) {
    return std::nullopt;
  }
  return name.starts_with("us") || name.ends_with("us") ? kSurveyFootM : kFootM;
}

double unitOf(const RasterFacts& facts, const Body& body, const std::string& name, GroundLayer& layer) {
  if (const auto lengthM = lengthOf(facts.unit)) return facts.crs.verticalUnitM < 0 ? -*lengthM : *lengthM;
  if (facts.crs.verticalUnitM != 0) return facts.crs.verticalUnitM;
  // The archives' grids of floats give radii in kilometres.
  if (std::abs(1000 * facts.offset / body.ellipsoid.radiiM.x - 1) < 0.01) return 1000;
  if (!facts.unit.empty()) {
    layer.warnings.push_back({Problem::Severity::Warning, name,
                              fmt::format("its unit, {:?}, is not a known length, and is taken as metres; if it holds "
                                          "no heights, follow it with --opacity",
                                          facts.unit)});
  } else if (std::abs(facts.crs.unitM - kFootM) < 1e-3) {
    layer.assumptions.emplace_back("gives its heights no unit, so they are taken as feet, like its coordinates");
    return facts.crs.unitM;
  }
  return 1;
}

}  // namespace

std::optional<BodyId> bodyOf(const RasterCrs& crs) {
  const auto unlikeness = [&](const Body& body) {
    const glm::dvec3 radiiM = body.ellipsoid.radiiM;
    const double meanM = (radiiM.x + radiiM.y + radiiM.z) / 3;
    return std::min(std::abs(crs.radiusM / radiiM.x - 1), std::abs(crs.radiusM / meanM - 1));
  };
  // Many small bodies are of about one size.
  const std::optional<BodyId> named = bodyNamedIn(crs.name);
  if (named && (crs.radiusM == 0 || unlikeness(bodyOf(*named)) < 0.25)) return named;
  const auto nearest = std::ranges::min_element(solarBodies(), {}, unlikeness);
  if (!(unlikeness(*nearest) < 0.015)) return std::nullopt;
  return static_cast<BodyId>(nearest - solarBodies().begin());
}

std::array<double, 6> geotransformOf(const RasterFacts& facts, GroundLayer& layer) {
  const glm::dvec2 size = facts.size;
  if (!facts.geotransform) {
    if (std::abs(size.x - 2 * size.y) > 1 || !facts.crs.isInDegrees) {
      throw Error("",
                  fmt::format("has no georeferencing, and at {}x{} it is not a 2:1 map of a whole body; put a world "
                              "file beside it, or place it with gdal_translate -a_srs and -a_ullr",
                              facts.size.x, facts.size.y));
    }
    layer.assumptions.emplace_back("has no georeferencing, so it is taken as a map of the whole body from 180 W");
    return {-180, 360 / size.x, 0, 90, 0, -180 / size.y};
  }
  const std::array<double, 6>& terms = *facts.geotransform;
  if (facts.crs.name.empty()) {
    // The centres of its corner texels, since a grid's edges may lie past the poles.
    for (const double column : {0.5, size.x - 0.5}) {
      for (const double row : {0.5, size.y - 0.5}) {
        if (std::abs(terms[0] + column * terms[1] + row * terms[2]) < 360.01 &&
            std::abs(terms[3] + column * terms[4] + row * terms[5]) < 90.01) {
          continue;
        }
        throw Error("",
                    "names no coordinate system, and its coordinates are not degrees; give it one with "
                    "gdal_translate -a_srs EPSG:CODE");
      }
    }
    layer.assumptions.emplace_back("names no coordinate system, so it is taken as in longitude and latitude");
  }
  return terms;
}

HeightMeaning meaningOf(const RasterFile& file, const Source& source, BodyId body, const std::string& name,
                        GroundLayer& layer) {
  const RasterFacts& facts = file.facts();
  const std::vector<double> values = *file.spreadOfValues(8);
  const double typicalValue = values.empty() ? facts.offset : values[values.size() / 2];
  HeightMeaning meaning{.body = body, .unitM = unitOf(facts, bodyOf(body), name, layer), .shiftM = source.shiftM};
  if (typicalValue * meaning.unitM > bodyOf(body).ellipsoid.radiiM.z / 2) {
    meaning.base = HeightBase::Centre;
    return meaning;
  }
  std::optional<HeightDatum> datum = source.datum ? source.datum : facts.crs.datum;
  if (facts.crs.datum && datum != facts.crs.datum) {
    layer.warnings.push_back({Problem::Severity::Warning, name, "--datum overrides the vertical datum that it names"});
  }
  if (!datum && body == kEarth) {
    datum = HeightDatum::Sea;
    layer.assumptions.emplace_back(
        "names no vertical datum, so its heights are taken as above sea level; follow it "
        "with --datum ellipsoid if they are not");
  }
  if (!datum && bodyOf(body).address == "mars") {
    layer.assumptions.emplace_back(
        "names no vertical datum, so its heights are taken as above the ellipsoid; follow it "
        "with --datum sea if they are above the areoid");
  }
  if (datum == HeightDatum::Sea) meaning.base = HeightBase::Sea;
  return meaning;
}

}  // namespace farside
