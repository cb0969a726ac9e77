#pragma once

#include <string_view>

#include "farside/json.h"

// Results as text for a terminal.
namespace farside {

/// One line on standard error.
void complain(std::string_view message);
void complain(const Problem& problem);

void print(const Benchmark& benchmark);
void print(const Inspection& inspection);
void print(const std::optional<Picked>& picked);
void print(const std::vector<Adapter>& adapters);
void print(const Options& options);
void print(const std::vector<Place>& places);
/// As CSV.
void print(const Heights& heights);
void print(const DataListing& listing);
void print(const Whereabouts& whereabouts);
void print(const std::vector<BodyFacts>& bodies);

}  // namespace farside
