#include "tiles/sounding.h"

#include <algorithm>

#include "tiles/coarse_reading.h"
#include "tiles/footprint_buildings.h"
#include "tiles/placement.h"
#include "tiles/plan_shape.h"

namespace farside {
namespace {

using Kind = Underside::Kind;

/// Anything smaller is an object.
constexpr double kLeastWidthM = 30;
constexpr std::size_t kLeastFeet = 5;

constexpr double kLeastReachM = 600;
constexpr double kMostReachM = 1500;
constexpr double kPlotReachM = 120;
/// The grid goes this far round the source, in reaches.
constexpr double kMargin = 1.3;
constexpr double kMostCells = 512;
/// Plots need no heights, so they can afford cells that tell a river from a block.
constexpr double kMostPlotCells = 1024;
constexpr double kFinestFootCellM = 12;

/// A foot that is more than this step and slope above most of its neighbours is on a roof, and one so far below them
/// is in a basement.
constexpr double kFootStepM = 4;
constexpr double kFootSlope = 0.3;

/// A tile's box on the plan.
struct Block {
  Bounds2 boundsM;
  double lowM = INFINITY;
  double errorM = 0;
};

Block blockOf(const CoarseReading::Unread& tile, const glm::dmat4& bodyFromSource, const Plan& plan) {
  const OrientedBox box = transformBox(bodyFromSource, tile.bounds.box());
  Block block{.errorM = tile.errorM};
  // The middles of its faces count too, since the body curves up towards them.
  for (int i = 0; i < 27; ++i) {
    const glm::ivec3 side = glm::ivec3(i, i / 3, i / 9) % 3 - 1;
    const glm::dvec3 pointM = plan.fromBody(box.centreM + box.halfAxesM * glm::dvec3(side));
    if (!(glm::length(pointM) < plan.radiusM())) continue;
    block.boundsM.add(pointM);
    block.lowM = std::min(block.lowM, pointM.z);
  }
  return block;
}

Underside vacant(Kind kind, const Plan& plan, const Bounds2& boundsM) {
  const double widthM = std::max(boundsM.size().x, boundsM.size().y);
  Underside underside{kind, plan, {}, widthM, std::clamp(2 * widthM, kLeastReachM, kMostReachM)};
  const double cells = kind == Kind::Grounded ? kMostPlotCells : kMostCells;
  if (kind == Kind::Grounded) underside.reachM = kPlotReachM;
  underside.reachM = std::max(underside.reachM, 2 * widthM / cells);
  PlanGrid& grid = underside.heightsM;
  grid.cellM = std::max((widthM + 2 * kMargin * underside.reachM) / cells, kind == Kind::Site ? 0 : kFinestFootCellM);
  const double marginM = kMargin * underside.reachM + 6 * grid.cellM;
  grid.cornerM = boundsM.low - marginM;
  grid.size = glm::ceil((boundsM.size() + 2 * marginM) / grid.cellM);
  grid.values.assign(static_cast<std::size_t>(grid.size.x) * grid.size.y, Underside::kVacant);
  return underside;
}

template <class Visit>
void forCellsUnder(const PlanGrid& grid, const Bounds2& boundsM, Visit&& visit) {
  grid.forCells(grid.cellAt(boundsM.low), grid.cellAt(boundsM.high), visit);
}

void occupy(PlanGrid& grid, const Bounds2& boundsM) {
  forCellsUnder(grid, boundsM, [&](const glm::ivec2& cell) { grid[cell] = std::min(grid[cell], Underside::kUnknown); });
}

Underside undersideOfPlots(const std::vector<glm::dvec4>& plotsDeg, const Plan& plan, const Datum& datum) {
  std::vector<Bounds2> plotsM(plotsDeg.size());
  Bounds2 allM;
  for (std::size_t i = 0; i < plotsDeg.size(); ++i) {
    for (const int corner : {0, 2}) {
      const Geodetic place = geodeticFromLonLat({plotsDeg[i][corner], plotsDeg[i][corner + 1]});
      const glm::dvec2 pointM = plan.fromBody(datum.ellipsoid.toCartesian(place));
      plotsM[i].add(pointM);
      allM.add(pointM);
    }
  }
  Underside underside = vacant(Kind::Grounded, plan, allM);
  for (const Bounds2& plotM : plotsM) occupy(underside.heightsM, plotM);
  return underside;
}

void addSite(const std::vector<PlanShape>& shapes, const std::vector<Block>& unread, PlanGrid& heightsM) {
  for (const PlanShape& shape : shapes) shape.lower(heightsM);
  const PlanGrid readM = heightsM;
  for (const Block& block : unread) {
    forCellsUnder(heightsM, block.boundsM, [&](const glm::ivec2& cell) {
      const double lowM = std::isinf(block.errorM) ? block.lowM : std::max(block.lowM, readM[cell] - block.errorM);
      heightsM[cell] = std::min(heightsM[cell], static_cast<float>(lowM));
    });
  }
}

void dropStrayFeet(PlanGrid& heightsM) {
  constexpr int kAround = 3;
  const PlanGrid feetM = heightsM;
  feetM.forCells([&](const glm::ivec2& cell) {
    if (feetM[cell] >= Underside::kUnknown) return;
    int agreeing = 0;
    int below = 0;
    int above = 0;
    feetM.forCells(cell - kAround, cell + kAround, [&](const glm::ivec2& other) {
      if (feetM[other] >= Underside::kUnknown) return;
      const double limitM = kFootStepM + kFootSlope * glm::length(glm::dvec2(other - cell)) * feetM.cellM;
      const double riseM = feetM[other] - feetM[cell];
      ++(riseM > limitM ? above : riseM < -limitM ? below : agreeing);
    });
    if (below >= agreeing || above > 3 * agreeing) heightsM[cell] = Underside::kUnknown;
  });
}

void addBuildings(const std::vector<glm::dvec3>& feetM, const std::vector<Block>& unread, bool areBoundsTight,
                  PlanGrid& heightsM) {
  for (const glm::dvec3& footM : feetM) {
    float& heightM = heightsM[heightsM.cellAt(footM)];
    heightM = std::min(heightM, static_cast<float>(footM.z));
  }
  dropStrayFeet(heightsM);
  const PlanGrid readM = heightsM;
  for (const Block& block : unread) {
    occupy(heightsM, block.boundsM);
    if (!areBoundsTight) continue;
    bool hasFoot = false;
    forCellsUnder(readM, block.boundsM, [&](const glm::ivec2& cell) { hasFoot |= readM[cell] < Underside::kUnknown; });
    if (!hasFoot) heightsM[heightsM.cellAt(block.boundsM.centre())] = static_cast<float>(block.lowM);
  }
}

/// A tile of a world of buildings is nearly all air, while one of ground fills its box from side to side.
bool fillsItsBounds(const CoarseReading::Content& content) {
  double areaM2 = 0;
  for (const Mesh& mesh : content.model.meshes) {
    if (mesh.instances.empty()) continue;
    const glm::dmat3 sourceFromMesh(content.sourceFromModel * mesh.instances[0].modelFromMesh);
    for (const Primitive& primitive : mesh.primitives) {
      const auto corner = [&](std::size_t i) {
        return sourceFromMesh * glm::dvec3(primitive.positionsM[primitive.indices[i]]);
      };
      for (std::size_t i = 0; i < primitive.indices.size(); i += 3) {
        areaM2 += glm::length(glm::cross(corner(i + 1) - corner(i), corner(i + 2) - corner(i))) / 2;
      }
    }
  }
  return content.bounds.radiusM > 20'000 && areaM2 > 0.1 * content.bounds.radiusM * content.bounds.radiusM;
}

bool isGlobe(const Node& root, const Ellipsoid& body, Loader& loader, bool mayRead) {
  for (int axis = 0; axis < 3; ++axis) {
    if (root.bounds.reachM(root.bounds.axes[axis]) < 0.9 * body.radiusM(root.bounds.axes[axis])) return false;
  }
  // Only Google bars reading, and its world is photogrammetry.
  if (!mayRead) return true;
  const auto hasContent = [](const CoarseReading& reading) { return !reading.contents.empty(); };
  return std::ranges::any_of(readCoarsely(root, loader, hasContent).contents, fillsItsBounds);
}

Underside undersideOf(const CoarseReading& reading, const glm::dmat4& bodyFromSource, const Plan& plan) {
  Bounds2 allM;
  const auto include = [&](const Bounds2& boundsM) {
    const bool isEmpty = boundsM.low.x > boundsM.high.x;
    if (!isEmpty) allM = {glm::min(allM.low, boundsM.low), glm::max(allM.high, boundsM.high)};
    return !isEmpty;
  };
  std::vector<PlanShape> shapes;
  // An implicit quadtree's tiles all have the root's heights, and many tilers make those up.
  std::size_t tight = 0;
  for (const CoarseReading::Content& content : reading.contents) {
    PlanShape shape(content.model, bodyFromSource * content.sourceFromModel, plan);
    if (!include(shape.boundsM())) continue;
    if (shape.lowM() - blockOf({content.bounds}, bodyFromSource, plan).lowM < kFootStepM) ++tight;
    shapes.push_back(std::move(shape));
  }
  if (glm::length(allM.size()) < kLeastWidthM || shapes.empty()) return {};
  std::vector<Block> unread;
  for (const CoarseReading::Unread& tile : reading.unread) {
    const Block block = blockOf(tile, bodyFromSource, plan);
    if (include(block.boundsM)) unread.push_back(block);
  }

  // Wide contents have more say, since a small one may hold a single roof or tree.
  const auto areMost = [&](bool (PlanShape::*test)() const) {
    double vote = 0;
    for (const PlanShape& shape : shapes) vote += glm::length(shape.boundsM().size()) * ((shape.*test)() ? 1 : -1);
    return vote > 0;
  };
  if (areMost(&PlanShape::isGround)) {
    Underside site = vacant(Kind::Site, plan, allM);
    addSite(shapes, unread, site.heightsM);
    return site;
  }
  std::vector<glm::dvec3> feetM;
  for (const PlanShape& shape : shapes) std::ranges::copy(shape.feetM(), std::back_inserter(feetM));
  if (feetM.size() < kLeastFeet || !areMost(&PlanShape::hasWalls)) return {};
  Underside district = vacant(Kind::Buildings, plan, allM);
  addBuildings(feetM, unread, 4 * tight > 3 * shapes.size(), district.heightsM);
  // What has no foot of its own, such as the far wing of a long building, needs dry land too.
  for (const PlanShape& shape : shapes) {
    for (const glm::dvec2 pointM : shape.pointsM()) occupy(district.heightsM, {pointM, pointM});
  }
  return district;
}

}  // namespace

Underside sound(const Tree& root, const glm::dmat4& bodyFromSource, const Datum& datum, Loader& loader, bool mayRead) {
  const Node& top = root.nodes[0];
  if (root.links.empty()) return {};
  const auto* file = std::get_if<FileTarget>(&root.links[0].target);
  if (file != nullptr && file->uri.empty()) return {};  // A lone model.
  if (wrapsBody(top.bounds, datum.ellipsoid)) {
    return {.kind = isGlobe(top, datum.ellipsoid, loader, mayRead) ? Kind::Globe : Kind::Loose};
  }
  const glm::dvec3 centreM = transformPoint(bodyFromSource, top.bounds.centreM);
  if (!mayRead || !isNearSurface(centreM, datum.ellipsoid)) return {};
  const Plan plan(datum, centreM);
  if (const auto* generated = std::get_if<GeneratedTarget>(&root.links[0].target)) {
    const std::vector<glm::dvec4> plotsDeg = generated->tileset->plotsDeg();
    if (!plotsDeg.empty()) return undersideOfPlots(plotsDeg, plan, datum);
  }
  return undersideOf(readCoarsely(top, loader, [](const CoarseReading&) { return false; }), bodyFromSource, plan);
}

}  // namespace farside
