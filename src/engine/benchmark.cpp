#include <algorithm>
#include <cmath>
#include <utility>

#include "core/units.h"
#include "engine/renderer_state.h"
#include "scene/camera.h"

namespace farside {
namespace {

constexpr int kWarmUpFrames = 3;
constexpr double kSwayDeg = 0.5;

double median(std::vector<double> values) {
  if (values.empty()) return 0;
  std::ranges::sort(values);
  return values[values.size() / 2];
}

View viewAlong(View view, double travelM, double share, const Datum& datum) {
  const Ellipsoid& body = datum.ellipsoid;
  if (travelM != 0) {
    const Geodetic start = datum.placeOf(view.at);
    const glm::dvec3 stepM = enuAxesAt(start) * enuDirection(radiansFromDegrees(view.look.headingDeg), 0) * travelM;
    Geodetic moved = body.toGeodetic(body.toCartesian(start) + stepM * share);
    moved.heightM = start.heightM;
    view.at = datum.locationOf(moved);
  }
  view.look.headingDeg = std::remainder(view.look.headingDeg + kSwayDeg * std::sin(2 * kPi * share), 360);
  return view;
}

}  // namespace

Benchmark Renderer::benchmark(const View& view, const BenchmarkPlan& plan) {
  if (plan.frames < 1 || !std::isfinite(plan.travelM + plan.clockS))
    throw UsageError("", "a benchmark needs frames and a finite flight");
  State& state = *state_;
  state.settle(view);
  state.showCaption(view, state.captionOf(state.credits(), ""));
  state.drawWhole({}, [] {});
  Benchmark result{state.device->adapter().name, state.pathName(), state.sinceOpen.seconds()};
  if (state.frame.heavens && state.frame.heavens->ground && state.frame.heavens->ground->invention != nullptr) {
    double stakes = 0;
    double totalMs = 0;
    state.sculptor.onTimed = [&](std::size_t count, double ms) {
      stakes += static_cast<double>(count);
      totalMs += ms;
    };
    const Stopwatch watch;
    state.ground.forget();
    state.settle(view);
    state.drawWhole({}, [] {});
    state.sculptor.onTimed = nullptr;
    if (stakes > 0) result.groundCompleteS = watch.seconds();
    if (stakes > 0) result.patchMs = totalMs / stakes * kPatchSide * kPatchSide;
  }

  std::vector<double> frameMs;
  std::vector<double> cpuMs;
  std::vector<double> gpuMs;
  std::vector<TileCounts> counts;
  std::vector<std::pair<std::string, std::vector<double>>> passesMs;
  const auto notePasses = [&](std::span<const gpu::PassTime> times) {
    for (const gpu::PassTime& pass : times) {
      auto found = std::ranges::find_if(passesMs, [&](const auto& kept) { return kept.first == pass.name; });
      if (found == passesMs.end()) found = passesMs.emplace(found, pass.name, std::vector<double>());
      found->second.push_back(pass.ms);
    }
  };
  // As the viewer draws a moving view.
  CameraPlan camera = state.planFor(view, !state.sources.world().isBare);
  std::optional<View> before;
  // Frames take turns at being timed as a whole and by pass, so that both see the same flight.
  for (int step = -2 * kWarmUpFrames; step < 2 * plan.frames; ++step) {
    const double share = std::max(step, 0) / (2.0 * plan.frames);
    View moved = viewAlong(view, plan.travelM, share, state.datumFor(view));
    moved.utcS += plan.clockS * share;
    const bool isWhole = step % 2 == 0;
    state.settle(moved);
    state.device->flush();
    state.device->finish();

    // So that the timed frame has to place the bodies afresh.
    moved.utcS += plan.clockS / (4 * plan.frames);
    const Stopwatch watch;
    state.stream(moved, {}, 0);
    state.moveFrom(std::exchange(before, moved));
    const double waitedS = state.drawWhole(
        state.exposureFor(),
        [&] {
          state.graph.time(isWhole ? gpu::Timing::WholeFrame : gpu::Timing::EachPass,
                           [&](std::span<const gpu::PassTime> times) {
                             if (step >= 0 && isWhole) gpuMs.push_back(times[0].ms);
                             if (step >= 0 && !isWhole) notePasses(times);
                           });
        },
        &camera);
    ++camera.optics.step;
    if (step >= 0 && isWhole) {
      frameMs.push_back(watch.seconds() * 1e3);
      cpuMs.push_back(frameMs.back() - waitedS * 1e3);
      counts.push_back(state.counts);
    }
    result.peakResidentBytes = std::max(result.peakResidentBytes, state.counts.residentBytes);
    result.peakDeviceBytes = std::max(result.peakDeviceBytes, state.device->allocatedBytes());
    for (const Problem& problem : missing()) {
      if (!std::ranges::contains(result.missing, problem)) result.missing.push_back(problem);
    }
  }
  result.frameMs = median(frameMs);
  result.cpuMs = median(cpuMs);
  result.worstCpuMs = std::ranges::max(cpuMs);
  result.gpuMs = median(gpuMs);
  for (const auto& [name, times] : passesMs) result.passesMs.emplace_back(name, median(times));
  std::ranges::sort(counts, {}, &TileCounts::triangles);
  result.counts = counts[counts.size() / 2];
  result.ground = state.ground.counts();
  return result;
}

}  // namespace farside
