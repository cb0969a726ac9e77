#include "ground/tiled_online.h"

#include <fmt/format.h>

#include <algorithm>
#include <future>

#include "ground/tiled.h"
#include "ground/tiled_formats.h"
#include "ground/tiled_xml.h"
#include "io/services.h"
#include "io/text.h"
#include "io/url.h"

namespace farside {
namespace tiled {
namespace {

constexpr std::string_view kGibsHost = "gibs.earthdata.nasa.gov";
constexpr double kSeaTemperatureOpacity = 0.8;

/// A service of Mercator imagery that has no description.
struct Imagery {
  std::string pattern;
  int deepestLevel;
  std::string_view credit;
  int topLevel = 0;
  GeoBox bounds;

  Pyramid open(Transport& transport) const {
    Pyramid pyramid = imagePyramid(*transport.open({pattern}), pattern,
                                   TileGrid::quadtree(Projection::Mercator, deepestLevel), kEarth);
    pyramid.topLevel = topLevel;
    // Other services lie under it, so it is not worth more tiles than a level usually takes.
    pyramid.widestPx = 1 / kFinestPixelShare;
    confine(pyramid, bounds);
    pyramid.ownCredits = {{std::string(credit)}};
    return pyramid;
  }
};

void expectTop(const Pyramid& pyramid) {
  const Found top = pyramid.probe(0);
  if (top.failure) throw Error(top.failure->where, top.failure->message);
  if (!top.tile) throw Error(pyramid.stores[0].cache.name(), "the server has no such map; check the address");
}

GroundLayer openGlobalImagery(const Imagery& imagery, Transport& transport) {
  Pyramid pyramid = imagery.open(transport);
  pyramid.stores[0].presence = Presence::Dense;
  expectTop(pyramid);
  return colorLayer(std::move(pyramid), {});
}

/// The contiguous states, from the level at which it is about to outdo Sentinel-2. Its server hears nothing until a
/// view is that close to them.
GroundLayer openUsgsImagery(Transport& transport, const Options& options) {
  const Url url = serviceUrl(options.usgsUrl, "basemap.nationalmap.gov",
                             "/arcgis/rest/services/USGSImageryOnly/MapServer/tile/{z}/{y}/{x}");
  return colorLayer(Imagery{url.text(), 16, "USGS The National Map", 14, {-125.5, 24, -66.5, 49.5}}.open(transport),
                    {});
}

/// Adds the credits that a service asks for to whatever its description gives.
class Credited final : public Fetcher {
 public:
  Credited(std::shared_ptr<Fetcher> fetcher, std::string_view credit)
      : fetcher_(std::move(fetcher)), credit_{std::string(credit)} {}

  std::string rootUrl() const override { return fetcher_->rootUrl(); }
  void fetch(std::string url, std::shared_ptr<const Ticket> ticket, std::function<void(Result<Reply>)> done) override {
    fetcher_->fetch(std::move(url), std::move(ticket), std::move(done));
  }
  std::vector<Credit> credits() const override { return {credit_}; }

