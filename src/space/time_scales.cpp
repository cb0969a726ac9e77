#include "space/time_scales.h"

#include <array>
#include <chrono>
#include <cmath>

namespace farside {
namespace {

constexpr double startOfMonthS(int year, unsigned month) {
  using std::chrono::sys_days;
  const auto days =
      sys_days(std::chrono::year(year) / std::chrono::month(month) / 1) - sys_days(std::chrono::year(2000) / 1 / 1);
  return (static_cast<double>(days.count()) - 0.5) * kSecondsPerDay;
}

constexpr double kUtcStartS = startOfMonthS(1972, 1);
constexpr double kOffsetAtUtcStartS = 42.184;
/// Leap seconds cannot be foretold. None is assumed until then.
constexpr double kLastSteadyYear = 2050;

/// The moment after each leap second.
constexpr std::array kLeapsS{
    startOfMonthS(1972, 7), startOfMonthS(1973, 1), startOfMonthS(1974, 1), startOfMonthS(1975, 1),
    startOfMonthS(1976, 1), startOfMonthS(1977, 1), startOfMonthS(1978, 1), startOfMonthS(1979, 1),
    startOfMonthS(1980, 1), startOfMonthS(1981, 7), startOfMonthS(1982, 7), startOfMonthS(1983, 7),
    startOfMonthS(1985, 7), startOfMonthS(1988, 1), startOfMonthS(1990, 1), startOfMonthS(1991, 1),
    startOfMonthS(1992, 7), startOfMonthS(1993, 7), startOfMonthS(1994, 7), startOfMonthS(1996, 1),
    startOfMonthS(1997, 7), startOfMonthS(1999, 1), startOfMonthS(2006, 1), startOfMonthS(2009, 1),
    startOfMonthS(2012, 7), startOfMonthS(2015, 7), startOfMonthS(2017, 1)};

struct DeltaT {
  double year;
  double seconds;
};

/// From eclipses and occultations: Morrison and Stephenson 2004, and the Astronomical Almanac.
constexpr auto kMeasured = std::to_array<DeltaT>({{-500, 17190}, {-300, 14080},
                                                  {-100, 11640}, {100, 9600},
                                                  {300, 7680},   {500, 5710},
                                                  {700, 3810},   {800, 2960},
                                                  {900, 2200},   {1000, 1570},
                                                  {1100, 1090},  {1200, 740},
                                                  {1300, 490},   {1400, 320},
                                                  {1500, 200},   {1600, 120},
                                                  {1700, 9},     {1750, 13},
                                                  {1800, 14},    {1850, 7},
                                                  {1860, 7.9},   {1870, 1.6},
                                                  {1880, -5.4},  {1890, -5.9},
                                                  {1900, -2.7},  {1910, 10.5},
                                                  {1920, 21.2},  {1930, 24},
                                                  {1940, 24.3},  {1950, 29.1},
                                                  {1960, 33.2},  {1965, 35.7},
                                                  {1970, 40.2},  {1972, kOffsetAtUtcStartS}});

/// What tides add between two years, by the parabola of Morrison and Stephenson.
double tidalGainS(double fromYear, double toYear) {
  const auto parabola = [](double year) { return 32e-4 * (year - 1820) * (year - 1820); };
  return parabola(toYear) - parabola(fromYear);
}

double deltaTBeforeUtcS(double year) {
  if (year <= kMeasured.front().year) return kMeasured.front().seconds + tidalGainS(kMeasured.front().year, year);
  const auto after = std::ranges::upper_bound(kMeasured.begin() + 1, kMeasured.end() - 1, year, {}, &DeltaT::year);
  const DeltaT& before = *(after - 1);
  return std::lerp(before.seconds, after->seconds, (year - before.year) / (after->year - before.year));
}

}  // namespace

double terrestrialLessUtcS(Instant instant) {
  const double year = 2000 + 100 * instant.utcS / kSecondsPerCentury;
  if (instant.utcS < kUtcStartS) return deltaTBeforeUtcS(year);
  const auto leaps = std::ranges::upper_bound(kLeapsS, instant.utcS) - kLeapsS.begin();
  return kOffsetAtUtcStartS + static_cast<double>(leaps) + tidalGainS(kLastSteadyYear, std::max(year, kLastSteadyYear));
}

}  // namespace farside
