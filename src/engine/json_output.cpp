#include "engine/json_output.h"

#include <nlohmann/json.hpp>

#include "scene/camera.h"
#include "space/instant.h"

namespace farside {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::array kProjections{"pinhole", "fisheye", "equirectangular"};

// File names and properties need not be UTF-8.
std::string text(const Json& json, int indent = 2) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

Json jsonOf(const Location& at) {
  return {{"latitude_deg", at.latitudeDeg}, {"longitude_deg", at.longitudeDeg}, {"height_m", at.heightM}};
}

Json jsonOf(const std::vector<Problem>& problems) {
  Json list = Json::array();
  for (const auto& [severity, where, message] : problems) {
    list.push_back({{"severity", severity == Problem::Severity::Error ? "error" : "warning"},
                    {"where", where},
                    {"message", message}});
  }
  return list;
}

Json jsonOf(const TileCounts& counts) {
  return {{"tiles", counts.tiles},   {"triangles", counts.triangles},          {"points", counts.points},
          {"texels", counts.texels}, {"resident_bytes", counts.residentBytes}, {"coarsening", counts.coarsening}};
}

Json jsonOf(const GroundCounts& counts) { return {{"patches", counts.patches}, {"coarsening", counts.coarsening}}; }

Json cameraOf(const Frame& frame) {
  const View& view = frame.view;
  const Lens lens = lensOf(view);
  Json camera = jsonOf(view.at);
  camera.update({{"heading_deg", view.look.headingDeg},
                 {"pitch_deg", view.look.pitchDeg},
                 {"roll_deg", view.look.rollDeg},
                 {"body_from_camera", frame.bodyFromCamera},
                 {"width", view.width},
                 {"height", view.height},
                 {"projection", kProjections[std::to_underlying(view.projection)]},
                 {"fov_deg", view.projection == Projection::Fisheye ? view.verticalFovDeg
                             : view.projection == Projection::Pinhole
                                 ? (view.calibration ? withLens(view, lens) : view).verticalFovDeg
                                 : 180}});
  if (view.projection != Projection::Pinhole) return camera;
  const glm::dvec2 centrePx = lens.principalPointPx();
  const Calibration it = view.calibration.value_or(Calibration{lens.focalPx, lens.focalPx, centrePx.x, centrePx.y});
  camera.update({{"fx", it.fx}, {"fy", it.fy}, {"cx", it.cx}, {"cy", it.cy}, {"distortion", it.distortion}});
  return camera;
}

Json jsonOf(const Bearing& bearing) {
  return {{"azimuth_deg", bearing.azimuthDeg}, {"altitude_deg", bearing.altitudeDeg}};
}

Json sunOf(const Frame& frame) {
  Json sun = jsonOf(frame.sun);
  sun.update({{"in_body", frame.sunInBody}, {"overridden", frame.view.sun.has_value()}});
  return sun;
}

Json jsonOf(const Label& label) {
  const auto orNull = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
  return {{"id", label.id},
          {"class", label.kind},
          {"body", orNull(label.body)},
          {"source", orNull(label.source)},
          {"feature", label.feature ? Json(*label.feature) : Json()},
          {"properties", Json::parse(label.propertiesJson)},
          {"invented", label.isInvented}};
}

Json jsonOf(const SatelliteCounts& counts) {
  return {{"all", counts.all}, {"decayed", counts.decayed}, {"docked", counts.docked}, {"stale", counts.stale}};
}

}  // namespace

