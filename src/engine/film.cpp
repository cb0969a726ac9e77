#include "farside/film.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <future>
#include <thread>

#include "cosmos/dice.h"
#include "engine/add_new.h"
#include "engine/film_reel.h"
#include "engine/renderer_state.h"
#include "scene/camera.h"

namespace farside {
namespace {

constexpr double kMostFrames = 9'999'999;
/// The light is metered this often, and blended between.
constexpr double kMeteringS = 0.4;
constexpr double kHighestGroundM = 30e3;
constexpr double kLeastClearanceM = 0.2;
constexpr glm::uvec2 kSheetFrames{6, 4};
constexpr std::uint32_t kSheetFramePx = 320;

/// A flight cut into frames.
class Takes {
 public:
  Takes(Renderer& renderer, const Flight& flight, const FilmPlan& plan)
      : renderer_(renderer), flight_(flight), meteredEvery_(std::max(std::round(kMeteringS * plan.fps), 1.0)) {
    const bool isList = flight.kind() == PathKind::Poses;
    if (isList && plan.seconds) throw UsageError("--seconds", "a list of poses with no times has one frame for each");
    const double count = isList         ? static_cast<double>(flight.keys().size())
                         : plan.seconds ? std::round(*plan.seconds * plan.fps)
                                        : std::floor(flight.seconds() * plan.fps + 1e-6) + 1;
    if (std::isnan(count) || count < 1 || count > kMostFrames) {
      throw UsageError("", fmt::format("the film would have {} frames, but may have from 1 to {}", count, kMostFrames));
    }
    frames = static_cast<std::uint32_t>(count);
    framesPerS_ = plan.seconds ? std::max(count - 1, 1.0) / flight.seconds() : plan.fps;
  }

  View viewOf(std::uint32_t frame) const {
    if (flight_.kind() == PathKind::Poses) return flight_.keys()[frame].view;
    View view = flight_.at(frame / framesPerS_);
    if (flight_.kind() == PathKind::Log || view.at.heightM > kHighestGroundM) return view;
    if (const std::optional<double> groundM = renderer_.groundHeightM(view)) {
      view.at.heightM = std::max(view.at.heightM, *groundM + kLeastClearanceM);
    }
    return view;
  }

  /// A smooth curve through meterings at fixed frames, so it neither flickers nor depends on where a run began.
  std::optional<double> exposureOf(std::uint32_t frame) {
    if (renderer_.setup().options.holdsExposure) return 1 / lightAt(0);
    if (flight_.kind() == PathKind::Poses) return std::nullopt;
    const double nearest = std::round(frame / meteredEvery_);
    const double off = frame / meteredEvery_ - nearest;
    return 1 / (std::pow(0.5 - off, 2) / 2 * lightAt(nearest - 1) + (0.75 - off * off) * lightAt(nearest) +
                std::pow(0.5 + off, 2) / 2 * lightAt(nearest + 1));
  }

  std::uint32_t frames = 0;

 private:
  double lightAt(double metering) {
    const auto frame = static_cast<std::uint32_t>(std::clamp(metering * meteredEvery_, 0.0, frames - 1.0));
    const auto [kept, isNew] = lights_.try_emplace(frame);
    if (isNew) kept->second = 1 / renderer_.meter(viewOf(frame));
    return kept->second;
  }

