#include "space/instant.h"

#include <fmt/format.h>

#include <chrono>
#include <cmath>
#include <regex>

namespace farside {
namespace {

using namespace std::chrono;
using Seconds = duration<double>;

constexpr auto kEpoch = sys_days(2000y / January / 1) + 12h;

}  // namespace

Instant Instant::now() { return {Seconds(system_clock::now() - kEpoch).count()}; }

std::optional<Instant> parseInstant(std::string_view text) {
  static const std::regex kForm(
      R"((\d{4})-(\d\d)-(\d\d)[Tt ]([01]\d|2[0-3]):([0-5]\d)(?::([0-5]\d|60)(?:\.(\d{1,9}))?)?)"
      R"((?:[Zz]|([+-])([01]\d):?([0-5]\d)?))");
  std::match_results<std::string_view::const_iterator> parts;
  if (!std::regex_match(text.begin(), text.end(), parts, kForm)) return std::nullopt;
  const auto number = [&](int part) { return parts[part].matched ? std::stoi(parts[part]) : 0; };
  const year_month_day date = year(number(1)) / number(2) / number(3);
  if (!date.ok()) return std::nullopt;
  const minutes zone = (hours(number(9)) + minutes(number(10))) * (parts[8] == "-" ? -1 : 1);
  const auto whole = sys_days(date) + hours(number(4)) + minutes(number(5)) + seconds(number(6)) - zone;
  return Instant{Seconds(whole - kEpoch).count() + number(7) / std::pow(10.0, parts[7].length())};
}

std::optional<Instant> parseDate(std::string_view text) { return parseInstant(std::string(text) + "T12:00Z"); }

std::string formatInstant(Instant instant) {
  const auto moment = kEpoch + round<milliseconds>(Seconds(instant.utcS));
  const auto midnight = floor<days>(moment);
  const year_month_day date(midnight);
  const hh_mm_ss clock(moment - midnight);
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}.{:03}Z", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()), clock.hours().count(),
                     clock.minutes().count(), clock.seconds().count(), clock.subseconds().count());
}

}  // namespace farside