std::string toJson(const Frame& frame) {
  Json credits = Json::array();
  for (const Credit& credit : frame.credits) credits.push_back(credit.text);
  Json report{{"camera", cameraOf(frame)},
              {"body", bodyOf(bodyNamed(frame.view.body)).address},
              {"active_body", frame.bare ? Json() : Json(frame.activeBody)},
              {"radii_m", frame.radiiM},
              {"instant", formatInstant({frame.view.utcS})},
              {"sun", frame.bare ? Json() : sunOf(frame)},
              {"bare", frame.bare},
              {"sources", frame.sources},
              {"credits", credits},
              {"missing", jsonOf(frame.missing)},
              {"warnings", jsonOf(frame.warnings)},
              {"assumptions", frame.assumptions},
              {"invented", frame.invented},
              {"ground", jsonOf(frame.ground)},
              {"satellites", frame.satellites ? jsonOf(*frame.satellites) : Json()}};
  report.update(jsonOf(frame.counts));
  report["exposure"] = frame.exposure > 0 ? Json(frame.exposure) : Json();
  for (const Label& label : frame.labelKey) report["labels"].push_back(jsonOf(label));
  report.update({{"device", frame.device},
                 {"raster_path", frame.rasterPath},
                 {"timings", {{"load_s", frame.loadS}, {"draw_s", frame.drawS}}}});
  return text(report);
}

std::string toJson(const Film& film) {
  return text({{"frames", film.frames},
               {"drawn", film.drawn},
               {"resumed", film.resumed},
               {"seconds", film.seconds},
               {"missing", jsonOf(film.missing)},
               {"warnings", jsonOf(film.warnings)}});
}

std::string toJson(const Benchmark& benchmark) {
  Json passes = Json::object();
  for (const auto& [name, ms] : benchmark.passesMs) passes[name] = ms;
  Json report{{"device", benchmark.device},
              {"raster_path", benchmark.rasterPath},
              {"complete_s", benchmark.completeS},
              {"ground_complete_s", benchmark.groundCompleteS},
              {"patch_ms", benchmark.patchMs},
              {"frame_ms", benchmark.frameMs},
              {"gpu_ms", benchmark.gpuMs},
              {"cpu_ms", benchmark.cpuMs},
              {"worst_cpu_ms", benchmark.worstCpuMs},
              {"passes", passes}};
  report.update(jsonOf(benchmark.counts));
  report.update({{"ground", jsonOf(benchmark.ground)},
                 {"peak_resident_bytes", benchmark.peakResidentBytes},
                 {"peak_device_bytes", benchmark.peakDeviceBytes},
                 {"missing", jsonOf(benchmark.missing)}});
  return text(report);
}

std::string toJson(const Inspection& inspection) {
  return text({{"kind", inspection.kind},
               {"version", inspection.version},
               {"tiles", inspection.tiles},
               {"levels", inspection.levels},
               {"contents", inspection.contents},
               {"files", inspection.files},
               {"bytes", inspection.bytes},
               {"triangles", inspection.triangles},
               {"points", inspection.points},
               {"texels", inspection.texels},
               {"features", inspection.features},
               {"centre", inspection.centre ? jsonOf(*inspection.centre) : Json()},
               {"size_m", inspection.sizeM},
               {"extensions", inspection.extensions},
               {"assumptions", inspection.assumptions},
               {"problems", jsonOf(inspection.problems)}});
}

std::string toJson(const std::optional<Picked>& picked) {
  if (!picked) return "null";
  return text({{"source", picked->source},
               {"at", jsonOf(picked->at)},
               {"depth_m", picked->depthM},
               {"feature", picked->featureId ? Json(*picked->featureId) : Json()},
               {"properties", Json::parse(picked->propertiesJson)}});
}

std::string toJson(const std::vector<Adapter>& adapters) {
  Json list = Json::array();
  for (const auto& [name, driver, backend, kind] : adapters) {
    list.push_back({{"name", name}, {"driver", driver}, {"backend", backend}, {"kind", kind}});
  }
  return text(list);
}

std::string toJson(const Options& options) {
  Json list = Json::array();
  for (const auto& [key, value, accepts, help] : options.list()) {
    list.push_back({{"key", key}, {"value", value}, {"accepts", accepts}, {"help", help}});
  }
  return text(list);
}

