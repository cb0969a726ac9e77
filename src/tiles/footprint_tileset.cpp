#include "tiles/footprint_tileset.h"

#include <algorithm>
#include <cmath>

#include "tiles/footprint_model.h"

namespace farside {
namespace {

constexpr std::size_t kPointsPerTile = 6000;
/// Wider tiles are left empty, since their vertices would be too coarse.
constexpr double kWidestContentM = 4000;
/// A missing building is worse than a rough one, so it counts as more than its size.
constexpr double kErrorPerSize = 4;

struct Item {
  const Building* building;
  std::array<glm::dvec3, 4> cornersM;  ///< Of its bounds on the ground.
  glm::dvec3 up;
  double sizeM;
  glm::dvec2 heightsM;  ///< The least and the most that it can reach.
  std::size_t points = 0;
};

Item itemOf(const Building& building, const Plots& plots, const Ellipsoid& body) {
  Item item{.building = &building, .heightsM = plots.heightRangeM(building)};
  Bounds2 boundsDeg;
  for (const Ring& ring : building.outlineDeg) {
    item.points += ring.size();
    for (const glm::dvec2& pointDeg : ring) boundsDeg.add(pointDeg);
  }
  for (int i = 0; i < 4; ++i) {
    item.cornersM[i] =
        body.toCartesian(geodeticFromLonLat(boundsDeg.low + boundsDeg.size() * glm::dvec2(i % 2, i / 2)));
  }
  item.up = upAt(geodeticFromLonLat(boundsDeg.centre()));
  const double widthM = glm::distance(item.cornersM[0], item.cornersM[3]);
  item.sizeM = std::sqrt(widthM * std::max(building.topM, widthM / 4));
  return item;
}

class FootprintTileset final : public GeneratedTileset {
 public:
  FootprintTileset(std::vector<FootprintFeature> features, std::string copyright, const Ellipsoid& body,
                   OutlineFaults& faults, const GroundHeights& ground)
      : body_(body),
        copyright_(std::move(copyright)),
        buildings_(buildingsFrom(features, body, faults)),
        plots_(buildings_, body, ground),
        warnings_(faults.warnings()) {
    if (buildings_.empty()) {
      faults.throwFirst();
      throw Error("", "holds no building outlines; footprints must be polygons");
    }
    if (std::ranges::none_of(buildings_, &Building::heightKnown)) {
      warnings_.push_back(
          {Problem::Severity::Warning, "",
           "no building has a height, so all get three storeys; give it in metres in a property named height"});
    }
    for (FootprintFeature& feature : features) feature.polygons = Polygons();
    features_ = std::make_shared<const std::vector<FootprintFeature>>(std::move(features));

    std::vector<Item> items;
    items.reserve(buildings_.size());
    for (const Building& building : buildings_) items.push_back(itemOf(building, plots_, body));
    std::vector<const Item*> largestFirst(items.size());
    std::ranges::transform(items, largestFirst.begin(), [](const Item& item) { return &item; });
    std::ranges::stable_sort(largestFirst, std::greater(), &Item::sizeM);
    addTile(largestFirst);
  }

  const std::vector<GeneratedTile>& tiles() const override { return tiles_; }
  std::vector<Problem> warnings() const override { return warnings_; }
  std::vector<glm::dvec4> plotsDeg() const override { return plots_.boxesDeg(); }

  Model build(std::uint32_t tile) const override {
    const Content& content = contents_[tile];
    Model model = modelOf(content.buildings, plots_.standsOf(content.buildings), body_, content.bodyFromTile);
    model.copyright = copyright_;
    std::vector<std::uint32_t> rows(content.buildings.size());
    std::ranges::transform(content.buildings, rows.begin(), &Building::feature);
    const RowReader reader = [features = features_, rows](std::uint32_t row) {
      return (*features)[rows[row]].properties;
    };
    auto table = std::make_shared<FeatureTable>();
    table->add(rows.size(), asBytes(rows).size(), [reader] { return RowReader(reader); });
    model.features = std::move(table);
    return model;
  }

 private:
  using Polygons = std::vector<Polygon>;
  struct Content {
    glm::dmat4 bodyFromTile;
    std::vector<const Building*> buildings;
  };

