#include "tiles/implicit.h"

#include <fmt/format.h>

#include "formats/binary.h"

namespace farside {

struct ImplicitTiling {
  Volume volume;
  std::uint32_t dimensions = 2;
  std::uint32_t subtreeLevels = 1;
  std::uint32_t availableLevels = 1;
  std::string subtreeTemplate;
  std::vector<std::string> contentTemplates;

  std::uint64_t tilesAt(std::uint32_t level) const { return 1ULL << (dimensions * level); }
  std::uint64_t tilesAbove(std::uint32_t level) const { return (tilesAt(level) - 1) / (tilesAt(1) - 1); }
};

struct Subtree {
  struct Availability {
    bool constant = false;
    Bytes bits;

    bool operator[](std::uint64_t index) const {
      return bits.empty() ? constant : ((bits[index / 8] >> (index % 8)) & 1) != 0;
    }
  };

  std::uint32_t rootLevel = 0;
  Availability tiles;
  Availability childSubtrees;
  std::vector<Availability> contents;
};

namespace {

/// Cells stay exact in a double, and indices fit 64 bits.
constexpr std::uint32_t kLevelLimit = 52;
constexpr std::uint32_t kIndexBits = 60;
/// A branch spans as many levels as hold about two to this power of tiles.
constexpr std::uint32_t kBranchBits = 10;

std::string fillTemplate(std::string text, const ImplicitCoordinate& at) {
  const std::array<std::pair<std::string_view, std::uint64_t>, 4> values{
      {{"{level}", at.level}, {"{x}", at.cell.x}, {"{y}", at.cell.y}, {"{z}", at.cell.z}}};
  for (const auto& [name, value] : values) {
    for (auto found = text.find(name); found != std::string::npos; found = text.find(name, found)) {
      text.replace(found, name.size(), std::to_string(value));
    }
  }
  return text;
}

/// Always from the root, so that rounding does not add up.
Volume volumeAt(const ImplicitTiling& tiling, const ImplicitCoordinate& at) {
  const double share = std::ldexp(1.0, -static_cast<int>(at.level));
  const glm::dvec3 size(share, share, tiling.dimensions == 3 ? share : 1);
  const glm::dvec3 low = glm::dvec3(at.cell) * size;
  const glm::dvec3 high = low + size;
  if (const auto* box = std::get_if<OrientedBox>(&tiling.volume)) {
    const glm::dmat3& axes = box->halfAxesM;
    return OrientedBox{box->centreM + axes * (low + high - 1.0),
                       {axes[0] * size.x, axes[1] * size.y, axes[2] * size.z}};
  }
  const auto& root = std::get<Region>(tiling.volume);
  const glm::dvec3 corner(root.westRad, root.southRad, root.lowM);
  const glm::dvec3 span(root.widthRad(), root.northRad - root.southRad, root.highM - root.lowM);
  const glm::dvec3 from = corner + span * low;
  const glm::dvec3 to = corner + span * high;
  return Region{from.x, from.y, to.x, to.y, from.z, to.z};
}

/// The Morton index of a tile among those of its level in a subtree, with x lowest.
std::uint64_t mortonIndex(const ImplicitCoordinate& at, std::uint32_t localLevel, std::uint32_t dimensions) {
  std::uint64_t index = 0;
  for (std::uint32_t bit = 0; bit < localLevel * dimensions; ++bit) {
    index |= ((at.cell[static_cast<int>(bit % dimensions)] >> (bit / dimensions)) & 1) << bit;
  }
  return index;
}

class SubtreeReader {
 public:
  SubtreeReader(const Json& json, ByteView binary, const Attachments& attachments)
      : buffers_(json["buffers"].items()),
        views_(json["bufferViews"].items()),
        binary_(binary),
        attachments_(attachments) {}

  Subtree::Availability read(const Json& json, std::uint64_t count) {
    const Json bitstream = json["bitstream"] ? json["bitstream"] : json["bufferView"];
    if (!bitstream) return {json["constant"].count() != 0};
    const Json view = views_[bitstream.index(views_.size())];
    const std::optional<ByteView> buffer = bufferBytes(buffers_[view["buffer"].index(buffers_.size())]);
    if (!buffer) return {};
    const ByteView bits = slice(*buffer, view["byteOffset"].count(0), view["byteLength"].count(), "bufferViews");
    if (bits.size() < divideUp<std::uint64_t>(count, 8)) {
      bitstream.fail(fmt::format("has {} bits where {} are needed; check subtreeLevels and subdivisionScheme",
                                 bits.size() * 8, count));
    }
    return {false, {bits.begin(), bits.end()}};
  }

  std::vector<std::string> missingUris;

 private:
  std::optional<ByteView> bufferBytes(const Json& buffer) {
    if (!buffer["uri"]) return binary_;
    std::string uri(buffer["uri"].string());
    if (const auto found = attachments_.find(uri); found != attachments_.end()) return *found->second;
    missingUris.push_back(std::move(uri));
    return std::nullopt;
  }

  std::vector<Json> buffers_;
  std::vector<Json> views_;
  ByteView binary_;
  const Attachments& attachments_;
};

class Expander {
 public:
  Expander(const ImplicitTarget& target, const Link& from)
      : target_(target), tiling_(*target.tiling), subtree_(*target.subtree), from_(from) {}

  Branch expand() {
    branch_.document = from_.document;
    branch_.tiles.resize(1);
    add(0, target_.coordinate);
    return std::move(branch_);
  }

