#include "ground/tiled.h"

#include "ground/tiled_formats.h"
#include "ground/tiled_online.h"
#include "io/text.h"
#include "io/url.h"

namespace farside {
namespace {

using Opener = GroundLayer (*)(const tiled::Opening&);

/// Null if the root is something else.
Opener openerFor(const std::string& url, ByteView start) {
  const std::string path = isDataUrl(url) ? "" : lowerCase(Url::parse(url).path);
  if (path.ends_with(".terrain") || path.ends_with(".terrain.gz")) return tiled::openLoneTerrainTile;

  const std::string_view text = trimJson(start);
  const auto has = [&](std::string_view part) { return text.contains(part); };
  if (text.starts_with('<')) {
    if (has("<TileMap") && has("<TileSets")) return tiled::openTms;
    return has("Capabilities") && has("opengis.net/wmts") ? tiled::openWmts : nullptr;
  }
  if (!text.starts_with('{') || has(R"("geometricError")") || has(R"("asset")")) return nullptr;
  // Sorted keys put a long `available` before all that is more telling.
  if (has(R"("quantized-mesh-1.)") || has(R"("heightmap-1.0")") || (has(R"("available")") && has(R"("endX")")) ||
      (path.ends_with("/layer.json") && has(".terrain"))) {
    return tiled::openLayerJson;
  }
  if (has(R"("resourceSets")")) return tiled::openBingMetadata;
  return has(R"("tilejson")") || (has(R"("tiles")") && has("{z}")) ? tiled::openTileJson : nullptr;
}

}  // namespace

std::optional<GroundLayer> openTiledAddress(const Source& source, Transport& transport, const Options& options,
                                            BodyId body, std::string_view date) {
  if (source.address == "sea-temperature") return tiled::openSeaTemperature(source, transport, options, date);
  return tiled::openTemplate(source, transport, body);
}

std::optional<GroundLayer> openTiledRoot(const Source& source, const std::shared_ptr<RootPreview>& root, Transport&,
                                         BodyId body) {
  const Opener open = openerFor(root->rootUrl(), root->start());
  if (open == nullptr) return std::nullopt;
  const tiled::Opening opening{source, root, fetchNow(*root, root->rootUrl()), body};
  try {
    return open(opening);
  } catch (const Error& error) {
    throw Error(displayUrl(root->rootUrl()), error.what());
  }
}

}  // namespace farside
