#pragma once

#include "formats/json.h"
#include "ground/tiled_sources.h"
#include "io/transport.h"

// The ways in which pyramids are described. All of these may wait, and throw Error.
namespace farside::tiled {

/// A source whose first file has arrived.
struct Opening {
  const Source& source;
  std::shared_ptr<Fetcher> fetcher;
  Reply root;
  BodyId body;
};

GroundLayer openLayerJson(const Opening& opening);
GroundLayer openLoneTerrainTile(const Opening& opening);
GroundLayer openTileJson(const Opening& opening);
GroundLayer openBingMetadata(const Opening& opening);
GroundLayer openTms(const Opening& opening);
GroundLayer openWmts(const Opening& opening);

/// Nothing unless the address is a template, or a folder of tiles with no description.
std::optional<GroundLayer> openTemplate(const Source& source, Transport& transport, BodyId body);

/// A pyramid of images that covers all of its grid. `pattern` is an absolute URL as `tileUrl` takes it.
Pyramid imagePyramid(std::shared_ptr<Fetcher> fetcher, const std::string& pattern, TileGrid grid, BodyId body,
                     Encoding encoding = Encoding::Colors);

/// Narrows a pyramid to the bounds that its description gives. An east below the west is across the antimeridian.
void confine(Pyramid& pyramid, GeoBox bounds);

/// Adds an attribution, which may be HTML, unless it is empty.
void credit(Pyramid& pyramid, std::string_view attribution);

}  // namespace farside::tiled
