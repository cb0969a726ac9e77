#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "support/fixtures.h"
#include "tiles/streamer.h"

namespace farside::test {

/// Files in memory and a job queue, which do nothing until a test says so, and then in random order.
class FakeWorld final : public Fetcher, public Executor {
 public:
  static constexpr std::string_view kBase = "https://tiles.invalid/";

  explicit FakeWorld(std::uint64_t seed = 1) : random_(seed) {}

  void put(const std::string& name, ByteView bytes) { files_[name] = Bytes(bytes.begin(), bytes.end()); }
  void put(const std::string& name, const std::string& text) { put(name, asBytes(text)); }
  void remove(const std::string& name) { files_.erase(name); }
  /// Does up to `count` waiting fetches and jobs.
  void run(std::size_t count = SIZE_MAX);

  std::string rootUrl() const override { return std::string(kBase) + root; }
  void fetch(std::string url, std::shared_ptr<const Ticket> ticket, std::function<void(Result<Reply>)> done) override;
  std::vector<Credit> credits() const override { return serviceCredits; }
  void submit(double priority, std::function<void()> job) override;

  std::string root = "tileset.json";
  std::vector<Credit> serviceCredits;
  /// These never get a reply.
  std::set<std::string> stalled;
  /// Do everything as soon as it is asked for.
  bool immediate = false;
  /// The last request for each file, by its URL after `kBase`.
  std::map<std::string, std::shared_ptr<const Ticket>> requests;

 private:
  std::map<std::string, Bytes> files_;
  std::vector<std::function<void()>> waiting_;
  Random random_;
};

/// A streamer, and a stand-in for the renderer that holds it to its contract.
class Stage {
 public:
  explicit Stage(FakeWorld& world, const Source& source = {}, const Ellipsoid& body = kWgs84);

  /// One frame: update, release, take.
  const TileSelection& step(const TileView& view);
  /// Steps and runs the world until the selection is complete, moving any clock on.
  const TileSelection& settle(TileView& view);
  const TileSelection& settle(const TileView& view);
  Result<SourceExtent> open();

  /// Where the selected contents' origins are, in the body's frame.
  std::vector<glm::dvec3> origins() const;
  /// Each selected content's number of triangles, by which tests tell them apart.
  std::vector<int> drawn() const;
  std::uint64_t heldBytes() const;
  std::uint64_t heldTriangles() const;

  TileStreamer streamer;
  TileBudget budget;
  std::map<ContentId, PackedModel> held;
  std::size_t evictions = 0;

 private:
  FakeWorld& world_;
  TileSelection selection_;
};

/// A camera that looks along -z, with a field of 90° and a focal length of 500 pixels, and no globe.
TileView viewFrom(const glm::dvec3& eyeM, double errorPx = 10);
/// The same camera over a body.
TileView viewOver(const Location& place, double pitchDeg = -90, const Ellipsoid& body = kWgs84);

/// A glb of so many small triangles.
Bytes glbOf(int triangles, const std::string& copyright = {});

/// The JSON of a tile. `fields` are more of its members, and may replace the default volume: a 20 m cube.
std::string tileJson(const std::string& uri, double errorM, const std::vector<std::string>& children = {},
                     const std::string& fields = {});
std::string tilesetJson(const std::string& root, const std::string& fields = {});
/// The `boundingVolume` member for a box along the axes.
std::string boxField(const glm::dvec3& centreM, const glm::dvec3& halfSizeM);
std::string transformField(const glm::dmat4& transform);
inline const std::string kAdd = R"("refine": "ADD")";

}  // namespace farside::test
