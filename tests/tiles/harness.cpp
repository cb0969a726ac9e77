#include "tiles/harness.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <glm/gtc/type_ptr.hpp>

#include "core/units.h"
#include "support/glb_builder.h"

namespace farside::test {
namespace {

constexpr Lens kLens{{1000, 1000}, 500};

std::string withFields(nlohmann::json json, const std::string& fields) {
  json.merge_patch(nlohmann::json::parse("{" + fields + "}"));
  return json.dump();
}

}  // namespace

void FakeWorld::run(std::size_t count) {
  for (; count > 0 && !waiting_.empty(); --count) {
    std::swap(waiting_[random_.below(waiting_.size())], waiting_.back());
    const std::function<void()> work = std::move(waiting_.back());
    waiting_.pop_back();
    work();
  }
}

void FakeWorld::fetch(std::string url, std::shared_ptr<const Ticket> ticket, std::function<void(Result<Reply>)> done) {
  const std::string name = url.substr(kBase.size());
  requests[name] = ticket;
  if (stalled.contains(name)) return;
  submit(0, [=, this] {
    if (ticket->cancelled) return;
    const auto file = files_.find(name.substr(0, name.find('?')));
    done(file != files_.end() ? Result<Reply>(Reply{file->second, url}) : Error(url, "not found"));
  });
}

void FakeWorld::submit(double /*priority*/, std::function<void()> job) {
  if (immediate) return job();
  waiting_.push_back(std::move(job));
}

Stage::Stage(FakeWorld& world, const Source& source, const Ellipsoid& body) : streamer(body, world), world_(world) {
  streamer.add(source, std::shared_ptr<Fetcher>(std::shared_ptr<void>(), &world));
}

const TileSelection& Stage::step(const TileView& view) {
  selection_ = streamer.update(view, budget);
  for (const ContentId content : streamer.takeEvictions()) {
    EXPECT_EQ(held.erase(content), 1U);
    ++evictions;
  }
  EXPECT_EQ(selection_.residentBytes, heldBytes());
  for (const SelectedContent& selected : selection_.contents) EXPECT_TRUE(held.contains(selected.content));
  while (std::optional<Arrival> arrival = streamer.takeArrival()) {
    EXPECT_TRUE(held.emplace(arrival->content, std::move(arrival->model)).second);
  }
  EXPECT_LE(heldBytes(), budget.bytes);
  EXPECT_LE(heldTriangles(), budget.triangles);
  return selection_;
}

const TileSelection& Stage::settle(TileView& view) {
  for (int frame = 0; frame < 2000; ++frame) {
    if (view.timeS) *view.timeS += 0.1;
    if (step(view).complete) return selection_;
    world_.run();
  }
  ADD_FAILURE() << "The selection never became complete";
  return selection_;
}

const TileSelection& Stage::settle(const TileView& view) {
  TileView copy = view;
  return settle(copy);
}

Result<SourceExtent> Stage::open() {
  world_.run();
  return streamer.extent(0).value();
}

std::vector<glm::dvec3> Stage::origins() const {
  std::vector<glm::dvec3> origins;
  origins.reserve(selection_.contents.size());
  for (const SelectedContent& selected : selection_.contents) origins.emplace_back(selected.bodyFromModel[3]);
  return origins;
}

std::vector<int> Stage::drawn() const {
  std::vector<int> counts;
  counts.reserve(selection_.contents.size());
  for (const SelectedContent& selected : selection_.contents) counts.push_back(held.at(selected.content).triangles);
  return counts;
}

std::uint64_t Stage::heldBytes() const {
  std::uint64_t bytes = 0;
  for (const auto& [content, model] : held) bytes += model.sizeBytes();
  return bytes;
}

std::uint64_t Stage::heldTriangles() const {
  std::uint64_t triangles = 0;
  for (const auto& [content, model] : held) triangles += model.triangles;
  return triangles;
}

TileView viewFrom(const glm::dvec3& eyeM, double errorPx) {
  return {affine(enuFromCamera({0, -kPi / 2, 0}), eyeM), kLens, errorPx, false};
}

TileView viewOver(const Location& place, double pitchDeg, const Ellipsoid& body) {
  const glm::dmat4 turn(enuFromCamera({0, radiansFromDegrees(pitchDeg), 0}));
  return {body.bodyFromEnu(geodeticFromLocation(place)) * turn, kLens, 10, true};
}

Bytes glbOf(int triangles, const std::string& copyright) {
  GlbBuilder model;
  std::vector<glm::vec3> corners;
  for (int triangle = 0; triangle < triangles; ++triangle) {
    const float height = 0.01F * static_cast<float>(triangle);
    corners.insert(corners.end(), {{0, height, 0}, {1, height, 0}, {0, height, -1}});
  }
  if (triangles > 0) model.addMesh(corners);
  if (!copyright.empty()) model.json["asset"]["copyright"] = copyright;
  return model.glb();
}

std::string tileJson(const std::string& uri, double errorM, const std::vector<std::string>& children,
                     const std::string& fields) {
  nlohmann::json tile = nlohmann::json::parse(
      fmt::format(R"({{"geometricError": {}, "children": [{}], {}}})", errorM, fmt::join(children, ","),
                  !fields.contains("boundingVolume") ? boxField({0, 0, 0}, {10, 10, 10}) : R"("extras": 0)"));
  if (!uri.empty()) tile["content"]["uri"] = uri;
  return withFields(std::move(tile), fields);
}

std::string tilesetJson(const std::string& root, const std::string& fields) {
  nlohmann::json tileset{
      {"asset", {{"version", "1.1"}}}, {"geometricError", 1000}, {"root", nlohmann::json::parse(root)}};
  if (!tileset["root"].contains("refine")) tileset["root"]["refine"] = "REPLACE";
  return withFields(std::move(tileset), fields);
}

std::string boxField(const glm::dvec3& centreM, const glm::dvec3& halfSizeM) {
  return fmt::format(R"("boundingVolume": {{"box": [{}, {}, {}, {}, 0, 0, 0, {}, 0, 0, 0, {}]}})", centreM.x, centreM.y,
                     centreM.z, halfSizeM.x, halfSizeM.y, halfSizeM.z);
}

std::string transformField(const glm::dmat4& transform) {
  return fmt::format(R"("transform": [{}])", fmt::join(std::span(glm::value_ptr(transform), 16), ","));
}

}  // namespace farside::test
