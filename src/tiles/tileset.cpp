#include "tiles/tileset.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "io/text.h"
#include "tiles/implicit.h"
#include "tiles/volume.h"

namespace farside {
namespace {

constexpr std::array<std::string_view, 9> kKnownExtensions{"3DTILES_batch_table_hierarchy",
                                                           "3DTILES_bounding_volume_S2",
                                                           "3DTILES_content_gltf",
                                                           "3DTILES_draco_point_compression",
                                                           "3DTILES_ellipsoid",
                                                           "3DTILES_implicit_tiling",
                                                           "3DTILES_metadata",
                                                           "3DTILES_multiple_contents",
                                                           "MAXAR_content_3tz"};

/// Naming a field takes a search of the file, and a tiler that makes a mistake makes it in every tile.
constexpr std::size_t kNotesLimit = 20;
/// With more unreadable tiles than this, the file as a whole is refused.
constexpr int kBadTileLimit = 1000;

/// Some tilers list their content's glTF extensions here too. Each content answers for those itself.
bool isSupported(std::string_view extension) {
  return extension.starts_with("KHR_") || extension.starts_with("EXT_") ||
         std::ranges::contains(kKnownExtensions, extension);
}

UpAxis readUpAxis(const Json& json, UpAxis inherited) {
  if (!json) return inherited;
  const std::string axis = lowerCase(json.string());
  if (axis == "x") return UpAxis::X;
  if (axis == "y") return UpAxis::Y;
  if (axis == "z") return UpAxis::Z;
  json.fail("must be X, Y or Z");
}

Ellipsoid readEllipsoid(const Json& radii, const Ellipsoid& inherited) {
  if (!radii) return inherited;
  const auto [x, y, z] = radii.numbers<3>();
  if (std::min({x, y, z}) <= 0) radii.fail("must be three lengths above zero, in metres");
  return {{x, y, z}};
}

std::vector<std::string> readContentUris(const Json& tile) {
  const Json legacy = tile["extensions"]["3DTILES_multiple_contents"];
  std::vector<Json> contents;
  for (const Json& list : {tile["contents"], legacy["contents"], legacy["content"]}) {
    if (contents.empty()) contents = list.items();
  }
  if (contents.empty() && tile["content"]) contents.push_back(tile["content"]);
  std::vector<std::string> uris;
  for (const Json& content : contents) {
    const std::string_view uri = (content["uri"] || !content["url"] ? content["uri"] : content["url"]).string();
    if (!uri.empty()) uris.emplace_back(uri);
  }
  return uris;
}

class TilesetReader {
 public:
  Branch read(const Json& json, const std::string& url, Link place) {
    if (!json["root"].isObject()) json["root"].fail("is missing; a tileset needs a root tile");
    readHeader(json);
    place.document = std::make_shared<Document>(
        url, place.document, readUpAxis(json["asset"]["gltfUpAxis"], place.document->gltfUpAxis),
        readEllipsoid(json["extensions"]["3DTILES_ellipsoid"]["radii"], place.document->ellipsoid));
    branch_.document = place.document;
    place.geometricErrorM = 2 * json["geometricError"].number(place.geometricErrorM / 2);
    if (place.depth == 0 && !json["root"]["refine"]) warn(json["root"]["refine"], "is missing, so REPLACE is assumed");
    branch_.tiles.resize(1);
    readTile(0, json["root"], std::move(place));
    return std::move(branch_);
  }

 private:
  void warn(const Json& field, std::string message) {
    if (branch_.problems.size() >= kNotesLimit) return;
    branch_.problems.push_back({Problem::Severity::Warning, field.path(), std::move(message)});
  }

  void readHeader(const Json& json) {
    const Json asset = json["asset"];
    if (!asset["version"]) warn(asset["version"], R"(is missing; add "asset": {"version": "1.1"})");
    if (asset["version"].isString()) branch_.version = asset["version"].string();
    if (asset["copyright"].isString()) branch_.copyright = asset["copyright"].string();
    for (const Json& name : json["extensionsUsed"].items()) branch_.extensions.emplace_back(name.string());
    for (const Json& name : json["extensionsRequired"].items()) {
      if (isSupported(name.string())) continue;
      branch_.problems.push_back(
          {Problem::Severity::Error, "extensionsRequired",
           fmt::format("{} is not supported, so the picture may be wrong; export without it", name.string())});
    }
  }

