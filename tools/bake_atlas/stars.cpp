#include "cosmos/stars.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "core/units.h"
#include "cosmos/blackbody.h"
#include "cosmos/star_file.h"
#include "formats/binary.h"
#include "io/files.h"
#include "raster.h"
#include "recipes.h"

namespace farside::bake {
namespace {

constexpr double kFaintestMagnitude = 7.5;
/// Three times Hipparcos's usual error.
constexpr double kLeastParallaxMas = 3;

constexpr double kBluestColorIndex = -0.4;
constexpr double kColorIndexStep = 0.0125;

struct Entry {
  double rightAscensionDegrees;
  double declinationDegrees;
  double eastMasPerYear;
  double northMasPerYear;
  double parallaxMas;
  double magnitude;
  double colorIndex;

  glm::dvec3 direction() const { return directionFromDegrees(rightAscensionDegrees, declinationDegrees); }
};

/// Too faint for the catalogue. Astrometry from Gaia DR3, at J2000.
constexpr Entry kProximaCentauri{217.428942, -62.679490, -3781.7, 769.5, 768.07, 11.13, 1.82};
constexpr Entry kBarnardsStar{269.452077, 4.693365, -801.6, 10362.4, 546.98, 9.51, 1.73};

nlohmann::json readJson(const Path& path) { return nlohmann::json::parse(asText(*readFile(path))); }

/// Among the stars within `arcseconds`, the closest in magnitude, which settles a double star.
std::optional<std::size_t> matchOf(const std::vector<Entry>& entries, const Entry& star, double arcseconds) {
  const double reachDegrees = arcseconds / 3600;
  const auto misfit = [&](std::size_t i) { return std::abs(entries[i].magnitude - star.magnitude); };
  std::optional<std::size_t> best;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (std::abs(entries[i].declinationDegrees - star.declinationDegrees) > reachDegrees) continue;
    if (glm::distance(entries[i].direction(), star.direction()) > radiansFromDegrees(reachDegrees)) continue;
    if (!best || misfit(i) < misfit(*best)) best = i;
  }
  return best;
}

std::vector<Entry> readHipparcos(const Path& path) {
  std::vector<Entry> entries;
  std::istringstream lines{std::string(asText(*readFile(path)))};
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with('#')) continue;
    const auto field = [&](std::size_t start, std::size_t size) { return std::stod(line.substr(start, size)); };
    // A query in the spectral type marks a star from Tycho, whose parallaxes are noise.
    const Entry entry{15 * (field(0, 2) + field(2, 2) / 60 + field(4, 5) / 3600),
                      (line[10] == '-' ? -1 : 1) * (field(11, 2) + field(13, 2) / 60 + field(15, 4) / 3600),
                      field(20, 9),
                      field(29, 9),
                      line[57] == '?' ? 0 : field(38, 7),
                      field(46, 5),
                      field(51, 5)};
    if (entry.magnitude <= kFaintestMagnitude && !matchOf(entries, entry, 2)) entries.push_back(entry);
  }
  return entries;
}

/// Three numbers with signs or units between them, such as `+45° 13′ 45″`.
double parseSexagesimal(std::string text) {
  const double sign = text.starts_with('-') ? -1 : 1;
  std::ranges::replace_if(text, [](char letter) { return letter != '.' && (letter < '0' || letter > '9'); }, ' ');
  glm::dvec3 parts(0);
  std::istringstream(text) >> parts.x >> parts.y >> parts.z;
  return sign * (parts.x + parts.y / 60 + parts.z / 3600);
}

