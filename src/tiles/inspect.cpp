#include "tiles/inspect.h"

#include <fmt/format.h>

#include <algorithm>
#include <condition_variable>
#include <ranges>
#include <set>

#include "formats/feature_table.h"
#include "tiles/loader.h"
#include "tiles/placement.h"

namespace farside {
namespace {

constexpr std::size_t kLoadsAtOnce = 64;
/// A tiler that cuts volumes too tight does so everywhere, so only the worst are listed.
constexpr std::size_t kOverhangsListed = 5;
/// Content may stick out of its volume by this much, plus this share of the volume's radius.
constexpr double kSlackM = 0.05;
constexpr double kSlackShare = 0.01;
/// No dry land on Earth is lower than this, over the ellipsoid.
constexpr double kLowestLandM = -500;
constexpr double kHighestLandM = 9'000;

struct Counts {
  std::uint64_t triangles = 0;
  std::uint64_t points = 0;
  std::uint64_t texels = 0;
  std::uint64_t features = 0;
};

Counts countModel(const Model& model) {
  Counts counts;
  for (const Mesh& mesh : model.meshes) {
    for (const Primitive& primitive : mesh.primitives) {
      counts.triangles += primitive.indices.size() / 3 * mesh.instances.size();
      if (primitive.topology == Topology::Points) counts.points += primitive.positionsM.size() * mesh.instances.size();
    }
  }
  for (const Image& image : model.images) counts.texels += std::uint64_t{image.width} * image.height;
  if (model.features) counts.features = model.features->size();
  return counts;
}

/// The furthest that any vertex lies outside the bounds, if the model were turned by `turn` first.
double overhangM(const Model& model, const Link& link, const glm::dmat3& turn = glm::dmat3(1)) {
  double furthestM = 0;
  forEachHullPoint(model, link.sourceFromTile * glm::dmat4(turn),
                   [&](const glm::dvec3& pointM) { furthestM = std::max(furthestM, link.bounds.distanceM(pointM)); });
  return furthestM;
}

struct Overhang {
  double distanceM = 0;
  std::string file;
  std::string_view remedy;

  auto operator<=>(const Overhang&) const = default;
};

std::optional<Overhang> checkContainment(const Model& model, const Link& link, const std::string& name) {
  const double slackM = kSlackM + kSlackShare * link.bounds.radiusM;
  const double outsideM = overhangM(model, link);
  if (outsideM <= slackM) return std::nullopt;
  std::string_view remedy = "enlarge the volume";
  if (link.document->gltfUpAxis == UpAxis::Y && overhangM(model, link, {1, 0, 0, 0, 0, -1, 0, 1, 0}) <= slackM) {
    remedy = "its z points up where glTF has y, so export it y-up or set asset.gltfUpAxis to Z";
  } else if (outsideM > 2 * link.bounds.radiusM) {
    remedy = "check the tile's transform, RTC_CENTER and the up axis";
  }
  return Overhang{outsideM, name, remedy};
}

void checkFeatures(Loaded& loaded) {
  if (!loaded.model->features) return;
  for (Problem& problem : loaded.model->features->check()) {
    problem.where = whereIn(loaded.name, problem.where);
    loaded.problems.push_back(std::move(problem));
  }
}

/// Gathers results from the executor's threads, while the caller's thread hands out the links.
class Inspector {
 public:
  Inspector(const Source& source, const Ellipsoid& body, bool mayReadAll)
      : source_(source), body_(body), mayReadAll_(mayReadAll) {}

  Inspection run(Loader& loader) {
    const auto ticket = std::make_shared<Ticket>();
    loader.open(body_, ticket, [this](Result<Loaded> loaded) { receive(std::move(loaded), nullptr); });
    std::unique_lock lock(mutex_);
    while (true) {
      changed_.wait(lock, [&] { return loading_ == 0 || (!links_.empty() && loading_ < kLoadsAtOnce); });
      if (links_.empty()) break;
      const Link link = std::move(links_.back());
      links_.pop_back();
      ++loading_;
      lock.unlock();
      loader.load(link, ticket, [this, link](Result<Loaded> loaded) { receive(std::move(loaded), &link); });
      lock.lock();
    }
    listOverhangs();
    found_.extensions.assign(extensions_.begin(), extensions_.end());
    found_.problems.assign(problems_.begin(), problems_.end());
    std::ranges::stable_sort(found_.problems, std::greater{}, &Problem::severity);
    return std::move(found_);
  }

 private:
  /// `link` is null for the source itself.
  void receive(Result<Loaded> loaded, const Link* link) {
    Counts counts;
    std::optional<Overhang> overhang;
    if (loaded && loaded->model) {
      counts = countModel(*loaded->model);
      checkFeatures(*loaded);
      if (link != nullptr) overhang = checkContainment(*loaded->model, *link, loaded->name);
    }
    const std::scoped_lock lock(mutex_);
    if (overhang) overhangs_.push_back(std::move(*overhang));
    if (loaded) {
      if (link == nullptr) describeRoot(*loaded);
      add(*loaded, counts);
    } else {
      problems_.insert({Problem::Severity::Error, loaded.error().where(), loaded.error().message()});
    }
    --loading_;
    changed_.notify_one();
  }