  /// `place` comes as the parent's.
  void readTile(std::uint32_t tile, const Json& json, Link place) {
    if (++place.depth > kDepthLimit)
      json.fail(fmt::format("is more than {} levels deep; flatten the tree", kDepthLimit));
    if (const Json transform = json["transform"])
      place.sourceFromTile *= glm::make_mat4(transform.numbers<16>().data());
    if (tile == 0) branch_.sourceFromRoot = place.sourceFromTile;
    const Volume volume = readVolume(json["boundingVolume"]);
    place.bounds = boundsOfVolume(volume, place.sourceFromTile, place.document->ellipsoid);
    if (!std::isfinite(place.bounds.radiusM + glm::length(place.bounds.centreM))) {
      json["boundingVolume"].fail("is too large to measure; check it and the transforms above it");
    }
    if (!place.sourceBounds) place.sourceBounds = std::make_shared<Bounds>(place.bounds);
    readRefinement(json, place);
    branch_.describe(tile, place);
    if (const Json request = json["viewerRequestVolume"]) {
      branch_.requestVolumes.push_back(
          boundsOfVolume(readVolume(request), place.sourceFromTile, place.document->ellipsoid));
      branch_.tiles[tile].requestVolume = branch_.requestVolumes.size() - 1;
    }

    std::vector<std::string> uris = readContentUris(json);
    if (const Json tiling =
            json["implicitTiling"] ? json["implicitTiling"] : json["extensions"]["3DTILES_implicit_tiling"]) {
      branch_.tiles[tile].placeholder = true;
      branch_.addLink(tile, place, ImplicitTarget{readImplicitTiling(tiling, volume, std::move(uris))});
      return;
    }
    for (std::string& uri : uris) branch_.addLink(tile, place, FileTarget{std::move(uri)});
    readChildren(tile, json["children"].items(), place);
  }

  void readRefinement(const Json& json, Link& place) {
    if (const Json error = json["geometricError"]) {
      place.geometricErrorM = std::max(error.number(), 0.0) * largestScale(place.sourceFromTile);
    } else {
      place.geometricErrorM /= 2;
      warn(error, "is missing, so it is taken from the level above; give it in metres");
    }
    if (const Json refine = json["refine"]) {
      const std::string word = lowerCase(refine.string());
      if (word == "add" || word == "replace") {
        place.additive = word == "add";
      } else {
        warn(refine, "is neither ADD nor REPLACE, so the parent's is used");
      }
    }
  }

  void readChildren(std::uint32_t parent, const std::vector<Json>& children, const Link& place) {
    std::uint32_t tile = branch_.addChildren(parent, children.size());
    for (const Json& child : children) {
      try {
        readTile(tile, child, place);
      } catch (const Error& error) {
        if (++badTiles_ > kBadTileLimit) throw;
        branch_.describe(tile, place);
        branch_.addLink(tile, place, error);
      }
      ++tile;
    }
  }

  Branch branch_;
  int badTiles_ = 0;
};

void addGenerated(Branch& branch, std::uint32_t tile, const GeneratedTarget& target, Link place) {
  const GeneratedTile& generated = target.tileset->tiles()[target.tile];
  place.bounds = Bounds::around(generated.boxInBody);
  place.geometricErrorM = generated.geometricErrorM;
  place.additive = generated.additive;
  ++place.depth;
  branch.describe(tile, place);
  if (generated.hasContent) branch.addLink(tile, place, target);
  std::uint32_t next = branch.addChildren(tile, generated.children.size());
  for (const std::uint32_t child : generated.children) addGenerated(branch, next++, {target.tileset, child}, place);
}

}  // namespace

Branch readTileset(ByteView text, const std::string& url, const Link& from) {
  const JsonDocument document(text);
  return TilesetReader().read(document.root(), url, from);
}

Branch branchOfGenerated(const std::shared_ptr<const GeneratedTileset>& tileset, const Link& from) {
  Branch branch{.tiles = {Tile{}}, .document = from.document, .problems = tileset->warnings()};
  if (!tileset->tiles().empty()) addGenerated(branch, 0, {tileset, 0}, from);
  return branch;
}

}  // namespace farside
