#pragma once

#include <string>
#include <vector>

#include "farside/data.h"
#include "farside/film.h"
#include "farside/heights.h"
#include "farside/places.h"
#include "farside/renderer.h"

// Results as the JSON that `--json` and `--report` give. docs/commands.md lists the keys.
namespace farside {

/// A frame's report: all but its pixels, with the camera's pose and intrinsics and the Sun.
std::string toJson(const Frame& frame);
std::string toJson(const Film& film);
std::string toJson(const Benchmark& benchmark);
std::string toJson(const Inspection& inspection);
std::string toJson(const std::optional<Picked>& picked);
std::string toJson(const std::vector<Adapter>& adapters);
std::string toJson(const Options& options);
std::string toJson(const std::vector<Place>& places);
/// With one point, its keys are at the top too.
std::string toJson(const Heights& heights);
std::string toJson(const DataListing& listing);
std::string toJson(const Whereabouts& whereabouts);
std::string toJson(const std::vector<BodyFacts>& bodies);

}  // namespace farside
