#include "tiles/streamer.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "core/units.h"
#include "tiles/credits.h"
#include "tiles/loads.h"
#include "tiles/placement.h"
#include "tiles/residents.h"
#include "tiles/selector.h"
#include "tiles/sounding.h"

namespace farside {
namespace {

constexpr double kFadeS = 0.25;
/// A fade ends even if the clock stands still.
constexpr double kLeastFadeStep = 1.0 / 256;
/// A source that is smaller than this is neither drawn nor credited.
constexpr double kLeastRadiusPx = 0.05;
constexpr double kRingMarginRad = radiansFromDegrees(15);

/// The error grows in steps, each a factor of this root of two, until the view fits.
constexpr double kStepsPerDoubling = 4;
constexpr int kCoarsestStep = 160;
/// With a clock, one update in so many tries a finer step, and takes it if it fits this share of the budget.
constexpr std::uint64_t kFinerStepPeriod = 16;
constexpr double kFinerStepShare = 0.95;

/// Few with a clock, so that a turn of the camera finds short queues. A complete frame needs all its loads anyway.
constexpr std::size_t kLiveLoadLimit = 96;
constexpr std::size_t kStillLoadLimit = 1024;

/// External tilesets and failures that no update has looked at for this many are forgotten.
constexpr std::uint64_t kForgetFrames = 1024;

struct OpenSource {
  std::shared_ptr<Fetcher> fetcher;
  std::shared_ptr<Loader> loader;
  std::optional<Result<SourceExtent>> extent;
  glm::dmat4 bodyFromSource{1};
  std::string copyright;
  /// Branched or Failed, once the source has opened.
  Slot root;
};

double coarseningAt(int step) { return std::exp2(step / kStepsPerDoubling); }

}  // namespace

struct TileStreamer::State {
  State(const Ellipsoid& ellipsoid, Executor& jobs, GroundHeights heights)
      : body(ellipsoid), executor(jobs), ground(std::move(heights)) {}

  void finishOpening(OpenSource& open, const Source& source, Result<Loads::Outcome> outcome);
  const Walk& select(const TileView& view);
  const Walk& walkAt(int step, const TileView& view, WalkSettings settings);
  void startLoads(const Walk& chosen, std::size_t limit);
  void publish(const Walk& chosen);

  Ellipsoid body;
  Executor& executor;
  GroundHeights ground;
  std::deque<OpenSource> sources;
  Loads loads;
  Residents residents;
  Selector selector;

  std::uint64_t frame = 1;
  TileBudget budget;
  std::optional<double> lastTimeS;
  int coarseningStep = 0;
  bool tookSinceUpdate = false;
  const Walk* walk = nullptr;
  TileSelection selection;

