#include "mocks/mock_online.h"

#include <cmath>
#include <sstream>

namespace farside::test {
namespace {

const std::map<std::string, std::string> kKeep{{"Cache-Control", "max-age=86400"}};
constexpr int kTrekDepth = 7;

Answer picture(const Asked& asked, const ColorField& color, int deepestLevel, bool isMercator = true) {
  const std::optional<MapTile> tile = MapTile::inPath(asked.path, "zyx", isMercator);
  return color && tile && tile->level <= deepestLevel ? Answer{200, colorTile(*tile, color), kKeep} : Answer{404};
}

Answer terrain(const Asked& asked, const MockWorld& world) {
  constexpr int kDepth = 14;
  if (!world.terrainM) return {404};
  if (asked.path.ends_with("/layer.json")) {
    return {200,
            R"({"format": "quantized-mesh-1.0", "scheme": "tms", "tiles": ["{z}/{x}/{y}.terrain"],
                "extensions": ["octvertexnormals", "watermask"], "available": )" +
                allAvailable(kDepth) + '}',
            kKeep};
  }
  const std::optional<MapTile> tile = MapTile::inPath(asked.path, "zxs", false);
  MeshParts parts = world.mesh;
  if (asked.parameter("extensions").find("watermask") == std::string::npos) parts.isWater = nullptr;
  return tile && tile->level <= kDepth ? Answer{200, meshTile(*tile, world.terrainM, parts), kKeep} : Answer{404};
}

/// With Trek's habits: counts that have a decimal point, the Earth's length for a degree, and a doubled slash.
std::string trekCapabilities(const Asked& asked) {
  std::ostringstream xml;
  xml.precision(17);
  xml << R"(<Capabilities xmlns="http://www.opengis.net/wmts/1.0" xmlns:ows="http://www.opengis.net/ows/1.1">
    <Contents><Layer><ows:Identifier>mosaic</ows:Identifier>
    <Style isDefault="true"><ows:Identifier>default</ows:Identifier></Style>
    <TileMatrixSetLink><TileMatrixSet>default028mm</TileMatrixSet></TileMatrixSetLink>
    <ResourceURL format="image/jpeg" resourceType="tile" template="http://)"
      << asked.header("host") << asked.path.substr(0, asked.path.rfind('/'))
      << R"(//{Style}/{TileMatrixSet}/{TileMatrix}/{TileRow}/{TileCol}.jpg"/></Layer>
    <TileMatrixSet><ows:Identifier>default028mm</ows:Identifier><ows:SupportedCRS>urn:ogc:def:crs:EPSG::)"
      << (asked.path.starts_with("/tiles/Moon/") ? 104903 : 104905) << "</ows:SupportedCRS>";
  for (int level = 0; level <= kTrekDepth; ++level) {
    xml << "<TileMatrix><ows:Identifier>" << level << "</ows:Identifier><ScaleDenominator>"
        << std::ldexp(2.7922763629807472e8, -level)
        << "</ScaleDenominator><TopLeftCorner>-180.0 90.0</TopLeftCorner><TileWidth>256</TileWidth>"
        << "<TileHeight>256</TileHeight><MatrixWidth>" << (2 << level) << ".0</MatrixWidth><MatrixHeight>"
        << (1 << level) << ".0</MatrixHeight></TileMatrix>";
  }
  return xml.str() + "</TileMatrixSet></Contents></Capabilities>";
}

std::string temperatureColorMap() {
  std::ostringstream xml;
  xml << R"x(<ColorMaps><ColorMap><Entries><ColorMapEntry rgb="0,0,0" transparent="true" nodata="true"/></Entries>
    </ColorMap><ColorMap units="°C"><Entries><ColorMapEntry rgb="9,9,9" transparent="false" value="[-INF,0)"/>)x";
  for (int degrees = 0; degrees <= 32; ++degrees) {
    xml << "<ColorMapEntry rgb='" << 7 * degrees << ",0," << 224 - 7 * degrees << "' transparent='false' value='["
        << degrees << ',' << degrees + 1 << ")'/>";
  }
  return xml.str() + "</Entries></ColorMap></ColorMaps>";
}

Answer answerOf(const Asked& asked, const MockWorld& world) {
  const auto isUnder = [&](const std::string& start) { return asked.path.starts_with(start); };
  const std::string gibs = "/wmts/epsg3857/best/";
  const std::string sea = gibs + "GHRSST_L4_MUR_Sea_Surface_Temperature/default/";
  if (isUnder("/cesium-mesh/ellipsoid/")) return terrain(asked, world);
  if (isUnder(gibs + "BlueMarble_NextGeneration/default/GoogleMapsCompatible_Level8/")) {
    return picture(asked, world.blueMarble, 8);
  }
  if (isUnder("/wmts/1.0.0/s2cloudless_3857/default/GoogleMapsCompatible/")) return picture(asked, world.sentinel, 14);
  if (isUnder("/arcgis/rest/services/USGSImageryOnly/MapServer/tile/")) return picture(asked, world.usgs, 16);
  if (isUnder(sea + "2024-") || isUnder(sea + "GoogleMapsCompatible_Level7/")) {
    return picture(asked, world.seaTemperature, 7);
  }
  if (isUnder(sea)) return {400};
  if (asked.path == "/colormaps/v1.3/GHRSST_Sea_Surface_Temperature.xml") return {200, temperatureColorMap(), kKeep};
  if (world.trek && (isUnder("/tiles/Moon/EQ/LRO_WAC_Mosaic_Global_303ppd_v02/1.0.0/") ||
                     isUnder("/tiles/Mars/EQ/Mars_Viking_MDIM21_ClrMosaic_global_232m/1.0.0/"))) {
    return asked.path.ends_with("/WMTSCapabilities.xml") ? Answer{200, trekCapabilities(asked), kKeep}
                                                         : picture(asked, world.trek, kTrekDepth, false);
  }
  return world.buildings.empty() ? Answer{404} : answerFromFolder(world.buildings, asked.path, asked, "max-age=86400");
}

}  // namespace

MockServer mockOnline(const MockWorld& world, const Faults& faults) {
  return MockServer([world](const Asked& asked) { return answerOf(asked, world); }, faults);
}

std::vector<std::string> onlineSettings(const std::string& origin) {
  std::vector<std::string> settings;
  for (const char* service : {"terrain", "buildings", "gibs", "eox", "usgs", "trek"}) {
    settings.push_back(std::string("online.") + service + "_url=" + origin);
  }
  return settings;
}

}  // namespace farside::test
