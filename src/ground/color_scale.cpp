#include "ground/color_scale.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace farside {
namespace {

/// Nine points of viridis (Smith and van der Walt 2015, CC0), whose lightness rises evenly, also for the colour-blind.
constexpr std::array<glm::dvec3, 9> kRamp{{{68, 1, 84},
                                           {71, 45, 123},
                                           {59, 82, 139},
                                           {44, 114, 142},
                                           {33, 145, 140},
                                           {40, 174, 128},
                                           {94, 201, 98},
                                           {173, 220, 48},
                                           {253, 231, 37}}};
constexpr double kMostSteps = 8;

/// 1, 2 or 5 times a power of ten, and at least `least`.
double roundStep(double least) {
  const double power = std::pow(10.0, std::floor(std::log10(least)));
  const double digit = least / power;
  return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

}  // namespace

ColorScale::ColorScale(const glm::dvec2& range)
    : step_(range[1] > range[0] ? roundStep((range[1] - range[0]) / kMostSteps) : 1),
      first_(std::floor(range[0] / step_)),
      last_(std::max(std::ceil(range[1] / step_), first_ + 1)) {}

glm::u8vec4 ColorScale::colorOf(double value) const {
  const double share = (value / step_ - first_) / (last_ - first_);
  if (std::isnan(share)) return glm::u8vec4(0);
  const double along = std::clamp(share, 0.0, 1.0) * (kRamp.size() - 1);
  const double below = std::min(std::floor(along), kRamp.size() - 2.0);
  const auto index = static_cast<std::size_t>(below);
  return {glm::mix(kRamp[index], kRamp[index + 1], along - below) + 0.5, 255};
}

Legend ColorScale::legend(std::string title) const {
  Legend legend{std::move(title)};
  for (int i = 0; i <= last_ - first_; ++i) {
    const double value = (first_ + i) * step_;
    legend.entries.emplace_back(fmt::format("{:.10g}", value), colorOf(value));
  }
  return legend;
}

}  // namespace farside