/// The few naked-eye stars that Hipparcos passed over, most of them beside a brighter one.
void addBrightStars(std::vector<Entry>& entries, const Path& path) {
  // Long-period variables and a nova. The catalogue lists them at a peak that they seldom reach.
  constexpr std::array kAtTheirPeak = {1707, 2063, 3882, 4800, 5894, 5958, 7243, 7564, 8992, 9066};
  for (const nlohmann::json& star : readJson(path)) {
    const auto number = [&](const char* key) { return std::stod(star.at(key).get<std::string>()); };
    Entry entry{
        15 * parseSexagesimal(star["RA"]), parseSexagesimal(star["Dec"]), 0, 0, 0, number("V"), kBluestColorIndex};
    if (entry.magnitude > 6.5 || std::ranges::count(kAtTheirPeak, number("HR")) > 0) continue;
    if (matchOf(entries, entry, 30)) continue;
    while (temperatureKFromColorIndex(entry.colorIndex) > number("K")) entry.colorIndex += kColorIndexStep;
    entries.push_back(entry);
  }
}

Bytes encodeStars(const std::vector<Entry>& entries) {
  StarPalette palette{};
  for (int i = 0; i < std::ssize(palette); ++i) {
    palette[i] = blackbodyColor(temperatureKFromColorIndex(kBluestColorIndex + i * kColorIndexStep));
  }
  Bytes bytes;
  append(bytes, bytesOf(palette));
  const auto whole = [](double value) { return static_cast<std::int16_t>(std::lround(value)); };
  for (const Entry& entry : entries) {
    const double distancePc = entry.parallaxMas >= kLeastParallaxMas ? 1000 / entry.parallaxMas : kUnknownDistancePc;
    const int color = std::clamp<int>(whole((entry.colorIndex - kBluestColorIndex) / kColorIndexStep), 0, 255);
    append(bytes,
           bytesOf(StarRecord{entry.direction() * distancePc, whole(entry.eastMasPerYear), whole(entry.northMasPerYear),
                              whole(100 * entry.magnitude), static_cast<std::uint8_t>(color), 0}));
  }
  return bytes;
}

/// A line for each star: its index, proper name, Bayer letter, constellation and that constellation's genitive.
std::string nameTable(const std::vector<Entry>& entries, const Path& celestialData) {
  const nlohmann::json constellations = readJson(celestialData / "constellations.json");
  std::map<std::string, std::string> genitives;
  for (const nlohmann::json& one : constellations["features"]) genitives[one["id"]] = one["properties"]["gen"];

  const nlohmann::json names = readJson(celestialData / "starnames.json");
  const nlohmann::json stars = readJson(celestialData / "stars.14.json");
  std::multimap<std::size_t, std::string> rows;
  for (const nlohmann::json& star : stars["features"]) {
    const auto named = names.find(star["id"].dump());
    if (named == names.end()) continue;
    const std::string name = named->value("name", "");
    std::string bayer = named->value("bayer", "");
    // Latin letters differ only by their case, which a search ignores.
    if (static_cast<unsigned char>(bayer[0]) < 0x80) bayer.clear();
    if (name.empty() && bayer.empty()) continue;
    const std::string constellation = bayer.empty() ? "" : named->value("c", "");
    const nlohmann::json& place = star["geometry"]["coordinates"];
    if (const auto index = matchOf(entries, {place[0], place[1], 0, 0, 0, star["properties"]["mag"], 0}, 60)) {
      rows.emplace(*index, fmt::format("{}\t{}\t{}\t{}", name, bayer, constellation, genitives[constellation]));
      if (name == "Proxima") rows.emplace(*index, "Proxima Centauri");
    }
  }
  std::string table;
  for (const auto& [index, row] : rows) table += fmt::format("{}\t{}\n", index, row);
  return table;
}

}  // namespace

void bakeStars(const Path& hipparcos, const Path& brightStars, const Path& celestialData, const Path& outFolder) {
  std::vector<Entry> entries = readHipparcos(hipparcos);
  addBrightStars(entries, brightStars);
  entries.insert(entries.end(), {kProximaCentauri, kBarnardsStar});
  std::ranges::stable_sort(entries, {}, &Entry::magnitude);
  writeFile(outFolder / "stars.bin", encodeStars(entries));
  writeFile(outFolder / "star_names.tsv", asBytes(nameTable(entries, celestialData)));
}

}  // namespace farside::bake
