#include "cosmos/blackbody.h"

#include <cmath>

namespace farside {
namespace {

/// The CIE 1931 observer, by the multi-lobe fit of Wyman, Sloan and Shirley 2013.
glm::dvec3 colorMatch(double wavelengthNm) {
  const auto lobe = [&](double peakNm, double belowNm, double aboveNm) {
    const double x = (wavelengthNm - peakNm) / (wavelengthNm < peakNm ? belowNm : aboveNm);
    return std::exp(-x * x / 2);
  };
  return {1.056 * lobe(599.8, 37.9, 31.0) + 0.362 * lobe(442.0, 16.0, 26.7) - 0.065 * lobe(501.1, 20.4, 26.2),
          0.821 * lobe(568.8, 46.9, 40.5) + 0.286 * lobe(530.9, 16.3, 31.1),
          1.217 * lobe(437.0, 11.8, 36.0) + 0.681 * lobe(459.0, 26.0, 13.8)};
}

}  // namespace

glm::vec3 blackbodyColor(double temperatureK) {
  constexpr double kSecondRadiationConstantNmK = 1.438777e7;
  glm::dvec3 xyz(0);
  for (int nm = 380; nm <= 780; nm += 5) {
    xyz += colorMatch(nm) / (std::pow(nm, 5) * std::expm1(kSecondRadiationConstantNmK / (nm * temperatureK)));
  }
  const glm::dmat3 srgbFromXyz{{3.2406, -0.9689, 0.0557}, {-1.5372, 1.8758, -0.2040}, {-0.4986, 0.0415, 1.0570}};
  const glm::vec3 color(glm::max(srgbFromXyz * xyz / xyz.y, 0.0));
  return color / luminanceOf(color);
}

double temperatureKFromColorIndex(double bMinusV) {
  return 4600 * (1 / (0.92 * bMinusV + 1.7) + 1 / (0.92 * bMinusV + 0.62));
}

}  // namespace farside
