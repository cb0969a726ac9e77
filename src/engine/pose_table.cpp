#include "engine/pose_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <regex>

#include "core/units.h"
#include "formats/place_list.h"
#include "ground/sea_level.h"
#include "io/text.h"
#include "space/instant.h"

namespace farside {
namespace {

constexpr double kMetresPerFoot = 0.3048;

/// Its words in lower case, between spaces: `gimbalPitch(deg)` is ` gimbal pitch deg `.
std::string wordsOf(const std::string& name) {
  static const std::regex kHump("([a-z])([A-Z])");
  static const std::regex kGap("[^a-z0-9]+");
  return std::regex_replace(" " + lowerCase(std::regex_replace(name, kHump, "$1 $2")) + " ", kGap, " ");
}

struct Column {
  std::size_t index = 0;
  std::string name;
  /// What turns it into metres, degrees or seconds.
  double scale = 1;
  /// Which of the patterns found it.
  std::size_t kind = 0;

  bool says(const char* pattern) const { return std::regex_search(wordsOf(name), std::regex(pattern)); }
};

/// By the first pattern that any name has. Speeds, errors and limits are passed over.
std::optional<Column> columnFor(std::span<const std::string> names, std::initializer_list<const char*> patterns) {
  for (const auto& [kind, pattern] : std::views::enumerate(patterns)) {
    std::vector<Column> found;
    for (std::size_t index = 0; index < names.size(); ++index) {
      Column column{index, names[index], 1, static_cast<std::size_t>(kind)};
      if (!column.says(pattern) || column.says(" (max|min|home|speed|rate|error|accuracy|mode|poi|sonar) ")) continue;
      column.scale = column.says(" (ft|feet) ")            ? kMetresPerFoot
                     : column.says(" km ")                 ? 1e3
                     : column.says(" (ms|milliseconds?) ") ? 1e-3
                     : column.says(" (us|microseconds?) ") ? 1e-6
                     : column.says(" (rad|radians?) ")     ? 180 / kPi
                                                           : 1;
      found.push_back(column);
    }
    if (found.size() > 1) {
      throw Error("", fmt::format("{:?} and {:?} are both in the header and mean the same; keep one", found[0].name,
                                  found[1].name));
    }
    if (!found.empty()) return found[0];
  }
  return std::nullopt;
}

enum HeightKind : std::uint8_t { OverEllipsoid, OverSea, OverGround, OverTakeoff, PlainAltitude, PlainHeight };

class PoseReader {
 public:
  PoseReader(const PlaceRow& first, BodyId body)
      : body_(body),
        height_(columnFor(first.names, {" (ellipsoid(al)?|hae) ", " (sea ?level|a?msl|asl) ", " (agl|above ground) ",
                                        " (take ?off|rel|relative) ", " (alt|altitude|elevation) ", " (height|z) "})),
        // The camera's own angles come before the aircraft's.
        heading_(columnFor(first.names, {" (gimbal|camera) ?(heading|yaw)", " (heading|yaw|azimuth) "})),
        pitch_(columnFor(first.names, {" (gimbal|camera) ?pitch", " pitch "})),
        roll_(columnFor(first.names, {pitch_ && pitch_->kind == 0 ? " (gimbal|camera) ?roll" : " roll "})),
        fov_(columnFor(first.names, {" v?fov "})),
        clock_(columnFor(first.names, {" (date ?time|utc) "})),
        seconds_(columnFor(first.names, {"^ (seconds|t|t s) $", "^ (fly |flight |elapsed )?time ?(stamp)? (?!utc)"})) {
    if (!height_) throw Error("", "needs a column of heights, such as `height_m`, `altitude_msl` or `agl`");
    if (seconds_ && !clock_ && first.cells[seconds_->index].contains(':')) std::swap(clock_, seconds_);
    path_.kind = clock_ || seconds_ ? PathKind::Log : PathKind::Poses;
    if (height_->kind == PlainAltitude) {
      assume("{:?} is taken as above sea level; name it with `agl`, `takeoff` or `ellipsoid` if it is not",
             height_->name);
    }
    if (!heading_ || !pitch_)
      assume("with no column of {}, the camera looks {}", heading_ ? "pitches" : "headings",
             heading_ ? "20° down" : "north");
  }