  void add(Loaded& loaded, const Counts& counts) {
    problems_.insert(loaded.problems.begin(), loaded.problems.end());
    if (loaded.fileBytes > 0) ++found_.files[std::string(loaded.kind)];
    found_.bytes += loaded.fileBytes;
    found_.contents += loaded.model ? 1 : 0;
    found_.triangles += counts.triangles;
    found_.points += counts.points;
    found_.texels += counts.texels;
    found_.features += counts.features;
    extensions_.merge(loaded.extensions);
    if (!loaded.branch) return;

    Branch& branch = *loaded.branch;
    extensions_.insert(branch.extensions.begin(), branch.extensions.end());
    found_.tiles += std::ranges::count(branch.tiles, false, &Tile::placeholder);
    found_.levels = std::max<std::uint64_t>(found_.levels, branch.depth);
    if (loaded.model) return;
    if (!mayReadAll_) {
      warn("its provider's terms bar reading all of it, so only the root was inspected");
    } else if (++branches_ > kBranchLimit) {
      warn(fmt::format("has more than {} tilesets and subtrees, and the rest were not read; inspect a part of it",
                       kBranchLimit));
      links_.clear();
    } else {
      std::ranges::move(branch.links, std::back_inserter(links_));
    }
  }

  void warn(std::string message, const std::string& field = {}) {
    problems_.insert({Problem::Severity::Warning, whereIn(name_, field), std::move(message)});
  }

  void listOverhangs() {
    std::ranges::sort(overhangs_, std::greater{});
    for (const Overhang& each : overhangs_ | std::views::take(kOverhangsListed)) {
      problems_.insert(
          {Problem::Severity::Warning, each.file,
           fmt::format("lies up to {:.2f} m outside its tile's boundingVolume, so it can vanish while in view; {}",
                       each.distanceM, each.remedy)});
    }
    if (overhangs_.size() <= kOverhangsListed) return;
    warn(fmt::format("has {} more contents outside their tile's boundingVolume, by up to {:.2f} m",
                     overhangs_.size() - kOverhangsListed, overhangs_[kOverhangsListed].distanceM));
  }

  void describeRoot(const Loaded& loaded) {
    const Branch& root = *loaded.branch;
    name_ = loaded.name;
    found_.kind = loaded.kind;
    found_.version = root.version;
    const Placement placement = placeSource(source_, root, body_);
    const Ellipsoid& ellipsoid = source_.origin ? body_ : root.document->ellipsoid;
    const Bounds& own = root.tiles[0].bounds;
    Bounds bounds = own;
    bounds.centreM = transformPoint(placement.bodyFromSource, own.centreM);
    bounds.axes = glm::dmat3(placement.bodyFromSource) * own.axes;

    glm::dmat3 axes(1);
    if (placement.onGlobe && !wrapsBody(bounds, ellipsoid)) {
      const Geodetic centre = ellipsoid.toGeodetic(bounds.centreM);
      found_.centre = locationFromGeodetic(centre);
      axes = enuAxesAt(centre);
      if (ellipsoid.radiiM == kWgs84.radiiM) checkHeight(centre.heightM, bounds.reachM(axes[2]));
    }
    for (int axis = 0; axis < 3; ++axis) found_.sizeM[axis] = 2 * bounds.reachM(axes[axis]);
    if (!placement.onGlobe && loaded.kind == "tileset") explainUnplaced(bounds, ellipsoid);
  }

  void checkHeight(double middleM, double reachM) {
    if (middleM + reachM < kLowestLandM) {
      warn(fmt::format("is under the ground: its top is {:.0f} m below the ellipsoid; check the units and the datum of "
                       "its heights, or raise it with --shift",
                       -(middleM + reachM)),
           "root.boundingVolume");
    } else if (middleM - reachM > kHighestLandM) {
      warn(fmt::format("floats {:.0f} m above the ellipsoid; check that its coordinates are Earth-centred metres, or "
                       "lower it with --shift",
                       middleM - reachM),
           "root.boundingVolume");
    }
  }

  void explainUnplaced(const Bounds& bounds, const Ellipsoid& ellipsoid) {
    constexpr std::string_view kRemedy = "give the root a transform, or place it with --origin=LAT,LON,HEIGHT";
    if (glm::length(bounds.centreM / ellipsoid.radiiM) < 0.01) {
      return warn(fmt::format("is at the centre of the {}, so it has no place on the globe; {}",
                              ellipsoid.radiiM == kWgs84.radiiM ? "Earth" : "body", kRemedy),
                  "root.boundingVolume");
    }
    const double heightKm = ellipsoid.toGeodetic(bounds.centreM).heightM / 1000;
    warn(fmt::format("is {:.0f} km {}: its coordinates may be projected, or another body's; name that with --body, {}",
                     std::abs(heightKm), heightKm < 0 ? "under the ground" : "above the ground", kRemedy),
         "root.boundingVolume");
  }

  const Source& source_;
  Ellipsoid body_;
  bool mayReadAll_;
  std::string name_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Link> links_;
  std::size_t loading_ = 1;
  std::size_t branches_ = 0;
  std::vector<Overhang> overhangs_;
  Inspection found_;
  std::set<std::string> extensions_;
  std::set<Problem> problems_;
};

}  // namespace

Inspection inspectSource(const Source& source, std::shared_ptr<Fetcher> fetcher, const Ellipsoid& body,
                         Executor& executor) {
  Inspector inspector(source, body, fetcher->allowsExtraction());
  const auto loader = std::make_shared<Loader>(std::move(fetcher), executor);
  Inspection inspection = inspector.run(*loader);
  loader->close();
  return inspection;
}

}  // namespace farside
