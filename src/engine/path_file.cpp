#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "engine/pose_table.h"
#include "formats/json.h"
#include "io/files.h"
#include "scene/camera.h"

namespace farside {
namespace {

constexpr std::uint64_t kLargestPathBytes = 64 << 20;
/// Between keyframes that give no time.
constexpr double kUsualLegS = 10;
constexpr std::array<std::string_view, 9> kKeys{"seconds", "place", "body", "at", "agl", "look", "fov", "time", "date"};

/// A number stands for its own digits, as a bookmark's or an hour's does.
std::optional<std::string> textOf(const Json& json) {
  if (!json) return std::nullopt;
  return json.isNumber() ? json.text() : std::string(json.string());
}

Waypoint waypointOf(const Json& json, double usualS) {
  for (const auto& [key, value] : json.members()) {
    if (!std::ranges::contains(kKeys, key)) value.fail(fmt::format("is not one of {}", fmt::join(kKeys, ", ")));
  }
  Waypoint point{json["seconds"].number(usualS), textOf(json["place"]), textOf(json["body"])};
  if (!json["at"] && !point.place) json.fail("needs `at` or `place`");
  if (json["at"]) {
    const auto [latitudeDeg, longitudeDeg, heightM] = json["at"].numbers<3>();
    point.at = {latitudeDeg, longitudeDeg, heightM};
  }
  if (json["agl"].boolean(false)) point.above = Waypoint::Above::Surface;
  if (const Json look = json["look"]; look.isString()) {
    point.target = textOf(look);
  } else if (look) {
    std::array<double, 3> anglesDeg{};
    look.readNumbers(std::span(anglesDeg).first(look.items().size() == 2 ? 2 : 3));
    point.look = {anglesDeg[0], anglesDeg[1], anglesDeg[2]};
  }
  if (json["fov"]) point.verticalFovDeg = json["fov"].number();
  point.time = textOf(json["time"]);
  point.date = textOf(json["date"]);
  return point;
}

Path readKeyframes(ByteView text) {
  const JsonDocument document(text);
  Path path;
  for (const Json& json : (document.root().isArray() ? document.root() : document.root()["keyframes"]).items()) {
    const double beforeS = path.points.empty() ? -kUsualLegS : path.points.back().seconds;
    path.points.push_back(waypointOf(json, beforeS + kUsualLegS));
    if (path.points.size() > 1 && path.points.back().seconds <= beforeS)
      json["seconds"].fail("must be later than the last keyframe's");
  }
  return path;
}

}  // namespace

Path readPath(const std::filesystem::path& file, std::string_view body) {
  const Bytes bytes = *readFile(file, kLargestPathBytes);
  const BodyId id = bodyNamed(body);
  try {
    const std::string_view text = trimJson(bytes);
    Path path = text.starts_with('{') || text.starts_with('[') ? readKeyframes(bytes) : readPoseTable(bytes, id);
    if (path.points.empty()) throw Error("", "holds no cameras: neither `keyframes` nor rows of poses");
    for (std::string& assumption : path.assumptions) assumption.insert(0, file.string() + ": ");
    return path;
  } catch (const Error& error) {
    throw Error(file.string(), error.what());
  }
}

}  // namespace farside