  OrientedBox boxRound(std::span<const Item* const> items, const glm::dmat3& axes) const {
    glm::dvec3 lowM(std::numeric_limits<double>::max());
    glm::dvec3 highM = -lowM;
    for (const Item* item : items) {
      // Parallels bend, and a roof lies on the tangent plane, so a building can pass a little beyond its corners.
      const double marginM = 0.1 + 0.01 * item->sizeM;
      for (const glm::dvec3& cornerM : item->cornersM) {
        for (const double heightM : {item->heightsM.x, item->heightsM.y}) {
          const glm::dvec3 pointM = (cornerM + item->up * heightM) * axes;
          lowM = glm::min(lowM, pointM - marginM);
          highM = glm::max(highM, pointM + marginM);
        }
      }
    }
    const glm::dvec3 halfM = (highM - lowM) / 2.0;
    return {axes * (lowM + halfM), {axes[0] * halfM.x, axes[1] * halfM.y, axes[2] * halfM.z}};
  }

  /// `items` are largest first.
  std::uint32_t addTile(std::span<const Item*> items) {
    glm::dvec3 meanM(0);
    for (const Item* item : items) meanM += item->cornersM[0] / static_cast<double>(items.size());
    const glm::dmat3 axes = enuAxesAt(body_.toGeodetic(meanM));
    GeneratedTile tile{.boxInBody = boxRound(items, axes), .additive = true};
    Content content{affine(axes, tile.boxInBody.centreM)};

    const glm::dmat3& halfAxesM = tile.boxInBody.halfAxesM;
    int longest = 0;
    for (const int axis : {1, 2}) {
      if (glm::length(halfAxesM[axis]) > glm::length(halfAxesM[longest])) longest = axis;
    }
    if (2 * glm::length(halfAxesM[longest]) <= kWidestContentM || items.size() == 1) {
      for (std::size_t points = 0; !items.empty() && points < kPointsPerTile; items = items.subspan(1)) {
        content.buildings.push_back(items[0]->building);
        points += items[0]->points;
      }
    }
    tile.hasContent = !content.buildings.empty();
    tile.geometricErrorM = items.empty() ? 0 : items[0]->sizeM * kErrorPerSize;

    const auto index = static_cast<std::uint32_t>(tiles_.size());
    tiles_.push_back(tile);
    contents_.push_back(std::move(content));
    for (const std::span<const Item*> half : halves(items, axes[longest], tile.hasContent)) {
      if (half.empty()) continue;
      const std::uint32_t child = addTile(half);
      tiles_[index].children.push_back(child);
    }
    return index;
  }

  /// Splits at the median along `axis` and keeps the order. What fits one tile stays whole if it may.
  static std::array<std::span<const Item*>, 2> halves(std::span<const Item*> items, const glm::dvec3& axis,
                                                      bool mayStayWhole) {
    std::size_t points = 0;
    for (const Item* item : items) points += item->points;
    if (items.empty() || (mayStayWhole && points <= kPointsPerTile)) return {items, {}};

    const auto placeOf = [&](const Item* item) { return std::pair(glm::dot(item->cornersM[0], axis), item); };
    std::vector<const Item*> ordered(items.begin(), items.end());
    const auto middle = ordered.begin() + std::ssize(ordered) / 2;
    std::ranges::nth_element(ordered, middle, {}, placeOf);
    std::ranges::stable_partition(items, [&](const Item* item) { return placeOf(item) < placeOf(*middle); });
    return {items.first(items.size() / 2), items.subspan(items.size() / 2)};
  }

  Ellipsoid body_;
  std::string copyright_;
  std::vector<Building> buildings_;
  Plots plots_;
  std::vector<Problem> warnings_;
  std::shared_ptr<const std::vector<FootprintFeature>> features_;
  std::vector<GeneratedTile> tiles_;
  std::vector<Content> contents_;
};

}  // namespace

std::shared_ptr<const GeneratedTileset> tileFootprints(std::vector<FootprintFeature> features, std::string copyright,
                                                       const Ellipsoid& body, OutlineFaults faults,
                                                       const GroundHeights& ground) {
  return std::make_shared<const FootprintTileset>(std::move(features), std::move(copyright), body, faults, ground);
}

}  // namespace farside