  Renderer& renderer_;
  const Flight& flight_;
  double meteredEvery_;
  double framesPerS_ = 1;
  std::map<std::uint32_t, double> lights_;
};

/// Of all that any frame depends on. A file that has changed has a new time.
std::uint64_t stampOf(const Setup& setup, const Flight& flight, const FilmPlan& plan) {
  std::string text = fmt::format("{} {} {} {} {} {} {}", FARSIDE_VERSION, setup.bare, setup.online, setup.body,
                                 setup.device, plan.fps, plan.seconds.value_or(0));
  const auto add = [&](const auto&... values) { ((text += fmt::format(" {}", values)), ...); };
  for (const OptionInfo& option : setup.options.list()) add(option.value);
  for (const Source& source : setup.sources) {
    std::error_code isNoFile;
    const Location origin = source.origin.value_or(Location{99});
    add(source.address, std::filesystem::last_write_time(source.address, isNoFile).time_since_epoch().count(),
        origin.latitudeDeg, origin.longitudeDeg, origin.heightM, source.shiftM, source.opacity.value_or(-1),
        source.datum ? std::to_underlying(*source.datum) : -1);
  }
  for (const auto& [seconds, view, surfaceM] : flight.keys()) {
    const auto [fx, fy, cx, cy, distortion] = view.calibration.value_or(Calibration());
    add(std::to_underlying(view.projection), fx, fy, cx, cy, distortion);
    const Bearing sun = view.sun.value_or(Bearing{0, 99});
    add(seconds, view.body, view.seed, view.at.latitudeDeg, view.at.longitudeDeg, view.at.heightM, view.look.headingDeg,
        view.look.pitchDeg, view.look.rollDeg, view.verticalFovDeg, view.width, view.height, view.utcS, sun.azimuthDeg,
        sun.altitudeDeg);
  }
  return seedFromText(text);
}

void addProblems(const Frame& frame, Film& film) {
  addNew(frame.missing, film.missing);
  addNew(frame.warnings, film.warnings);
  ++film.drawn;
}

void drawSheet(Renderer& renderer, const Takes& takes, const std::filesystem::path& file, Film& film,
               const std::function<void(std::uint64_t, std::uint64_t)>& progress) {
  constexpr std::uint32_t kCount = kSheetFrames.x * kSheetFrames.y;
  Frame sheet;
  for (std::uint32_t i = 0; i < kCount; ++i) {
    const View whole = takes.viewOf(i * (takes.frames - 1) / (kCount - 1));
    const View view = shrunk(whole, divideUp(std::max(whole.width, whole.height), kSheetFramePx));
    const Frame frame = renderer.render(view);
    sheet.view = {.width = view.width * kSheetFrames.x, .height = view.height * kSheetFrames.y};
    sheet.picture.resize(frame.picture.size() * kCount);
    const std::size_t rowBytes = std::size_t{4} * view.width;
    for (std::size_t y = 0; y < view.height; ++y) {
      const std::size_t row = std::size_t{i / kSheetFrames.x} * view.height + y;
      std::copy_n(&frame.picture[y * rowBytes], rowBytes,
                  &sheet.picture[(row * kSheetFrames.x + i % kSheetFrames.x) * rowBytes]);
    }
    addProblems(frame, film);
    if (progress) progress(i + 1, kCount);
  }
  sheet.save(file);
}

}  // namespace

void FilmPlan::check(const std::vector<Source>& sources) const {
  if (std::isnan(fps) || fps < 0.001 || fps > 1000)
    throw UsageError("--fps", fmt::format("is {}, but must be from 0.001 to 1000", fps));
  if (endFrame && *endFrame <= firstFrame) throw UsageError("--frames", "must end after it starts");
  if (!isPreview) {
    outputsFor(Reel(*this).filesOf(firstFrame), sources);
  } else if (!outputsFor({files.image}, sources).picture) {
    throw UsageError(files.image.string(), "must end in .png or .jpg to hold a preview");
  }
}

Film shootFilm(Renderer& renderer, const Flight& flight, const FilmPlan& plan,
               const std::function<void(std::uint64_t, std::uint64_t)>& progress) {
  const Stopwatch watch;
  plan.check(renderer.setup().sources);
  Takes takes(renderer, flight, plan);
  Film film{takes.frames};
  if (plan.isPreview) {
    drawSheet(renderer, takes, plan.files.image, film, progress);
    film.seconds = watch.seconds();
    return film;
  }
  const std::uint32_t end = std::min(plan.endFrame.value_or(takes.frames), takes.frames);
  if (plan.firstFrame >= end)
    throw UsageError("--frames", fmt::format("starts past the film's {} frames", takes.frames));
  Reel reel(plan);
  if (const View& view = flight.keys()[0].view; reel.isVideo() && (view.width % 2 != 0 || view.height % 2 != 0)) {
    throw UsageError("--size", "must be even each way for a video");
  }

  const std::uint64_t stamp = stampOf(renderer.setup(), flight, plan);
  // Frames are encoded and written while the next are drawn.
  std::deque<std::future<void>> saving;
  for (std::uint32_t number = plan.firstFrame; number < end; ++number) {
    if (reel.has(number, stamp)) {
      ++film.resumed;
    } else {
      const OutputFiles files = reel.filesOf(number);
      const Outputs outputs = outputsFor(files, renderer.setup().sources);
      const bool needsBefore = number > 0 && (outputs.flow || renderer.setup().options.shutterDeg > 0);
      const Continuity continuity{needsBefore ? std::optional(takes.viewOf(number - 1)) : std::nullopt,
                                  outputs.picture ? takes.exposureOf(number) : std::nullopt};
      Frame frame = renderer.render(takes.viewOf(number), outputs, continuity);
      addProblems(frame, film);
      // So that a frame of another film is never taken for one of this.
      reel.note(number, 0);
      saving.push_back(std::async(std::launch::async, [&reel, frame = std::move(frame), files, number, stamp] {
        frame.save(files);
        if (frame.missing.empty()) reel.note(number, stamp);
      }));
    }
    for (; saving.size() > (number + 1 < end ? std::thread::hardware_concurrency() : 0); saving.pop_front())
      saving.front().get();
    if (progress) progress(number + 1 - plan.firstFrame, end - plan.firstFrame);
  }
  reel.finish(plan.firstFrame, end, plan.fps, !film.missing.empty());
  film.seconds = watch.seconds();
  return film;
}

}  // namespace farside
