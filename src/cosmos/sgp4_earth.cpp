#include <algorithm>
#include <cmath>

#include "core/units.h"
#include "cosmos/sgp4_batch.h"

namespace farside::sgp4 {
namespace {

constexpr double kKilometre = 1000 / kEarthRadiusM;
constexpr double kDeepSpacePeriodMin = 225;

double square(double x) { return x * x; }
double semiMajorAxisOf(double meanMotion) { return std::cbrt(square(kRootGm / meanMotion)); }

/// Catalogues give Kozai's mean motion, and the theory is in Brouwer's.
double brouwerMeanMotion(const SatelliteElements& elements) {
  const double kozai = elements.revolutionsPerDay * 2 * kPi / 1440;
  const double beta2 = 1 - square(elements.eccentricity);
  const double oblateness =
      0.75 * kJ2 * (3 * square(std::cos(radiansFromDegrees(elements.inclinationDeg))) - 1) / (beta2 * std::sqrt(beta2));
  const double a1 = semiMajorAxisOf(kozai);
  const double delta1 = oblateness / square(a1);
  const double a0 = a1 * (1 - delta1 * (1.0 / 3 + delta1 * (1 + delta1 * 134 / 81)));
  return kozai / (1 + oblateness / square(a0));
}

/// The secular effects of J2, to second order, and of J4. Returns the first-order part of the node's rate.
double setZonalRates(EarthTerms& terms, std::size_t lane) {
  const double n = terms.meanMotion[lane];
  const double theta = terms.cosInclination[lane];
  const double theta2 = square(theta);
  const double beta2 = 1 - square(terms.eccentricity[lane]);
  const double p2 = square(terms.semiMajorAxis[lane] * beta2);
  const double first = 1.5 * kJ2 * n / p2;
  const double second = first * kJ2 / (32 * p2);
  const double fourth = -15.0 / 32 * kJ4 * n / square(p2);

  terms.anomalyRate[lane] =
      n + std::sqrt(beta2) * (first * (3 * theta2 - 1) / 2 + second * (13 + theta2 * (137 * theta2 - 78)));
  terms.perigeeRate[lane] = first * (5 * theta2 - 1) / 2 + second * (7 + theta2 * (395 * theta2 - 114)) +
                            fourth * (3 + theta2 * (49 * theta2 - 36));
  terms.nodeRate[lane] = theta * (-first + 8 * second * (4 - 19 * theta2) + 2 * fourth * (3 - 7 * theta2));
  return -first * theta;
}

/// Drag in air whose density goes as ((q0 - s) / (r - s))⁴.
void setDrag(EarthTerms& terms, std::size_t lane, double bStar, double firstOrderNodeRate, Regime regime) {
  const double n = terms.meanMotion[lane];
  const double a = terms.semiMajorAxis[lane];
  const double e = terms.eccentricity[lane];
  const double theta2 = square(terms.cosInclination[lane]);
  const double beta2 = 1 - square(e);
  const double perigeeHeightKm = (a * (1 - e) - 1) / kKilometre;

  const double s = 1 + std::clamp(perigeeHeightKm - 78, 20.0, 78.0) * kKilometre;
  const double xi = 1 / (a - s);
  const double eta = a * e * xi;
  const double eta2 = square(eta);
  const double psi2 = std::abs(1 - eta2);
  const double density = bStar * square(square((1 + 120 * kKilometre - s) * xi));
  const double meanDensity = density / (psi2 * psi2 * psi2 * std::sqrt(psi2));
  const double oblateness = kJ2 * xi / psi2;

  const double c1 = meanDensity * n *
                    (a * (1 + 1.5 * eta2 + e * eta * (4 + eta2)) +
                     0.375 * oblateness * (3 * theta2 - 1) * (8 + 3 * eta2 * (8 + eta2)));
  const double c4Oblate = 3 * (1 - 3 * theta2) * (1 - 2 * e * eta + eta2 * (1.5 - e * eta / 2)) +
                          0.75 * (1 - theta2) * (2 * eta2 - e * eta * (1 + eta2)) * std::cos(2 * terms.perigee[lane]);
  terms.shrinkage[0][lane] = c1;
  terms.anomalyGain[0][lane] = n * 1.5 * c1;
  terms.nodeGain[lane] = 3.5 * beta2 * firstOrderNodeRate * c1;
  terms.eccentricityLossRate[lane] =
      2 * n * meanDensity * beta2 * (a * (eta * (2 + eta2 / 2) + e * (0.5 + 2 * eta2)) - oblateness * c4Oblate);
  // The theory drops the rest for a high orbit, and for one too low to last.
  if (regime != Regime::NearEarth || perigeeHeightKm < 220) return;

  const double d2 = 4 * a * xi * square(c1);
  const double d3 = d2 * xi * c1 * (17 * a + s) / 3;
  const double d4 = d2 * a * square(xi * c1) * (221 * a + 31 * s) / 6;
  terms.shrinkage[1][lane] = d2;
  terms.shrinkage[2][lane] = d3;
  terms.shrinkage[3][lane] = d4;
  terms.anomalyGain[1][lane] = n * (d2 + 2 * square(c1));
  terms.anomalyGain[2][lane] = n * (3 * d3 + c1 * (12 * d2 + 10 * square(c1))) / 4;
  terms.anomalyGain[3][lane] =
      n * (3 * d4 + 12 * c1 * d3 + 6 * square(d2) + 15 * square(c1) * (2 * d2 + square(c1))) / 5;

  terms.eccentricitySwing[lane] = 2 * meanDensity * a * beta2 * (1 + 2.75 * eta * (eta + e) + e * eta * eta2);
  terms.eccentricitySwingAtEpoch[lane] = terms.eccentricitySwing[lane] * std::sin(terms.anomaly[lane]);
  // These divide by the eccentricity, and cancel each other in a circle.
  if (e <= 1e-4) return;
  const double closeness = 1 + eta * std::cos(terms.anomaly[lane]);
  terms.eta[lane] = eta;
  terms.perigeeLossRate[lane] =
      -2 * density * xi * kJ3 / kJ2 * n * terms.sinInclination[lane] / e * std::cos(terms.perigee[lane]);
  terms.anomalySwing[lane] = -2 * density / (3 * e * eta);
  terms.anomalySwingAtEpoch[lane] = terms.anomalySwing[lane] * closeness * square(closeness);
}

}  // namespace

Regime regimeOf(const SatelliteElements& elements) {
  const double n = brouwerMeanMotion(elements);
  if (2 * kPi / n < kDeepSpacePeriodMin) return Regime::NearEarth;
  if (n > 0.0034906585 && n < 0.0052359877) return Regime::Synchronous;
  return n >= 0.00826 && n <= 0.00924 && elements.eccentricity >= 0.5 ? Regime::HalfDay : Regime::DeepSpace;
}

void setLane(Batch& batch, std::size_t lane, const SatelliteElements& elements) {
  EarthTerms& terms = batch.earth;
  terms.meanMotion[lane] = brouwerMeanMotion(elements);
  terms.semiMajorAxis[lane] = semiMajorAxisOf(terms.meanMotion[lane]);
  terms.eccentricity[lane] = elements.eccentricity;
  terms.inclination[lane] = radiansFromDegrees(elements.inclinationDeg);
  terms.sinInclination[lane] = std::sin(terms.inclination[lane]);
  terms.cosInclination[lane] = std::cos(terms.inclination[lane]);
  terms.node[lane] = radiansFromDegrees(elements.nodeDeg);
  terms.perigee[lane] = radiansFromDegrees(elements.perigeeDeg);
  terms.anomaly[lane] = radiansFromDegrees(elements.meanAnomalyDeg);
  setDrag(terms, lane, elements.dragPerEarthRadius, setZonalRates(terms, lane), batch.regime);
  if (batch.deep) setDeepSpaceLane(batch, lane, elements.epoch);
}

}  // namespace farside::sgp4
