#pragma once

#include "farside/options.h"
#include "ground/ground_source.h"
#include "io/root_preview.h"
#include "io/transport.h"

// Heights and colours that come as pyramids of tiles. All of these may wait, and throw Error.
namespace farside {

/// What is known by its address alone: a template or a folder of `{z}/{x}/{y}` tiles, which `terrarium:` and
/// `geographic:` may precede, or `sea-temperature`, for the day of `date`. Nothing if the source is something else.
std::optional<GroundLayer> openTiledAddress(const Source& source, Transport& transport, const Options& options,
                                            BodyId body, std::string_view date);

/// What is known by its first file: `layer.json`, a lone `.terrain` tile, TMS, WMTS or TileJSON, from anywhere or from
/// ion. Nothing if the source is something else.
std::optional<GroundLayer> openTiledRoot(const Source& source, const std::shared_ptr<RootPreview>& root,
                                         Transport& transport, BodyId body);

/// The keyless services for a body, lowest first. One that cannot be opened is left out, and put in `missing`; if none
/// can, that is one problem.
std::vector<GroundLayer> openOnlineLayers(BodyId body, Transport& transport, const Options& options,
                                          std::vector<Problem>& missing);

/// The keyless tileset of the Earth's buildings, which stand on the keyless terrain.
Source onlineBuildings(const Options& options);

}  // namespace farside
