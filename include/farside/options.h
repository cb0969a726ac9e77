#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Every option, declared once: its type, member, key, default, what it accepts, and its help.
// clang-format off
#define FARSIDE_OPTIONS(OPTION) \
  OPTION(double, tilesErrorPx, "tiles.error", 12, range(0.1, 1000), \
         "Pixels of error that a tile may show before finer ones replace it") \
  OPTION(int, tilesMemoryMb, "tiles.memory", 2400, range(1, 4000), \
         "Megabytes of tiles to keep on the device; a view that needs more is coarsened") \
  OPTION(int, tilesTriangles, "tiles.triangles", 48'000'000, range(1, 500'000'000), \
         "Triangles and points to keep on the device; a view that needs more is coarsened") \
  OPTION(bool, groundDraw, "ground.draw", true, oneOf("true false"), \
         "Whether bodies have terrain from close by; without it they are smooth ellipsoids") \
  OPTION(double, groundCellPx, "ground.error", 6, range(1, 100), \
         "Pixels that a cell of the ground may span before finer ones replace it") \
  OPTION(int, groundMemoryMb, "ground.memory", 1400, range(32, 4000), \
         "Megabytes of ground to keep on the device; a view that needs more is coarsened") \
  OPTION(std::string, groundInvent, "ground.invent", "auto", oneOf("auto true false"), \
         "Whether geology fills in what no one has measured; auto leaves the Earth's height files as they are") \
  OPTION(bool, groundRocks, "ground.rocks", true, oneOf("true false"), \
         "Whether invented ground has rocks on it") \
  OPTION(int, pointsSizePx, "points.size", 8, range(1, 32), \
         "The largest side of a point, in pixels; below it, points grow to meet their neighbours") \
  OPTION(std::string, rasterPath, "raster.path", "auto", oneOf("auto compute hardware"), \
         "What turns triangles into pixels; auto times both once on each adapter") \
  OPTION(bool, rasterOcclusion, "raster.occlusion", true, oneOf("true false"), \
         "Whether the compute path skips hidden clusters; the picture is the same either way") \
  OPTION(std::string, antialiasing, "render.antialiasing", "auto", \
         oneOf("auto off fxaa smaa temporal supersampled accumulated"), \
         "How edges are smoothed; auto is temporal in the viewer, off in a bare picture, and else accumulated") \
  OPTION(int, renderSamples, "render.samples", 8, range(1, 1024), \
         "Samples a pixel in a finished picture, when they are accumulated or temporal") \
  OPTION(double, upscale, "render.upscale", 1, range(1, 3), \
         "Draws the frame this many times smaller each way, and enlarges it; such as 1.5, 1.7, 2 or 3") \
  OPTION(std::string, exposureMode, "camera.mode", "enhanced", oneOf("enhanced automatic manual"), \
         "Enhanced also grades the picture for its scene, and shows stars beside sunlit worlds; manual uses camera.ev") \
  OPTION(double, exposureStops, "camera.exposure", 0, range(-20, 20), \
         "Stops to add to the exposure") \
  OPTION(double, exposureValue, "camera.ev", 15, range(-10, 35), \
         "The manual exposure value at ISO 100; 15 suits sunlight") \
  OPTION(bool, holdsExposure, "camera.hold", false, oneOf("true false"), \
         "Whether the viewer and films keep the exposure that they start with") \
  OPTION(std::optional<double>, fNumber, "camera.f_number", std::nullopt, range(0.1, 64), \
         "The aperture of a lens on a sensor 24 mm high; auto is a pinhole, with all in focus") \
  OPTION(std::optional<double>, focusM, "camera.focus", std::nullopt, range(0.01, 1e18), \
         "Metres to the plane in focus; auto is what the middle of the picture shows") \
  OPTION(double, shutterDeg, "camera.shutter", 0, range(0, 360), \
         "The share of each frame's time that blurs motion, in degrees of 360") \
  OPTION(std::optional<double>, glare, "camera.glare", std::nullopt, range(0, 0.5), \
         "The share of light that the lens scatters; auto is 0.015, or none in a bare picture") \
  OPTION(double, flare, "camera.flare", 0, range(0, 100), \
         "The strength of the lens's ghosts; 1 is a good lens") \
  OPTION(double, noiseIso, "camera.noise", 0, range(0, 1'000'000), \
         "The ISO speed whose noise the detector has; 0 is none") \
  OPTION(std::optional<double>, whiteK, "camera.white", std::nullopt, range(1500, 30'000), \
         "Kelvin of the light that is shown as white; the Sun has 5772") \
  OPTION(std::string, look, "camera.look", "neutral", oneOf("neutral soft aces linear"), \
         "The response: neutral and soft keep hues, and linear clips") \
  OPTION(double, sharpening, "camera.sharpen", 0, range(0, 1), \
         "How much the picture is sharpened") \
  OPTION(double, reliefGain, "bodies.relief", 1, range(0, 20), \
         "What the slopes of the bodies' relief maps are multiplied by; 1 is true") \
  OPTION(std::string, cloudPreset, "clouds.preset", "auto", \
         oneOf("auto clear fair cumulus stratocumulus overcast storm"), \
         "The clouds of the Earth and of worlds like it; auto is light cumulus that neither shades nor hides what you look at") \
  OPTION(std::optional<double>, cloudCoverage, "clouds.coverage", std::nullopt, range(0, 1), \
         "The share of the ground under cloud; auto is the preset's") \
  OPTION(std::optional<double>, cloudBaseM, "clouds.base", std::nullopt, range(0, 12'000), \
         "Metres from the region's mean ground up to the clouds; auto is the preset's") \
  OPTION(double, windMPerS, "clouds.wind", 8, range(-200, 200), \
         "Metres a second that clouds move east at the equator") \
  OPTION(std::optional<double>, visibilityKm, "air.visibility", std::nullopt, range(1, 400), \
         "Kilometres that can be seen through the haze at sea level; auto is 120 on the Earth") \
  OPTION(double, fogVisibilityKm, "fog.visibility", 0, range(0, 100), \
         "Kilometres that can be seen through fog on the region's low ground; 0 is no fog") \
  OPTION(double, fogDepthM, "fog.depth", 80, range(1, 3000), \
         "Metres of height over which the fog thins to 37%") \
  OPTION(double, aurora, "aurora.strength", 0, range(0, 100), \
         "The brightness of the Earth's aurora; 1 is a good display") \
  OPTION(bool, shadows, "light.shadows", true, oneOf("true false"), \
         "Whether models and the ground cast shadows") \
  OPTION(bool, occlusion, "light.occlusion", true, oneOf("true false"), \
         "Whether they hide the sky's light from each other") \
  OPTION(bool, windows, "light.windows", true, oneOf("true false"), \
         "Whether walls in towns have lit windows at night, which are invented") \
  OPTION(bool, satelliteMarks, "satellites.marks", true, oneOf("true false"), \
         "Whether pictures mark satellites and their trails; their true light is drawn either way") \
  OPTION(std::string, stationFile, "satellites.station", "", anyText(), \
         "A glTF file for the International Space Station, instead of the built-in model") \
  OPTION(std::string, satelliteTrails, "satellites.trails", "25544", anyText(), \
         "Satellites whose last orbit is drawn: catalogue numbers and parts of names, with commas between") \
  OPTION(int, gpuMemoryMb, "gpu.memory", 8192, range(64, 1'000'000), \
         "Megabytes that may be allocated on the device in all") \
  OPTION(int, connections, "network.connections", 32, range(1, 1024), \
         "Requests in flight at once") \
  OPTION(int, connectionsPerHost, "network.connections_per_host", 16, range(1, 1024), \
         "Requests in flight to one host") \
  OPTION(double, timeoutS, "network.timeout", 15, range(0.05, 3600), \
         "Seconds that a transfer may stall") \
  OPTION(int, retries, "network.retries", 8, range(0, 100), \
         "Further tries after a failure that may pass") \
  OPTION(int, cacheSizeMb, "cache.size", 4096, range(0, 10'000'000), \
         "Megabytes of downloads to keep on disk; 0 keeps none") \
  OPTION(std::string, ionUrl, "ion.url", "", anyText(), \
         "Cesium ion's API, if not the public one") \
  OPTION(std::string, googleUrl, "google.url", "", anyText(), \
         "Google's tile server, if not the public one") \
  OPTION(std::string, onlineTerrainUrl, "online.terrain_url", "", anyText(), \
         "Re:Earth's terrain server, if not the public one") \
  OPTION(std::string, onlineBuildingsUrl, "online.buildings_url", "", anyText(), \
         "Re:Earth's buildings server, if not the public one") \
  OPTION(std::string, gibsUrl, "online.gibs_url", "", anyText(), \
         "NASA GIBS's server, if not the public one") \
  OPTION(std::string, eoxUrl, "online.eox_url", "", anyText(), \
         "EOX's Sentinel-2 server, if not the public one") \
  OPTION(std::string, usgsUrl, "online.usgs_url", "", anyText(), \
         "The USGS National Map's server, if not the public one") \
  OPTION(std::string, trekUrl, "online.trek_url", "", anyText(), \
         "NASA Trek's server, if not the public one") \
  OPTION(std::string, archiveUrl, "data.url", "", anyText(), \
         "The PDS Geosciences archive that `farside data get` downloads from, if not the public one") \
  OPTION(std::string, celestrakUrl, "celestrak.url", "", anyText(), \
         "CelesTrak's server, if not the public one")
// clang-format on

namespace farside {

struct OptionInfo {
  std::string key;
  std::string value;
  std::string accepts;
  std::string help;
};

struct Options {
#define FARSIDE_MEMBER(type, member, key, initial, accepts, help) type member = static_cast<type>(initial);
  FARSIDE_OPTIONS(FARSIDE_MEMBER)
#undef FARSIDE_MEMBER

  /// Throws UsageError, and changes nothing, if the key is unknown or the value does not suit it.
  void set(std::string_view key, std::string_view value);
  /// Throws UsageError if a member has been given a value that `set` would refuse.
  void check() const;
  std::vector<OptionInfo> list() const;
};

}  // namespace farside
