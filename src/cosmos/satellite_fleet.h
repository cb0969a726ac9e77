#pragma once

#include <optional>
#include <span>
#include <vector>

#include "cosmos/satellite_layer.h"
#include "cosmos/sgp4_batch.h"

namespace farside {

/// Where satellites are, by SGP4, for as long as each is in orbit. It never changes, so any thread may use it.
class SatelliteFleet {
 public:
  /// When a satellite is in orbit, as far as its elements can tell.
  struct Life {
    Instant first;
    Instant last;

    bool holds(Instant instant) const { return instant.utcS >= first.utcS && instant.utcS <= last.utcS; }
  };

  explicit SatelliteFleet(std::vector<SatelliteElements> elements);

  const std::vector<SatelliteElements>& elements() const { return elements_; }
  const Life& life(std::size_t index) const { return seats_[index].life; }

  /// These three give the same bits for the same satellite and instant, and nothing outside its life.
  std::optional<SatelliteState> stateOf(std::size_t index, Instant instant) const;
  std::vector<std::optional<SatelliteState>> trackOf(std::size_t index, std::span<const Instant> instants) const;
  /// `states` has a place for each satellite.
  void propagateAll(Instant instant, std::span<std::optional<SatelliteState>> states) const;

 private:
  struct Seat {
    std::uint32_t batch = 0;
    std::uint32_t lane = 0;
    Instant epoch;
    Life life;

    /// Zero outside its life, where the theory would only waste time.
    double minutesTo(Instant instant) const { return life.holds(instant) ? (instant.utcS - epoch.utcS) / 60 : 0; }
  };

  std::vector<SatelliteElements> elements_;
  std::vector<Seat> seats_;
  std::vector<sgp4::Batch> batches_;
  /// The satellite in each lane of each batch.
  std::vector<std::vector<std::uint32_t>> riders_;
};

}  // namespace farside
