#include "cli/printing.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace farside {
namespace {

constexpr double kBytesPerMb = 1 << 20;

// Text from a file must not break the line or command the terminal.
std::string plain(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(line, [](unsigned char letter) { return letter < 0x20 || letter == 0x7f; }, ' ');
  return line;
}

std::string lineOf(const Problem& problem) {
  return plain(problem.where.empty() ? problem.message : problem.where + ": " + problem.message);
}

template <class... Values>
void row(std::string_view name, fmt::format_string<Values...> format, Values&&... values) {
  fmt::print("{:<12}{}\n", name, plain(fmt::format(format, std::forward<Values>(values)...)));
}

void row(std::string_view name, const Location& at) {
  row(name, "{:.7f},{:.7f},{:.2f}", at.latitudeDeg, at.longitudeDeg, at.heightM);
}

}  // namespace

void complain(std::string_view message) { fmt::print(stderr, "farside: {}\n", plain(message)); }

void complain(const Problem& problem) { complain(lineOf(problem)); }

void print(const Benchmark& benchmark) {
  const TileCounts& counts = benchmark.counts;
  row("device", "{}, {} path", benchmark.device, benchmark.rasterPath);
  row("scene", "{} tiles, {} triangles, {} points, {} texels, error x{:.3g}", counts.tiles, counts.triangles,
      counts.points, counts.texels, counts.coarsening);
  row("ground", "{} patches", benchmark.ground.patches);
  row("memory", "at most {:.0f} MB of tiles, {:.0f} MB in all", benchmark.peakResidentBytes / kBytesPerMb,
      benchmark.peakDeviceBytes / kBytesPerMb);
  row("complete", "{:.3f} s", benchmark.completeS);
  if (benchmark.patchMs > 0) {
    row("ground", "{:.3f} s to make again, with {:.4f} ms a patch on the GPU", benchmark.groundCompleteS,
        benchmark.patchMs);
  }
  row("frame", "{:.3f} ms: {:.3f} on the CPU, {:.3f} on the GPU", benchmark.frameMs, benchmark.cpuMs, benchmark.gpuMs);
  for (const auto& [name, ms] : benchmark.passesMs) row("  " + name, "{:.3f} ms", ms);
}

void print(const Inspection& inspection) {
  if (inspection.kind == "satellites") {
    row("holds", "{} satellites", inspection.features);
  } else if (inspection.kind == "heights" || inspection.kind == "colours") {
    row("holds", "{}{}", inspection.kind, inspection.texels > 0 ? fmt::format(", {} texels", inspection.texels) : "");
    if (inspection.centre) row("centre", *inspection.centre);
    row("size", "{:.0f} m", fmt::join(inspection.sizeM, " x "));
  } else if (!inspection.kind.empty()) {
    row("kind", "{} {}", inspection.kind, inspection.version);
    row("tiles", "{} in {} levels, with {} contents", inspection.tiles, inspection.levels, inspection.contents);
    std::vector<std::string> files;
    files.reserve(inspection.files.size());
    for (const auto& [kind, count] : inspection.files) files.push_back(fmt::format("{} {}", count, kind));
    row("files", "{}; {:.2f} MB", fmt::join(files, ", "), inspection.bytes / kBytesPerMb);
    row("holds", "{} triangles, {} points, {} texels, {} features", inspection.triangles, inspection.points,
        inspection.texels, inspection.features);
    if (inspection.centre) row("centre", *inspection.centre);
    row("size", "{:.6g} m", fmt::join(inspection.sizeM, " x "));
    if (!inspection.extensions.empty()) row("extensions", "{}", fmt::join(inspection.extensions, ", "));
  }
  for (const std::string& assumption : inspection.assumptions) row("note", "{}", assumption);
  if (inspection.problems.empty()) row("problems", "none");
  for (const Problem& problem : inspection.problems) {
    row(problem.severity == Problem::Severity::Error ? "error" : "warning", "{}", lineOf(problem));
  }
}

void print(const std::optional<Picked>& picked) {
  row("source", "{}", picked ? picked->source : "none at that pixel");
  if (!picked) return;
  row("at", picked->at);
  row("depth", "{:.3f} m", picked->depthM);
  if (!picked->featureId) return;
  row("feature", "{}", *picked->featureId);
  row("properties", "{}", picked->propertiesJson);
}

void print(const std::vector<Adapter>& adapters) {
  if (adapters.empty()) complain("no graphics adapter was found; install your GPU's Vulkan driver, or Mesa's lavapipe");
  for (std::size_t i = 0; i < adapters.size(); ++i) {
    const auto& [name, driver, backend, kind] = adapters[i];
    fmt::print("{}  {} ({}, {}, {})\n", i, name, kind, backend, driver);
  }
}

void print(const Options& options) {
  for (const auto& [key, value, accepts, help] : options.list()) {
    fmt::print("{}={}\n    {}.\n    Takes {}.\n", key, value, help, accepts);
  }
}

void print(const Whereabouts& whereabouts) {
  row("name", "{} ({})", whereabouts.name, whereabouts.kind);
  row("instant", "{}", formatTime(whereabouts.utcS));
  row("distance", "{:.9g} km from {}", whereabouts.distanceM / 1e3,
      whereabouts.bearing ? "that place" : whereabouts.from);
  row("sky", "right ascension {:.4f}°, declination {:.4f}°", whereabouts.rightAscensionDeg, whereabouts.declinationDeg);
  if (const auto& bearing = whereabouts.bearing) {
    row("bearing", "azimuth {:.4f}°, altitude {:.4f}°", bearing->azimuthDeg, bearing->altitudeDeg);
  }
  row("icrf", "{:.0f} m", fmt::join(whereabouts.icrfM, ", "));
  if (whereabouts.temeM) row("teme", "{:.2f} m", fmt::join(*whereabouts.temeM, ", "));
}

void print(const std::vector<BodyFacts>& bodies) {
  constexpr std::string_view kRow = "{:<24}{:<14}{:<14}{:>12}{:>8}  {:<24}{}\n";
  fmt::print(kRow, "address", "kind", "orbits", "radius, km", "ly", "traits", "name");
  for (const BodyFacts& body : bodies) {
    fmt::print(kRow, body.address, body.kind, body.parent, fmt::format("{:.6g}", body.radiiM[0] / 1e3),
               fmt::format("{:.1f}", body.distanceLy), fmt::format("{}", fmt::join(body.traits, ",")), body.name);
  }
}

void print(const std::vector<Place>& places) {
  for (const Place& place : places)
    fmt::print("{:>3}  {:<22}{:<10}{}\n", place.number, place.address, place.body, place.name);
}

void print(const DataListing& listing) {
  for (const auto& [name, body, description, bytes, path] : listing.datasets) {
    row(name, "{}: {}", body, description);
    row("", "{}", path.empty() ? fmt::format("not installed; {:.0f} MB to download", bytes / kBytesPerMb) : path);
  }
  row("cache", "{:.1f} MB in {}", listing.cacheBytes / kBytesPerMb, listing.cacheFolder);
}

void print(const Heights& heights) {
  fmt::print("latitude_deg,longitude_deg,measured_m,drawn_m,sea_level_m\n");
  for (const GroundHeight& point : heights.points) {
    fmt::print("{},{},{},{:.2f},{:.2f}\n", point.latitudeDeg, point.longitudeDeg,
               point.measuredM ? fmt::format("{:.2f}", *point.measuredM) : "", point.drawnM, point.seaLevelM);
  }
}

}  // namespace farside
