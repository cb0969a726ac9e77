#include "farside/options.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "farside/error.h"

namespace farside {
namespace {

struct Accepted {
  double low = 0;
  double high = 0;
  std::string_view words;
};

Accepted range(double low, double high) { return {low, high}; }
Accepted oneOf(std::string_view words) { return {.words = words}; }
Accepted anyText() { return {}; }

template <class T>
constexpr bool kIsNumber = std::is_same_v<T, int> || std::is_same_v<T, double>;

/// A number, or nothing for "auto".
using Automatic = std::optional<double>;

template <class T>
std::string describe(const Accepted& accepted) {
  if (std::is_same_v<T, Automatic>) return "auto or " + describe<double>(accepted);
  if (kIsNumber<T>) {
    return fmt::format("a {}number from {} to {}", std::is_integral_v<T> ? "whole " : "", accepted.low, accepted.high);
  }
  return accepted.words.empty() ? "any text" : fmt::format("one of: {}", accepted.words);
}

template <class T>
T parse(std::string_view key, std::string_view text, const Accepted& accepted) {
  if constexpr (kIsNumber<T> || std::is_same_v<T, Automatic>) {
    if (std::is_same_v<T, Automatic> && text == "auto") return {};
    const std::string_view digits = text.substr(text.starts_with('+') ? 1 : 0);
    double number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (error == std::errc() && end == digits.data() + digits.size() && number >= accepted.low &&
        number <= accepted.high && (!std::is_integral_v<T> || number == std::floor(number))) {
      return static_cast<T>(number);
    }
  } else {
    const bool isListed =
        !text.contains(' ') && fmt::format(" {} ", accepted.words).contains(fmt::format(" {} ", text));
    if (accepted.words.empty() || isListed) {
      if constexpr (std::is_same_v<T, bool>) {
        return text == "true";
      } else {
        return T(text);
      }
    }
  }
  throw UsageError(std::string(key), fmt::format("'{}' is not {}", text, describe<T>(accepted)));
}

template <class T>
std::string textOf(const T& value) {
  return fmt::to_string(value);
}

std::string textOf(const Automatic& value) { return value ? textOf(*value) : "auto"; }

/// Calls `visit(member, key, accepted, help)` for each option.
template <class Self, class Visit>
void forEach(Self& options, Visit visit) {
#define FARSIDE_VISIT(type, member, key, initial, accepts, help) visit(options.member, key, accepts, help);
  FARSIDE_OPTIONS(FARSIDE_VISIT)
#undef FARSIDE_VISIT
}

}  // namespace

void Options::set(std::string_view key, std::string_view value) {
  bool found = false;
  forEach(*this, [&]<class T>(T& member, std::string_view itsKey, const Accepted& accepted, std::string_view) {
    if (itsKey != key) return;
    member = parse<T>(key, value, accepted);
    found = true;
  });
  if (!found) throw UsageError("", fmt::format("there is no option '{}'; `farside options` lists them", key));
}

void Options::check() const {
  Options scratch;
  for (const OptionInfo& option : list()) scratch.set(option.key, option.value);
}

std::vector<OptionInfo> Options::list() const {
  std::vector<OptionInfo> all;
  forEach(*this, [&]<class T>(const T& member, const char* key, const Accepted& accepted, const char* help) {
    all.push_back({key, textOf(member), describe<T>(accepted), help});
  });
  return all;
}

}  // namespace farside
