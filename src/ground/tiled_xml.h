#pragma once

#include <optional>
#include <pugixml.hpp>
#include <string_view>
#include <vector>

#include "core/bytes.h"
#include "cosmos/body.h"
#include "ground/tiled_grid.h"

// What map servers' XML has in common. Names are matched without their namespaces' prefixes.
namespace farside::tiled {

/// Throws Error.
pugi::xml_document parseXml(ByteView bytes);

std::vector<pugi::xml_node> childrenOf(pugi::xml_node node, std::string_view name);
/// Empty if there is none.
pugi::xml_node childOf(pugi::xml_node node, std::string_view name);
std::string_view textOf(pugi::xml_node node, std::string_view childName);

/// Throws an Error that names `what` unless it is a finite number.
double numberFrom(std::string_view text, std::string_view what);

struct MapSystem {
  Projection projection;
  /// The Earth's systems are used for maps of anything, so they name no body.
  std::optional<BodyId> body;
};

/// From any spelling of a coordinate system's name. Nothing unless it is Web Mercator or geographic.
std::optional<MapSystem> systemNamed(std::string_view name);

}  // namespace farside::tiled