std::string toJson(const Whereabouts& whereabouts) {
  Json answer{{"name", whereabouts.name},
              {"kind", whereabouts.kind},
              {"from", whereabouts.from},
              {"instant", formatInstant({whereabouts.utcS})},
              {"icrf_m", whereabouts.icrfM},
              {"distance_m", whereabouts.distanceM},
              {"right_ascension_deg", whereabouts.rightAscensionDeg},
              {"declination_deg", whereabouts.declinationDeg}};
  if (whereabouts.bearing) answer.update(jsonOf(*whereabouts.bearing));
  if (whereabouts.temeM) answer["teme_m"] = *whereabouts.temeM;
  answer["warnings"] = jsonOf(whereabouts.warnings);
  return text(answer);
}

std::string toJson(const std::vector<BodyFacts>& bodies) {
  Json list = Json::array();
  for (const BodyFacts& body : bodies) {
    list.push_back({{"address", body.address},
                    {"name", body.name},
                    {"kind", body.kind},
                    {"parent", body.parent.empty() ? Json() : Json(body.parent)},
                    {"radii_m", body.radiiM},
                    {"mass_kg", body.massKg},
                    {"geometric_albedo", body.geometricAlbedo},
                    {"rotation_period_s", body.rotationPeriodS},
                    {"orbital_period_s", body.orbitalPeriodS},
                    {"air", body.hasAir},
                    {"rings", body.hasRings},
                    {"temperature_k", body.temperatureK},
                    {"traits", body.traits},
                    {"distance_ly", body.distanceLy}});
  }
  return text(list);
}

std::string toJson(const Heights& heights) {
  Json points = Json::array();
  for (const GroundHeight& point : heights.points) {
    points.push_back({{"latitude_deg", point.latitudeDeg},
                      {"longitude_deg", point.longitudeDeg},
                      {"measured_m", point.measuredM ? Json(*point.measuredM) : Json()},
                      {"drawn_m", point.drawnM},
                      {"sea_level_m", point.seaLevelM}});
  }
  Json answer = points.size() == 1 ? points[0] : Json::object();
  answer.update({{"body", heights.body},
                 {"points", points},
                 {"assumptions", heights.assumptions},
                 {"warnings", jsonOf(heights.warnings)},
                 {"missing", jsonOf(heights.missing)}});
  return text(answer);
}

std::string toJson(const DataListing& listing) {
  Json datasets = Json::array();
  for (const auto& [name, body, description, bytes, path] : listing.datasets) {
    datasets.push_back({{"name", name},
                        {"body", body},
                        {"description", description},
                        {"bytes", bytes},
                        {"path", path.empty() ? Json() : Json(path)}});
  }
  return text({{"datasets", datasets}, {"cache_folder", listing.cacheFolder}, {"cache_bytes", listing.cacheBytes}});
}

std::string toJson(const std::vector<Place>& places) {
  Json list = Json::array();
  for (const Place& place : places) {
    list.push_back({{"number", place.number},
                    {"address", place.address},
                    {"name", place.name},
                    {"body", place.body},
                    {"at", jsonOf(place.at)}});
  }
  return text(list);
}

std::string propertiesJson(const std::vector<FeatureProperty>& properties) {
  Json object = Json::object();
  for (const auto& [name, value] : properties) {
    object[name] = std::visit(
        []<class T>(const T& held) -> Json {
          if constexpr (std::is_same_v<T, JsonText>) {
            const Json parsed = Json::parse(held.text, nullptr, false);
            return parsed.is_discarded() ? Json(held.text) : parsed;
          } else if constexpr (std::is_same_v<T, double>) {
            return held == std::trunc(held) && std::abs(held) < 0x1p53 ? Json(static_cast<std::int64_t>(held))
                                                                       : Json(held);
          } else {
            return held;
          }
        },
        value);
  }
  return text(object, -1);
}

}  // namespace farside