  void add(const PlaceRow& row) {
    const auto number = [&](const std::optional<Column>& column, double otherwise) {
      if (!column) return otherwise;
      const std::string& cell = row.cells[column->index];
      if (const std::optional<double> value = numberIn(cell, row.separator)) return *value * column->scale;
      throw Error("", fmt::format("its {:?} is {:?}, but must be a number", column->name, cell.substr(0, 40)));
    };
    // A drone writes zeros until it knows where it is.
    if (path_.kind == PathKind::Log && row.place.latitudeDeg == 0 && row.place.longitudeDeg == 0 &&
        path_.points.empty())
      return;
    Waypoint point{.seconds = static_cast<double>(path_.points.size()), .at = row.place};
    if (path_.kind == PathKind::Log) {
      const std::optional<double> utcS =
          clock_ && (!seconds_ || path_.points.empty()) ? std::optional(clockOf(row)) : std::nullopt;
      point.seconds = number(seconds_, utcS.value_or(0));
      if (path_.points.empty() && hasZone_) point.time = formatInstant({utcS.value_or(0)});
      if (!path_.points.empty() && point.seconds < path_.points.back().seconds)
        throw Error("", "its time is before the last row's");
      // A clock of whole seconds may have several rows to each.
      if (!path_.points.empty() && point.seconds == path_.points.back().seconds) return;
    }
    point.at->heightM = number(height_, 0);
    if (height_->kind == OverSea || height_->kind == PlainAltitude) {
      point.at->heightM += seaLevelM(body_, {std::remainder(row.place.longitudeDeg, 360), row.place.latitudeDeg});
    }
    using enum Waypoint::Above;
    point.above = height_->kind == OverGround ? Ground : height_->kind == OverTakeoff ? Takeoff : Ellipsoid;
    point.look = {number(heading_, 0), number(pitch_, -20), number(roll_, 0)};
    if (fov_) point.verticalFovDeg = number(fov_, 0);
    View{.at = {0, 0, point.at->heightM}, .look = *point.look, .verticalFovDeg = number(fov_, 60)}.check();
    path_.points.push_back(std::move(point));
  }

  Path take() && { return std::move(path_); }

 private:
  template <class... Values>
  void assume(fmt::format_string<Values...> format, Values&&... values) {
    path_.assumptions.push_back(fmt::format(format, std::forward<Values>(values)...));
  }

  double clockOf(const PlaceRow& row) {
    const std::string& cell = row.cells[clock_->index];
    const std::optional<Instant> zoned = parseInstant(cell);
    const std::optional<Instant> instant = zoned ? zoned : parseInstant(cell + "Z");
    if (!instant)
      throw Error("", fmt::format("its time is {:?}, but must be like 2027-01-04 18:00:00", cell.substr(0, 40)));
    if (!path_.points.empty()) return instant->utcS;
    hasZone_ = zoned || clock_->says(" utc ");
    if (!hasZone_)
      assume("{:?} has no zone, so it sets only the pace; name it with `utc`, or give --time", clock_->name);
    return instant->utcS;
  }

  BodyId body_;
  std::optional<Column> height_;
  std::optional<Column> heading_;
  std::optional<Column> pitch_;
  std::optional<Column> roll_;
  std::optional<Column> fov_;
  std::optional<Column> clock_;
  std::optional<Column> seconds_;
  bool hasZone_ = false;
  Path path_;
};

}  // namespace

Path readPoseTable(ByteView csv, BodyId body) {
  std::optional<PoseReader> reader;
  visitPlaces(csv, [&](const PlaceRow& row) { (reader ? *reader : reader.emplace(row, body)).add(row); });
  return reader ? std::move(*reader).take() : Path();
}

}  // namespace farside
