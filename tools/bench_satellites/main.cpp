// Times the satellites of a catalogue: bench_satellites CATALOGUE INSTANT
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <ctime>
#include <thread>

#include "cosmos/satellite_fleet.h"
#include "io/files.h"
#include "io/gzip.h"

namespace farside {
namespace {

using namespace std::chrono_literals;

double median(std::vector<double>& values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

/// The median processor time of a call, which other programs on the same cores do not add to.
double cpuMs(int runs, const std::function<void(int)>& work) {
  std::vector<double> timesMs;
  for (int run = 0; run < runs; ++run) {
    const std::clock_t start = std::clock();
    work(run);
    timesMs.push_back(1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  return median(timesMs);
}

double threadCpuUs() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return 1e6 * static_cast<double>(now.tv_sec) + 1e-3 * static_cast<double>(now.tv_nsec);
}

/// With the clock so fast that every frame wants a new snapshot.
void timeLatest(SatelliteLayer& layer, Instant instant) {
  std::vector<double> timesUs;
  double worstCpuUs = 0;
  for (int frame = 0; frame < 500; ++frame) {
    const auto start = std::chrono::steady_clock::now();
    const double startCpuUs = threadCpuUs();
    layer.latest({instant.utcS + 2 * frame});
    worstCpuUs = std::max(worstCpuUs, threadCpuUs() - startCpuUs);
    timesUs.push_back(std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
    std::this_thread::sleep_for(4ms);
  }
  const double medianUs = median(timesUs);
  fmt::print("latest_median_us {:.2f}\nlatest_99th_us {:.2f}\nlatest_worst_us {:.2f}\n", medianUs,
             timesUs[timesUs.size() * 99 / 100], timesUs.back());
  // Less any time for which the system gave the core to another thread.
  fmt::print("latest_worst_cpu_us {:.2f}\n", worstCpuUs);
}

void run(const std::string& file, Instant instant) {
  const Bytes bytes = *gunzip(*readFile(file));
  JobPool pool(1);
  fmt::print("load_ms {:.2f}\n", cpuMs(11, [&](int) { SatelliteLayer(pool, "25544").add(file, bytes); }));

  const SatelliteFleet fleet(readCatalogue(bytes).records);
  std::vector<std::optional<SatelliteState>> states(fleet.elements().size());
  const double propagateMs = cpuMs(101, [&](int) { fleet.propagateAll(instant, states); });
  fmt::print("objects {}\nin_orbit {}\npropagate_ms {:.3f}\n", states.size(),
             std::ranges::count_if(states, [](const auto& state) { return state.has_value(); }), propagateMs);

  SatelliteLayer layer(pool, "25544");
  layer.add(file, bytes);
  fmt::print("snapshot_ms {:.3f}\n", cpuMs(51, [&](int second) { layer.exact({instant.utcS + second}); }));
  timeLatest(layer, instant);
}

}  // namespace
}  // namespace farside

int main(int argc, char** argv) try {
  const auto instant = argc == 3 ? farside::parseInstant(argv[2]) : std::nullopt;
  if (!instant) {
    fmt::print(stderr, "usage: bench_satellites CATALOGUE 2026-08-23T06:00:00Z\n");
    return 2;
  }
  farside::run(argv[1], *instant);
  return 0;
} catch (const farside::Error& error) {
  fmt::print(stderr, "bench_satellites: {}\n", error.what());
  return 1;
}
