#include "cosmos/atlas.h"

#include <array>
#include <map>
#include <sstream>

#include "core/platform.h"
#include "formats/image_codec.h"
#include "io/files.h"

namespace farside {
namespace {

struct MapEntry {
  std::string file;
  glm::vec3 scale{1};
  std::string credit;
};

/// `maps.tsv`, by each file's name without its extension.
const std::map<std::string, MapEntry>& mapEntries() {
  static const auto entries = [] {
    std::map<std::string, MapEntry> read;
    std::istringstream table{std::string(asText(*readFile(assetFile("maps.tsv"))))};
    for (MapEntry entry; table >> entry.file >> entry.scale.r >> entry.scale.g >> entry.scale.b >> std::ws;) {
      std::getline(table, entry.credit);
      read[std::filesystem::path(entry.file).stem().string()] = entry;
    }
    return read;
  }();
  return entries;
}

std::string mapName(BodyId body, MapKind kind) {
  static constexpr std::array<const char*, kMapKinds> kSuffixes = {"_day", "_relief", "_clouds", "_lights"};
  return bodyOf(body).address + kSuffixes[static_cast<std::size_t>(kind)];
}

const MapEntry& mapEntry(const std::string& name) {
  const auto found = mapEntries().find(name);
  if (found == mapEntries().end()) throw Error(name, "the atlas has no such map");
  return found->second;
}

MapImage load(const MapEntry& entry) { return {*decodeImage(*readFile(assetFile(entry.file.c_str()))), entry.scale}; }

}  // namespace

bool hasMap(BodyId body, MapKind kind) { return mapEntries().contains(mapName(body, kind)); }

MapImage loadMap(BodyId body, MapKind kind) { return load(mapEntry(mapName(body, kind))); }

Credit mapCredit(BodyId body, MapKind kind) { return {mapEntry(mapName(body, kind)).credit, false}; }

MapImage loadMilkyWay() { return load(mapEntry("milky_way")); }

Credit milkyWayCredit() { return {mapEntry("milky_way").credit, false}; }

}  // namespace farside
