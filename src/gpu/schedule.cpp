#include "gpu/schedule.h"

#include <algorithm>
#include <ranges>
#include <stdexcept>
#include <string>

namespace farside::gpu {

Resource Schedule::declare(std::string_view name, Origin origin) {
  resources_.push_back({name, origin});
  return {static_cast<std::uint32_t>(resources_.size() - 1), 0};
}

void Schedule::addPass(bool hasSideEffects) { passRuns_.push_back(hasSideEffects); }

Schedule::Entry& Schedule::current(Resource resource) {
  Entry& entry = resources_.at(resource.index);
  if (entry.version != resource.version) throw std::logic_error(std::string(entry.name) + " has been overwritten");
  return entry;
}

void Schedule::read(Resource resource) {
  const Entry& entry = current(resource);
  if (entry.origin == Origin::Transient && entry.writer == kNoPass) {
    throw std::logic_error(std::string(entry.name) + " is read before it is written");
  }
  uses_.push_back({static_cast<std::uint32_t>(passRuns_.size() - 1), resource.index, entry.writer});
}

void Schedule::write(Resource& resource, bool replacesAll) {
  Entry& entry = current(resource);
  const auto pass = static_cast<std::uint32_t>(passRuns_.size() - 1);
  uses_.push_back({pass, resource.index, replacesAll ? kNoPass : entry.writer});
  entry.writer = pass;
  resource.version = ++entry.version;
  if (entry.origin == Origin::Imported) passRuns_[pass] = true;
}

void Schedule::cull() {
  for (const Use& use : std::views::reverse(uses_)) {
    if (!passRuns_[use.pass]) continue;
    if (use.producer != kNoPass) passRuns_[use.producer] = true;
    Entry& entry = resources_[use.resource];
    entry.lifetime.firstPass = entry.origin == Origin::Transient ? use.pass : 0;
    entry.lifetime.lastPass = std::max(entry.lifetime.lastPass, use.pass);
  }
}

void Schedule::clear() {
  resources_.clear();
  uses_.clear();
  passRuns_.clear();
}

}  // namespace farside::gpu
