// Prints what the tables of bodies cost to read, and what it costs to place every body once.

#include <ctime>
#include <print>
#include <vector>

#include "cosmos/ephemeris.h"
#include "cosmos/rings.h"

namespace {

/// Processor time, so that a busy machine matters less.
template <class Work>
double microsecondsOf(Work work) {
  const std::clock_t start = std::clock();
  work();
  return 1e6 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

}  // namespace

int main() {
  using namespace farside;
  std::println("reading the tables: {:.0f} us", microsecondsOf([] { ringsOf(kSun); }));

  constexpr int kCalls = 20'000;
  std::vector<UniversePose> poses;
  const double totalUs = microsecondsOf([&] {
    for (int call = 0; call < kCalls; ++call) posesAt({call * 50'000.0}, poses);
  });
  std::println("placing {} bodies: {:.1f} us", poses.size(), totalUs / kCalls);
}