 private:
  std::shared_ptr<Fetcher> fetcher_;
  Credit credit_;
};

GroundLayer openDescribed(const std::string& url, std::string_view credit, Transport& transport, BodyId body) {
  const Source source{url};
  const auto root = std::make_shared<RootPreview>(std::make_shared<Credited>(*transport.open(source), credit));
  if (std::optional<GroundLayer> layer = openTiledRoot(source, root, transport, body)) return std::move(*layer);
  root->take();
  throw Error(displayUrl(url),
              "is not the service's description; check its URL, and any proxy or login page before it");
}

/// Some evenly spaced entries of one of GIBS's colour maps.
Legend readLegend(ByteView xml) {
  constexpr std::size_t kEntries = 9;
  const pugi::xml_document document = parseXml(xml);
  std::vector<std::pair<std::string, glm::u8vec3>> all;
  for (const pugi::xml_node map : childrenOf(document.document_element(), "ColorMap")) {
    for (const pugi::xml_node entry : childrenOf(childOf(map, "Entries"), "ColorMapEntry")) {
      const std::vector<std::string_view> rgb = splitList(entry.attribute("rgb").value(), ',');
      // An interval, such as `[0.15,0.30)`. Those at the ends are open.
      const std::string_view interval = entry.attribute("value").value();
      if (rgb.size() != 3 || entry.attribute("transparent").as_bool() || interval.empty() || interval.contains("INF"))
        continue;
      const glm::dvec3 color(numberFrom(rgb[0], "rgb"), numberFrom(rgb[1], "rgb"), numberFrom(rgb[2], "rgb"));
      all.emplace_back(fmt::format("{:.1f}", numberFrom(interval.substr(1), "value")), glm::clamp(color, 0.0, 255.0));
    }
  }
  if (all.size() < kEntries) throw Error("", "is not one of GIBS's colour maps");
  Legend legend{"Sea surface temperature, °C"};
  for (std::size_t i = 0; i < kEntries; ++i) legend.entries.push_back(all[i * (all.size() - 1) / (kEntries - 1)]);
  return legend;
}

std::vector<std::function<GroundLayer()>> servicesOf(BodyId body, Transport& transport, const Options& options) {
  const auto imagery = [&](const Imagery& service) {
    return [service, &transport] { return openGlobalImagery(service, transport); };
  };
  const auto described = [&](const std::string& url, std::string_view credit) {
    return [url, credit, body, &transport] { return openDescribed(url, credit, transport, body); };
  };
  const auto trek = [&](std::string_view path, std::string_view credit) {
    return described(
        serviceUrl(options.trekUrl, "trek.nasa.gov", fmt::format("/tiles/{}/1.0.0/WMTSCapabilities.xml", path)).text(),
        credit);
  };
  if (body == kMoon)
    return {trek("Moon/EQ/LRO_WAC_Mosaic_Global_303ppd_v02",
                 "NASA Moon Trek; LROC WAC mosaic, NASA/GSFC/Arizona State University")};
  if (body == findBody("mars"))
    return {trek("Mars/EQ/Mars_Viking_MDIM21_ClrMosaic_global_232m", "NASA Mars Trek; Viking MDIM 2.1, NASA/USGS")};
  if (body != kEarth) return {};
  return {
      described(
          serviceUrl(options.onlineTerrainUrl, "terrain.reearth.land", "/cesium-mesh/ellipsoid/layer.json").text(),
          "Re:Earth Terrain; Mapterhorn (CC BY 4.0); water from Protomaps, © OpenStreetMap contributors"),
      imagery({serviceUrl(
                   options.gibsUrl, kGibsHost,
                   "/wmts/epsg3857/best/BlueMarble_NextGeneration/default/GoogleMapsCompatible_Level8/{z}/{y}/{x}.jpeg")
                   .text(),
               8, "Blue Marble, from NASA GIBS"}),
      imagery({serviceUrl(options.eoxUrl, "tiles.maps.eox.at",
                          "/wmts/1.0.0/s2cloudless_3857/default/GoogleMapsCompatible/{z}/{y}/{x}.jpg")
                   .text(),
               14,
               "Sentinel-2 cloudless, s2maps.eu, by EOX IT Services GmbH (CC BY 4.0; contains modified Copernicus "
               "Sentinel data 2016)"}),
  };
}

}  // namespace

GroundLayer openSeaTemperature(const Source& source, Transport& transport, const Options& options,
                               std::string_view date) {
  if (!transport.isOnline()) throw Error(source.address, "comes from NASA's servers; pass --online to allow that");
  const auto openDay = [&](const std::string& day) {
    const std::string path = "/wmts/epsg3857/best/GHRSST_L4_MUR_Sea_Surface_Temperature/default/" + day +
                             "GoogleMapsCompatible_Level7/{z}/{y}/{x}.png";
    return Imagery{serviceUrl(options.gibsUrl, kGibsHost, path).text(), 7,
                   "GHRSST MUR sea surface temperature, NASA JPL, from NASA GIBS"}
        .open(transport);
  };
  const std::string day = percentEncode(date.substr(0, 10));
  Pyramid pyramid = openDay(day + '/');
  const Found top = day.empty() ? Found{} : pyramid.probe(0, Absence::NotFoundOrRefused);
  const bool lacksDay = !top.tile && !top.failure;
  if (lacksDay) pyramid = openDay("");
  expectTop(pyramid);

  const std::string legendUrl =
      serviceUrl(options.gibsUrl, kGibsHost, "/colormaps/v1.3/GHRSST_Sea_Surface_Temperature.xml").text();
  const Result<Legend> legend = attempt([&] { return readLegend(fetchNow(*pyramid.fetcher, legendUrl).body); });
  GroundLayer layer = colorLayer(std::move(pyramid), {.opacity = source.opacity.value_or(kSeaTemperatureOpacity)},
                                 legend ? std::optional(*legend) : std::nullopt);
  layer.body = kEarth;
  if (lacksDay && !day.empty())
    layer.assumptions.push_back(fmt::format("there is no map of {}, so the latest is shown", day));
  if (!legend)
    layer.warnings.push_back(
        {Problem::Severity::Warning, displayUrl(legendUrl), "no legend: " + legend.error().message()});
  return layer;
}

}  // namespace tiled

std::vector<GroundLayer> openOnlineLayers(BodyId body, Transport& transport, const Options& options,
                                          std::vector<Problem>& missing) {
  std::vector<std::future<GroundLayer>> coming;
  for (auto& open : tiled::servicesOf(body, transport, options))
    coming.push_back(std::async(std::launch::async, std::move(open)));
  std::vector<GroundLayer> layers;
  std::vector<Problem> failures;
  for (std::future<GroundLayer>& each : coming) {
    try {
      layers.push_back(each.get());
    } catch (const Error& error) {
      failures.push_back({.where = error.where(), .message = error.message()});
    }
  }
  if (layers.empty() && !failures.empty()) {
    // It is likely to be the network, so one of them speaks for all.
    failures = {{.where = "--online",
                 .message = fmt::format("no map service can be used, so the built-in atlas stands in ({}: {})",
                                        failures[0].where, failures[0].message)}};
  } else if (body == kEarth) {
    // Blue Marble only stands in for Sentinel-2, which covers it. They are the last two.
    if (std::ranges::count(layers, nullptr, &GroundLayer::heights) == 2) layers.erase(layers.end() - 2);
    layers.push_back(tiled::openUsgsImagery(transport, options));
  }
  missing.insert(missing.end(), failures.begin(), failures.end());
  for (GroundLayer& layer : layers) layer.body = body;
  return layers;
}

Source onlineBuildings(const Options& options) {
  return {serviceUrl(options.onlineBuildingsUrl, "buildings.reearth.land", "/tileset.json").text()};
}

}  // namespace farside
