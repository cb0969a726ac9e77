#include "farside/places.h"

#include <algorithm>
#include <cmath>

#include "core/platform.h"
#include "core/units.h"
#include "cosmos/asset_table.h"
#include "cosmos/body.h"
#include "farside/error.h"
#include "ground/place_key.h"
#include "io/text.h"

namespace farside {
namespace {

constexpr std::size_t kLongestName = 200;

/// Moves the camera back along its line of sight. A sphere is near enough for composing a view.
void standBack(Place& place, BodyId body, double rangeM) {
  if (rangeM == 0) return;
  const double radiusM = bodyOf(body).ellipsoid.radiiM.x;
  const double heading = radiansFromDegrees(place.look.headingDeg);
  const double pitch = radiansFromDegrees(place.look.pitchDeg);
  const glm::dmat3 axes = enuAxesAt(geodeticFromLocation(place.at));
  const glm::dvec3 level = axes[0] * std::sin(heading) + axes[1] * std::cos(heading);
  const glm::dvec3 forward = level * std::cos(pitch) + axes[2] * std::sin(pitch);
  const glm::dvec3 eyeM = axes[2] * (radiusM + place.at.heightM) - forward * rangeM;

  const Geodetic eye = Ellipsoid{glm::dvec3(radiusM)}.toGeodetic(eyeM);
  const glm::dmat3 enuFromBody = glm::transpose(enuAxesAt(eye));
  const glm::dvec3 ahead = enuFromBody * level;
  place.at = locationFromGeodetic(eye);
  place.look = {degreesFromRadians(std::atan2(ahead.x, ahead.y)),
                degreesFromRadians(std::asin(std::max(-1.0, (enuFromBody * forward).z)))};
}

/// Looks north at something of this size, from more nearly overhead the more of the body it takes up.
Place framed(Place place, BodyId body, double sizeM) {
  const double radiusM = bodyOf(body).ellipsoid.radiiM.x;
  place.body = bodyOf(body).address;
  place.verticalFovDeg = 45;
  place.look.pitchDeg = -std::min(90.0, 35 + 55 * sizeM / radiusM);
  // Far from the equator, the Sun is low enough at noon.
  const double latitudeDeg = std::abs(place.at.latitudeDeg);
  place.time = latitudeDeg < 40 ? "16" : latitudeDeg < 60 ? "14.5" : "12";
  standBack(place, body, 2 * std::min(sizeM, 1.5 * radiusM));
  return place;
}

/// `region` is a key, and may be empty.
std::optional<Place> findCity(const std::string& key, std::string region) {
  for (AssetTable table(assetFile("places/countries.csv.gz"), "code,name"); table.nextRow();) {
    const std::string_view code = table.text();
    if (placeKey(table.text()) == region) region = lowerCase(code);
  }
  std::optional<Place> best;
  double mostThousands = -1;
  AssetTable table(assetFile("places/cities.csv.gz"), "name,country,state,latitude_deg,longitude_deg,thousands");
  for (const std::string longKey = key + "city"; table.nextRow();) {
    const std::string name(table.text());
    if (const std::string rowKey = placeKey(name); rowKey != key && rowKey != longKey) continue;
    const std::string_view country = table.text();
    const std::string_view state = table.text();
    const Location at{table.number(), table.number()};
    const double thousands = table.number();
    const bool isInState = !state.empty() && region == lowerCase(state);
    if (thousands <= mostThousands || !(region.empty() || region == lowerCase(country) || isInState)) continue;
    mostThousands = thousands;
    best = {.address = name + ", " + std::string(isInState ? state : country), .name = name, .at = at};
  }
  // At 5,000 people to the square kilometre, with some country round it.
  return best ? std::optional(framed(*best, kEarth, 3000 + 500 * std::sqrt(mostThousands))) : std::nullopt;
}

std::optional<Place> findFeature(const std::string& key, std::optional<BodyId> onBody) {
  std::optional<Place> best;
  std::pair<bool, double> bestRank(false, -1);
  AssetTable table(assetFile("places/features.csv.gz"), "name,body,latitude_deg,longitude_deg,size_km,form");
  while (table.nextRow()) {
    const std::string name(table.text());
    if (const std::string rowKey = placeKey(name); rowKey != key && rowKey + "crater" != key) continue;
    const std::optional<BodyId> body = findBody(table.text());
    const Location at{table.number(), table.number()};
    const double sizeM = 1000 * table.number();
    const std::pair rank(body == kMoon, sizeM);
    if (!body || (onBody && body != onBody) || rank <= bestRank) continue;
    bestRank = rank;
    // Regions and markings have no published size.
    const double radiusM = bodyOf(*body).ellipsoid.radiiM.x;
    best = framed({.address = name + ", " + bodyOf(*body).address, .name = name, .at = at}, *body,
                  sizeM > 0 ? std::max(sizeM, radiusM / 1000) : radiusM / 4);
  }
  return best;
}

std::optional<Place> findBookmark(std::string_view name, std::optional<BodyId> onBody) {
  const std::string key = placeKey(name);
  for (const Place& place : listBookmarks()) {
    const bool isNamed = key == placeKey(place.address) || key == placeKey(place.name) ||
                         parseUnsigned(trimmed(name)) == static_cast<std::uint64_t>(place.number);
    if (isNamed && (!onBody || onBody == findBody(place.body))) return place;
  }
  return std::nullopt;
}

}  // namespace

std::vector<Place> listBookmarks() {
  std::vector<Place> places;
  AssetTable table(assetFile("places/bookmarks.csv"),
                   "address,name,body,latitude_deg,longitude_deg,height_m,heading_deg,pitch_deg,range_km,fov_deg,time,"
                   "date,target,source");
  while (table.nextRow()) {
    Place& place = places.emplace_back();
    place.number = static_cast<int>(places.size());
    place.address = table.text();
    place.name = table.text();
    place.body = table.text();
    const std::optional<BodyId> body = findBody(place.body);
    if (!body) table.refuse("there is no such body");
    place.at = {table.number(), table.number(), table.number()};
    place.look = {table.number(), table.number()};
    standBack(place, *body, 1000 * table.number());
    place.verticalFovDeg = table.number();
    place.time = table.text();
    place.date = table.text();
    place.target = table.text();
    if (const std::string_view file = table.text(); !file.empty()) place.source = (assetFile("places") / file).string();
  }
  return places;
}

Place findPlace(std::string_view name, std::string_view body) {
  if (name.size() > kLongestName) throw UsageError("place", "the name is too long to be one");
  std::optional<BodyId> onBody = findBody(body);
  if (!body.empty() && !onBody) throw UsageError(std::string(body), "is not a body; `farside bodies` lists them");

  const auto [head, tail] = splitOnce(name, ',');
  const std::string key = placeKey(head);
  const std::string region = placeKey(tail);
  std::optional<Place> place;
  if (!key.empty()) {
    if (region.empty()) place = findBookmark(head, onBody);
    const std::optional<BodyId> namedBody = findBody(region);
    if (!place && onBody.value_or(kEarth) == kEarth) place = findCity(key, namedBody == kEarth ? "" : region);
    if (!place && (region.empty() || (namedBody && onBody.value_or(*namedBody) == namedBody))) {
      place = findFeature(key, onBody ? onBody : namedBody);
    }
  }
  if (place) return *place;
  throw UsageError(std::string(name), "is not a bookmark, a city or a named feature" +
                                          (onBody ? " on " + bodyOf(*onBody).name : "") +
                                          "; `farside places` lists the bookmarks, and --at takes coordinates");
}

}  // namespace farside
