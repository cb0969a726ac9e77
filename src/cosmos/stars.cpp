#include "cosmos/stars.h"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <sstream>
#include <unordered_map>
#include <vector>

#include "core/platform.h"
#include "core/units.h"
#include "cosmos/names.h"
#include "cosmos/star_file.h"
#include "formats/binary.h"
#include "io/files.h"

namespace farside {
namespace {

constexpr float kLuxAtMagnitudeZero = 2.54e-6F;

glm::vec3 velocityPcPerYear(const StarRecord& record) {
  constexpr auto kRadiansPerMas = static_cast<float>(radiansFromDegrees(1 / 3.6e6));
  const glm::vec3& position = record.positionPc;
  const glm::vec3 east = glm::normalize(glm::vec3(-position.y, position.x, 0));
  return east * (glm::length(position) * kRadiansPerMas * record.eastMasPerYear) +
         glm::cross(position, east) * (kRadiansPerMas * record.northMasPerYear);
}

std::vector<Star> readStars() {
  const Bytes bytes = *readFile(assetFile("stars.bin"));
  ByteReader reader(bytes);
  const auto palette = reader.read<StarPalette>("stars.bin");
  const ByteView records = reader.rest();

  std::vector<Star> stars;
  stars.reserve(records.size() / sizeof(StarRecord));
  std::optional<std::int16_t> centimagnitude;
  float lux = 0;
  for (std::size_t at = 0; at + sizeof(StarRecord) <= records.size(); at += sizeof(StarRecord)) {
    const auto record = loadUnaligned<StarRecord>(&records[at]);
    if (record.centimagnitude != centimagnitude) {
      centimagnitude = record.centimagnitude;
      lux = kLuxAtMagnitudeZero * std::pow(10.0F, -0.004F * record.centimagnitude);
    }
    stars.push_back({record.positionPc, velocityPcPerYear(record), palette[record.color] * lux});
  }
  return stars;
}

/// With each Greek letter written out, since `nameKey` keeps only ASCII.
std::string spellGreek(std::string_view text) {
  static constexpr std::array kLetters = {"alpha",   "beta", "gamma", "delta",  "epsilon", "zeta", "eta",
                                          "theta",   "iota", "kappa", "lambda", "mu",      "nu",   "xi",
                                          "omicron", "pi",   "rho",   "sigma",  "sigma",   "tau",  "upsilon",
                                          "phi",     "chi",  "psi",   "omega"};
  std::string spelled(text);
  for (std::size_t i = 0; i < kLetters.size(); ++i) {
    const std::size_t codePoint = U'α' + i;
    const std::string utf8{static_cast<char>(0xc0 | codePoint >> 6), static_cast<char>(0x80 | (codePoint & 0x3f))};
    if (const std::size_t at = spelled.find(utf8); at != std::string::npos) spelled.replace(at, 2, kLetters[i]);
  }
  return spelled;
}

/// Where two stars answer to one name, as α1 and α2 Cen do to α Cen, the brighter comes first and keeps it.
std::unordered_map<std::string, NamedStar> readNames() {
  std::unordered_map<std::string, NamedStar> stars;
  std::istringstream lines{std::string(asText(*readFile(assetFile("star_names.tsv"))))};
  for (std::string line; std::getline(lines, line);) {
    std::istringstream cells(line);
    std::array<std::string, 5> row;
    for (std::string& cell : row) std::getline(cells, cell, '\t');
    const auto& [index, properName, bayer, abbreviation, genitive] = row;

    const std::string letter = spellGreek(bayer);
    const auto place = static_cast<std::uint32_t>(std::stoul(index));
    const NamedStar star{properName.empty() ? fmt::format("{} {}", letter, abbreviation) : properName,
                         allStars()[place], place};
    if (!properName.empty()) stars.emplace(nameKey(properName), star);
    if (letter.empty()) continue;
    for (const std::string& form : {letter, letter.substr(0, letter.find_first_of("0123456789"))}) {
      for (const std::string& constellation : {abbreviation, genitive}) {
        stars.emplace(nameKey(form + constellation), star);
      }
    }
  }
  return stars;
}

const std::unordered_map<std::string, NamedStar>& namedStars() {
  static const auto stars = readNames();
  return stars;
}

}  // namespace

std::span<const Star> allStars() {
  static const std::vector<Star> stars = readStars();
  return stars;
}

std::optional<NamedStar> findStar(std::string_view name) {
  const auto found = namedStars().find(nameKey(spellGreek(name)));
  return found == namedStars().end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::string> nameOfStar(std::uint32_t row) {
  for (const auto& [key, star] : namedStars()) {
    if (star.row == row) return star.name;
  }
  return std::nullopt;
}

double yearsOfMotion(Instant instant) { return instant.utcS / (365.25 * kSecondsPerDay); }

glm::dvec3 starPositionM(const Star& star, Instant instant) {
  return (glm::dvec3(star.positionPc) + glm::dvec3(star.velocityPcPerYear) * yearsOfMotion(instant)) * kMetresPerParsec;
}

// The Hipparcos and Tycho Catalogues (ESA 1997), volume 1, section 1.5.3.
glm::dmat3 galacticFromIcrf() {
  return {{-0.0548755604, 0.4941094279, -0.8676661490},
          {-0.8734370902, -0.4448296300, -0.1980763734},
          {-0.4838350155, 0.7469822445, 0.4559837762}};
}

}  // namespace farside