 private:
  std::uint32_t localLevel(const ImplicitCoordinate& at) const { return at.level - subtree_.rootLevel; }
  bool startsSubtree(const ImplicitCoordinate& at) const { return localLevel(at) == tiling_.subtreeLevels; }
  std::uint64_t bitIndex(const ImplicitCoordinate& at) const {
    return (startsSubtree(at) ? 0 : tiling_.tilesAbove(localLevel(at))) +
           mortonIndex(at, localLevel(at), tiling_.dimensions);
  }

  void add(std::uint32_t tile, const ImplicitCoordinate& at) {
    const std::uint32_t below = at.level - target_.coordinate.level;
    Link place = from_;
    place.bounds = boundsOfVolume(volumeAt(tiling_, at), place.sourceFromTile, place.document->ellipsoid);
    place.geometricErrorM = std::ldexp(from_.geometricErrorM, -static_cast<int>(below));
    place.depth += below;
    branch_.describe(tile, place);
    if (startsSubtree(at) || below * tiling_.dimensions >= kBranchBits) {
      branch_.tiles[tile].placeholder = true;
      branch_.addLink(tile, place, ImplicitTarget{target_.tiling, startsSubtree(at) ? nullptr : target_.subtree, at});
      return;
    }
    for (std::size_t content = 0; content < subtree_.contents.size(); ++content) {
      if (!subtree_.contents[content][bitIndex(at)]) continue;
      branch_.addLink(tile, place, FileTarget{fillTemplate(tiling_.contentTemplates[content], at)});
    }
    const std::vector<ImplicitCoordinate> children = availableChildren(at);
    std::uint32_t next = branch_.addChildren(tile, children.size());
    for (const ImplicitCoordinate& child : children) add(next++, child);
  }

  std::vector<ImplicitCoordinate> availableChildren(const ImplicitCoordinate& at) const {
    std::vector<ImplicitCoordinate> children;
    if (at.level + 1 >= tiling_.availableLevels) return children;
    for (std::uint64_t corner = 0; corner < tiling_.tilesAt(1); ++corner) {
      const ImplicitCoordinate child{
          at.level + 1,
          {at.cell.x * 2 + (corner & 1), at.cell.y * 2 + ((corner >> 1) & 1), at.cell.z * 2 + (corner >> 2)}};
      if ((startsSubtree(child) ? subtree_.childSubtrees : subtree_.tiles)[bitIndex(child)]) children.push_back(child);
    }
    return children;
  }

  const ImplicitTarget& target_;
  const ImplicitTiling& tiling_;
  const Subtree& subtree_;
  const Link& from_;
  Branch branch_;
};

}  // namespace

std::shared_ptr<const ImplicitTiling> readImplicitTiling(const Json& json, const Volume& volume,
                                                         std::vector<std::string> contentTemplates) {
  if (std::holds_alternative<Sphere>(volume)) json.fail("cannot divide a sphere; give its tile a box or a region");
  const std::string_view scheme = json["subdivisionScheme"].string();
  if (scheme != "QUADTREE" && scheme != "OCTREE") json["subdivisionScheme"].fail("must be QUADTREE or OCTREE");
  const std::uint32_t dimensions = scheme == "OCTREE" ? 3 : 2;
  const std::uint64_t subtreeLevels = json["subtreeLevels"].count();
  if (subtreeLevels < 1 || subtreeLevels > kIndexBits / dimensions) {
    json["subtreeLevels"].fail(fmt::format("must be from 1 to {}", kIndexBits / dimensions));
  }
  // Drafts gave `maximumLevel`, and some tilers give neither: the subtrees then say where the tree ends.
  const std::uint64_t availableLevels = json["availableLevels"].count(json["maximumLevel"].count(kLevelLimit) + 1);
  return std::make_shared<ImplicitTiling>(
      volume, dimensions, static_cast<std::uint32_t>(subtreeLevels),
      static_cast<std::uint32_t>(std::min<std::uint64_t>(availableLevels, kLevelLimit)),
      std::string(json["subtrees"]["uri"].string()), std::move(contentTemplates));
}

std::string subtreeUri(const ImplicitTarget& target) {
  return fillTemplate(target.tiling->subtreeTemplate, target.coordinate);
}

DecodedSubtree decodeSubtree(ByteView bytes, const Attachments& attachments, const ImplicitTarget& root) {
  ByteView text = bytes;
  ByteView binary;
  if (asText(bytes).starts_with("subt")) {
    ByteReader header(bytes);
    header.take(8, "header");
    const auto textSize = header.read<std::uint64_t>("jsonByteLength");
    const auto binarySize = header.read<std::uint64_t>("binaryByteLength");
    text = header.take(textSize, "jsonByteLength");
    binary = header.take(binarySize, "binaryByteLength");
  }
  const JsonDocument document(text);
  const Json json = document.root();
  const ImplicitTiling& tiling = *root.tiling;
  const std::uint64_t tileCount = tiling.tilesAbove(tiling.subtreeLevels);

  SubtreeReader reader(json, binary, attachments);
  Subtree subtree{root.coordinate.level, reader.read(json["tileAvailability"], tileCount),
                  reader.read(json["childSubtreeAvailability"], tiling.tilesAt(tiling.subtreeLevels))};
  const Json legacy = json["extensions"]["3DTILES_multiple_contents"]["contentAvailability"];
  const Json contents = legacy ? legacy : json["contentAvailability"];
  for (const Json& content : contents.isObject() ? std::vector{contents} : contents.items()) {
    if (subtree.contents.size() < tiling.contentTemplates.size())
      subtree.contents.push_back(reader.read(content, tileCount));
  }
  if (!reader.missingUris.empty()) return {std::move(reader.missingUris)};
  return {{}, std::make_shared<Subtree>(std::move(subtree))};
}

Branch expandImplicit(const ImplicitTarget& target, const Link& from) { return Expander(target, from).expand(); }

}  // namespace farside
