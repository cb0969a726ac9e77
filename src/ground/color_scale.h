#pragma once

#include "ground/ground_source.h"

namespace farside {

/// Colours for measurements, such as temperatures, between two round numbers.
class ColorScale {
 public:
  /// It takes in the least and the greatest value.
  explicit ColorScale(const glm::dvec2& range);

  /// sRGB. A value past either end gets that end's colour, and NaN is clear.
  glm::u8vec4 colorOf(double value) const;
  Legend legend(std::string title) const;

 private:
  /// The legend's entries are the multiples of `step_` from `first_` to `last_`.
  double step_;
  double first_;
  double last_;
};

}  // namespace farside