  // Kept for their room.
  std::vector<SourceInSight> sights;
  std::vector<Slot*> absent;
};

void TileStreamer::State::finishOpening(OpenSource& open, const Source& source, Result<Loads::Outcome> outcome) {
  if (!outcome) {
    open.extent = outcome.error();
    return loads.finish(open.root, std::move(outcome));
  }
  const Branch& branch = *outcome->branch;
  const Placement placement = placeSource(source, branch, body);
  open.bodyFromSource = placement.bodyFromSource;
  open.extent = SourceExtent{transformBox(placement.bodyFromSource, branch.tiles[0].bounds.box()), placement.onGlobe,
                             source.origin ? body : branch.document->ellipsoid, boxesOfDetail(branch, placement),
                             std::move(outcome->warnings)};
  open.copyright = branch.copyright;
  std::optional<Prepared> loneModel = std::move(outcome->prepared);
  loads.finish(open.root, std::move(outcome));
  if (loneModel) loads.finish(open.root.tree->slots[0], Loads::Outcome{.prepared = std::move(loneModel)});
}

const Walk& TileStreamer::State::walkAt(int step, const TileView& view, WalkSettings settings) {
  settings.errorPerM = view.errorPx * altitudeLoosening(view, body) * coarseningAt(step) / view.lens.focalPx;
  settings.leastRadiusPerM = kLeastRadiusPx / view.lens.focalPx;
  const Walk& tried = selector.walk(sights, settings);
  if (tried.refused.empty() || !tried.keptOld) return tried;
  // What is on its way out gives up its room before anything coarsens.
  settings.keepOld = false;
  return selector.walk(sights, settings);
}

const Walk& TileStreamer::State::select(const TileView& view) {
  const bool live = view.timeS.has_value();
  sights.clear();
  for (OpenSource& source : sources) {
    if (!source.root.tree) continue;
    sights.push_back({source.root.tree->nodes.data(), Sight(view, source.bodyFromSource, body)});
    if (live) sights.back().ring.emplace(view, source.bodyFromSource, body, kRingMarginRad);
  }
  const double fadeStep = live && lastTimeS ? std::clamp((*view.timeS - *lastTimeS) / kFadeS, kLeastFadeStep, 1.0) : 1;
  lastTimeS = view.timeS;
  const WalkSettings settings{
      .frame = frame, .budget = budget, .live = live, .fadeStep = static_cast<float>(fadeStep), .keepOld = live};

  // Costs that are not yet known count as nothing, so a step that is refused would be refused with all of them known.
  // Starting from the finest step therefore ends on the same one, whatever came before.
  if (!live) coarseningStep = 0;
  if (coarseningStep > 0 && frame % kFinerStepPeriod == 0) {
    WalkSettings cautious = settings;
    cautious.budget = {static_cast<std::uint64_t>(static_cast<double>(budget.bytes) * kFinerStepShare),
                       static_cast<std::uint64_t>(static_cast<double>(budget.triangles) * kFinerStepShare)};
    while (coarseningStep > 0 && walkAt(coarseningStep - 1, view, cautious).refused.empty()) --coarseningStep;
  }
  while (true) {
    const Walk& tried = walkAt(coarseningStep, view, settings);
    if (tried.refused.empty() || !tried.canCoarsen || coarseningStep == kCoarsestStep) return tried;
    ++coarseningStep;
  }
}

void TileStreamer::State::startLoads(const Walk& chosen, std::size_t limit) {
  absent.clear();
  for (Slot* slot : chosen.wants) {
    slot->usedFrame = frame;
    if (slot->state == Slot::State::Absent) absent.push_back(slot);
  }
  loads.review(frame);
  // The ring leaves half of the places free, so that it never keeps the view waiting.
  const std::size_t count = std::min(absent.size(), limit - std::min(limit, loads.size()));
  std::ranges::partial_sort(absent, absent.begin() + static_cast<std::ptrdiff_t>(count), {}, &Slot::priority);
  for (Slot* slot : std::span(absent).first(count)) {
    if (slot->priority >= 1 && loads.size() >= limit / 2) break;
    loads.start(*slot, *sources[slot->source].loader);
  }
}

void TileStreamer::State::publish(const Walk& chosen) {
  selection.contents.clear();
  for (const Draw& draw : chosen.draws) {
    const Slot& slot = *draw.slot;
    if (slot.usedFrame != frame) continue;  // Refused by the budget.
    selection.contents.push_back({slot.content, slot.source, residents[slot.content].bodyFromModel, draw.pointSpacingM,
                                  draw.ditherFrom, draw.ditherTo});
  }
  const auto opening = std::ranges::count_if(sources, [](const OpenSource& source) { return !source.extent; });
  selection.loading = chosen.loading + static_cast<std::uint32_t>(opening);
  selection.complete = selection.loading == 0 && !chosen.fading;
  selection.coarsening = coarseningAt(coarseningStep);
  selection.residentBytes = residents.cost().bytes;
}

TileStreamer::TileStreamer(const Ellipsoid& body, Executor& executor, GroundHeights ground)
    : state_(std::make_unique<State>(body, executor, std::move(ground))) {}

TileStreamer::~TileStreamer() {
  for (const OpenSource& source : state_->sources) source.loader->close();
}

std::uint32_t TileStreamer::add(const Source& source, std::shared_ptr<Fetcher> fetcher) {
  State& state = *state_;
  OpenSource& open = state.sources.emplace_back();
  // Footprints that are carried elsewhere leave their ground behind.
  open.loader = std::make_shared<Loader>(fetcher, state.executor, source.origin ? GroundHeights() : state.ground);
  open.fetcher = std::move(fetcher);
  open.root.source = static_cast<std::uint32_t>(state.sources.size() - 1);
  state.loads.open(*open.loader, state.body, [&state, &open, source](Result<Loads::Outcome> outcome) {
    state.finishOpening(open, source, std::move(outcome));
  });
  return open.root.source;
}

std::optional<Result<SourceExtent>> TileStreamer::extent(std::uint32_t source) {
  const OpenSource& open = state_->sources.at(source);
  if (!open.extent) state_->loads.collect();
  return open.extent;
}

std::shared_ptr<const Underside> TileStreamer::readUnderside(std::uint32_t source, const Datum& datum) {
  const OpenSource& open = state_->sources.at(source);
  if (!open.root.tree || !(*open.extent)->onGlobe) return std::make_shared<Underside>();
  return std::make_shared<Underside>(
      sound(*open.root.tree, open.bodyFromSource, datum, *open.loader, open.fetcher->allowsExtraction()));
}

const TileSelection& TileStreamer::update(const TileView& view, const TileBudget& budget) {
  State& state = *state_;
  ++state.frame;
  state.budget = budget;
  state.tookSinceUpdate = false;
  state.loads.collect();
  state.walk = &state.select(view);
  if (view.timeS) state.selector.addRing();
  state.startLoads(*state.walk, view.timeS ? kLiveLoadLimit : kStillLoadLimit);
  state.residents.makeRoom(state.loads.waitingCost(), budget, state.frame);
  state.publish(*state.walk);
  if (state.frame % kForgetFrames == 0) {
    for (OpenSource& source : state.sources) {
      if (source.root.tree) state.loads.forgetUnseen(*source.root.tree, state.frame - kForgetFrames + 1);
    }
  }
  return state.selection;
}

void TileStreamer::waitForProgress(double seconds) {
  // What has just been taken changes the next selection, though nothing more may be on its way.
  if (!state_->tookSinceUpdate) state_->loads.wait(seconds);
}

std::optional<Arrival> TileStreamer::takeArrival() {
  State& state = *state_;
  std::optional<Loads::Load> load = state.loads.take(state.residents.cost(), state.budget);
  if (!load) return std::nullopt;
  state.tookSinceUpdate = true;
  Prepared& prepared = *load->prepared;
  const glm::dmat4 bodyFromModel = state.sources[load->slot->source].bodyFromSource * load->slot->link->sourceFromTile;
  const ContentId content =
      state.residents.add({load->slot, bodyFromModel, std::move(prepared.copyright), std::move(prepared.features)});
  return Arrival{content, std::move(prepared.packed)};
}

std::vector<ContentId> TileStreamer::takeEvictions() { return state_->residents.takeEvictions(); }

std::vector<Problem> TileStreamer::missing() const {
  std::vector<Problem> problems;
  const auto addFrom = [&](const Slot& slot) {
    problems.insert(problems.end(), slot.problems.begin(), slot.problems.end());
  };
  for (const OpenSource& source : state_->sources) addFrom(source.root);
  if (const Walk* walk = state_->walk) {
    for (const Slot* slot : walk->wants) {
      if (slot->priority < 1) addFrom(*slot);
    }
    for (const Slot* slot : walk->refused) {
      problems.push_back({Problem::Severity::Error, linkName(*slot->link),
                          fmt::format("does not fit the tile budget, with its {} MB and {} triangles; raise the budget",
                                      divideUp<std::uint64_t>(slot->cost.bytes, 1 << 20), slot->cost.triangles)});
    }
  }
  std::ranges::sort(problems);
  problems.erase(std::ranges::unique(problems).begin(), problems.end());
  return problems;
}

std::vector<Credit> TileStreamer::credits() const {
  std::vector<Credit> services;
  for (const OpenSource& source : state_->sources) {
    std::ranges::move(source.fetcher->credits(), std::back_inserter(services));
    if (!source.copyright.empty()) services.push_back({source.copyright});
  }
  std::vector<std::string_view> copyrights;
  for (const SelectedContent& selected : state_->selection.contents) {
    const std::string& line = state_->residents[selected.content].copyright;
    if (!line.empty()) copyrights.push_back(line);
  }
  return mergeCredits(services, copyrights);
}

std::shared_ptr<const FeatureTable> TileStreamer::features(ContentId content) const {
  return state_->residents[content].features;
}

}  // namespace farside
