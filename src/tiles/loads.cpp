#include "tiles/loads.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

namespace farside {
namespace {

using State = Slot::State;

Result<Loads::Outcome> outcomeOf(Result<Loaded> loaded, const std::optional<Link>& link) {
  if (!loaded) return loaded.error();
  Loads::Outcome outcome{.branch = std::move(loaded->branch)};
  for (Problem& each : loaded->problems) {
    (each.severity == Problem::Severity::Error ? outcome.problems : outcome.warnings).push_back(std::move(each));
  }
  if (!loaded->model) return outcome;
  return attemptOn(loaded->name, [&] {
    outcome.prepared = prepare(std::move(*loaded->model), link ? *link : outcome.branch->links[0]);
    return std::move(outcome);
  });
}

}  // namespace

Loads::~Loads() {
  openingTicket_->cancelled = true;
  for (const Load& load : loads_) load.ticket->cancelled = true;
}

Loader::Done Loads::deliverTo(std::function<void(Result<Outcome>)> receive, std::optional<Link> link) {
  return [inbox = inbox_, receive = std::move(receive), link = std::move(link)](Result<Loaded> loaded) {
    auto delivery = [receive, outcome = outcomeOf(std::move(loaded), link)]() mutable { receive(std::move(outcome)); };
    const std::scoped_lock lock(inbox->mutex);
    inbox->deliveries.emplace_back(std::move(delivery));
    inbox->filled.notify_one();
  };
}

void Loads::open(Loader& loader, const Ellipsoid& body, std::function<void(Result<Outcome>)> opened) {
  loader.open(body, openingTicket_, deliverTo(std::move(opened), std::nullopt));
}

void Loads::start(Slot& slot, Loader& loader) {
  auto ticket = std::make_shared<Ticket>();
  ticket->priority = slot.priority;
  slot.state = State::Loading;
  loads_.push_back({&slot, ticket});
  // A slot outlives its ticket, unless that is cancelled.
  const auto receive = [this, &slot, ticket](Result<Outcome> outcome) {
    if (!ticket->cancelled) finish(slot, std::move(outcome));
  };
  loader.load(*slot.link, ticket, deliverTo(receive, *slot.link));
}

void Loads::finish(Slot& slot, Result<Outcome> outcome) {
  std::erase_if(loads_, [&](const Load& load) { return load.slot == &slot; });
  if (outcome && outcome->branch && slot.link != nullptr && branches_ >= kBranchLimit) {
    outcome = Error(
        linkName(*slot.link),
        fmt::format("is past the limit of {} tilesets and subtrees in one view; merge the smallest", kBranchLimit));
  }
  if (!outcome) {
    slot.state = State::Failed;
    slot.cost = {};
    slot.problems = {{Problem::Severity::Error, outcome.error().where(), outcome.error().message()}};
    return;
  }
  slot.problems = std::move(outcome->problems);
  if (outcome->branch) {
    ++branches_;
    slot.state = State::Branched;
    slot.tree = std::make_unique<Tree>(std::move(*outcome->branch), slot.source);
    return;
  }
  const PackedModel& packed = outcome->prepared->packed;
  if (packed.triangles + packed.points == 0) {
    slot.state = State::Empty;
    return;
  }
  slot.state = State::Decoded;
  slot.cost = {packed.sizeBytes(), packed.triangles};
  slot.pointSpacingM = outcome->prepared->pointSpacingM;
  loads_.push_back({&slot, std::make_shared<Ticket>(), std::make_unique<Prepared>(std::move(*outcome->prepared))});
}

void Loads::collect() {
  std::vector<std::function<void()>> deliveries;
  {
    const std::scoped_lock lock(inbox_->mutex);
    deliveries.swap(inbox_->deliveries);
  }
  for (const auto& deliver : deliveries) deliver();
}

void Loads::wait(double seconds) {
  std::unique_lock lock(inbox_->mutex);
  inbox_->filled.wait_for(lock, std::chrono::duration<double>(seconds), [&] { return !inbox_->deliveries.empty(); });
}

void Loads::review(std::uint64_t frame) {
  for (const Load& load : loads_) {
    load.ticket->priority = load.slot->priority;
    if (load.slot->usedFrame == frame) continue;
    load.ticket->cancelled = true;
    load.slot->state = State::Absent;
  }
  std::erase_if(loads_, [](const Load& load) { return load.slot->state == State::Absent; });
}

std::optional<Loads::Load> Loads::take(const Cost& resident, const TileBudget& budget) {
  const auto first = std::ranges::min_element(
      loads_, {}, [](const Load& load) { return std::pair(!load.prepared, load.slot->priority); });
  if (first == loads_.end() || !first->prepared || !(resident + first->slot->cost).fits(budget)) return std::nullopt;
  std::swap(*first, loads_.back());
  Load taken = std::move(loads_.back());
  loads_.pop_back();
  return taken;
}

bool Loads::forgetUnseen(Tree& tree, std::uint64_t sinceFrame) {
  bool inUse = false;
  for (Slot& slot : tree.slots) {
    const bool holdsContent = slot.tree ? forgetUnseen(*slot.tree, sinceFrame) : slot.state == State::Resident;
    if (holdsContent || slot.seenFrame >= sinceFrame) {
      inUse = true;
      continue;
    }
    if (slot.tree) --branches_;
    slot.tree.reset();
    slot.problems.clear();
    slot.state = State::Absent;
  }
  return inUse;
}

Cost Loads::waitingCost() const {
  Cost cost;
  for (const Load& load : loads_) cost = cost + (load.prepared ? load.slot->cost : Cost{});
  return cost;
}

}  // namespace farside
