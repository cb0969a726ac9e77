// Highway compiles this file once for each instruction set, and picks among them at run time.
#include <optional>

#include "core/units.h"
#include "cosmos/sgp4_batch.h"

// Sets that add nothing for doubles, and those whose vectors cannot be members or take operators.
#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_DL | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | HWY_AVX10_2 | HWY_ALL_SVE | HWY_RVV)
// clang-tidy comes without the intrinsics' headers, so it checks the portable form.
#ifdef __clang_analyzer__
#define HWY_COMPILE_ONLY_EMU128
#define HWY_DISABLE_CACHE_CONTROL
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cosmos/sgp4_kernel.cpp"
#include <hwy/foreach_target.h>  // NOLINT(misc-header-include-cycle)
// The rest of Highway must follow that.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace farside::sgp4::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<double, 8>;
using V = hn::Vec<Tag>;
constexpr std::size_t kWidth = hn::MaxLanes(Tag());

HWY_INLINE V all(double x) { return hn::Set(Tag(), x); }
HWY_INLINE V operator+(double a, V b) { return all(a) + b; }
HWY_INLINE V operator-(double a, V b) { return all(a) - b; }
HWY_INLINE V operator*(double a, V b) { return all(a) * b; }
HWY_INLINE V operator/(double a, V b) { return all(a) / b; }

/// Reads and writes one vector's worth of any lanes.
struct Slice {
  std::size_t first;

  HWY_INLINE V operator()(const Lanes& lanes) const { return hn::Load(Tag(), &lanes[first]); }
  HWY_INLINE void set(Lanes& lanes, V value) const { hn::Store(value, Tag(), &lanes[first]); }
};

struct Turn {
  V sin, cos;
};

HWY_INLINE V withinHalfTurn(V angle) { return angle - 2 * kPi * hn::Round(1 / (2 * kPi) * angle); }

HWY_INLINE Turn turnOf(V angle) {
  Turn turn;
  hn::SinCos(Tag(), withinHalfTurn(angle), turn.sin, turn.cos);
  return turn;
}

HWY_INLINE Turn sum(Turn a, Turn b) { return {a.sin * b.cos + a.cos * b.sin, a.cos * b.cos - a.sin * b.sin}; }

HWY_INLINE V withinReach(V t) { return hn::Clamp(t, all(-kDeepSpaceReachMin), all(kDeepSpaceReachMin)); }

/// Adds an angle of the order of J2, for which a short series is exact unless the orbit dives deep into the Earth.
HWY_INLINE Turn nudged(Turn turn, V angle) {
  const V square = angle * angle;
  V sin = angle * (1 - square * (1.0 / 6 - 1.0 / 120 * square));
  V cos = 1 - square * (0.5 - 1.0 / 24 * square);
  if (const auto isLarge = square > all(2e-5); !hn::AllFalse(Tag(), isLarge)) {
    const Turn exact = turnOf(angle);
    sin = hn::IfThenElse(isLarge, exact.sin, sin);
    cos = hn::IfThenElse(isLarge, exact.cos, cos);
  }
  return sum(turn, {sin, cos});
}

HWY_INLINE V cubic(Slice at, const std::array<Lanes, 4>& terms, V t) {
  return at(terms[0]) + t * (at(terms[1]) + t * (at(terms[2]) + t * at(terms[3])));
}

/// What the stages hand on.
struct Orbits {
  Lanes semiMajorAxis, eccentricity, sinInclination, cosInclination, node, perigee, anomaly;
  /// The eccentricity vector, along and across the line of nodes.
  Lanes eAlong, eAcross;
  /// M + ω and E + ω. The sine and cosine are of the latter, which is short of the root by `correction`.
  Lanes meanArgument, argument, sinArgument, cosArgument, correction;
};

/// Secular gravity, and the drag that varies around the orbit.
HWY_INLINE void drift(Slice at, const EarthTerms& earth, V t, bool isNearEarth, Orbits& orbits) {
  V anomaly = at(earth.anomaly) + at(earth.anomalyRate) * t;
  V perigee = at(earth.perigee) + at(earth.perigeeRate) * t;
  V eccentricity = at(earth.eccentricity) - at(earth.eccentricityLossRate) * t;
  if (isNearEarth) {
    const V closeness = 1 + at(earth.eta) * turnOf(anomaly).cos;
    const V shift = at(earth.perigeeLossRate) * t +
                    (at(earth.anomalySwing) * closeness * closeness * closeness - at(earth.anomalySwingAtEpoch));
    anomaly += shift;
    perigee -= shift;
    eccentricity -= at(earth.eccentricitySwing) * turnOf(anomaly).sin - at(earth.eccentricitySwingAtEpoch);
  }
  at.set(orbits.semiMajorAxis, at(earth.semiMajorAxis));
  at.set(orbits.eccentricity, eccentricity);
  at.set(orbits.sinInclination, at(earth.sinInclination));
  at.set(orbits.cosInclination, at(earth.cosInclination));
  at.set(orbits.node, at(earth.node) + t * (at(earth.nodeRate) + t * at(earth.nodeGain)));
  at.set(orbits.perigee, perigee);
  at.set(orbits.anomaly, anomaly);
}

/// The resonant longitude and the mean motion, integrated from the epoch as far as `reached`.
struct Resonance {
  Lanes longitude, meanMotion, reached{};
};

/// Half a day of the integration, or what is left of it. True if every lane has arrived.
template <const auto& kHarmonics>
HWY_INLINE bool stepResonance(Slice at, const Batch& batch, V t, Resonance& state) {
  constexpr double kStepMin = 720;
  const DeepSpaceTerms& deep = *batch.deep;
  const V reached = at(state.reached);
  const Turn longitude = turnOf(at(state.longitude));
  const Turn twice = sum(longitude, longitude);
  const Turn longitudes[] = {longitude, twice, sum(twice, longitude)};
  const Turn perigee = turnOf(at(batch.earth.perigee) + at(deep.zonalPerigeeRate) * reached);
  V pull = all(0);
  V pullByLongitude = all(0);
  HWY_UNROLL(10)
  for (std::size_t i = 0; i < kHarmonics.size(); ++i) {
    const Harmonic& harmonic = kHarmonics[i];
    Turn turn = longitudes[harmonic.longitudes - 1];
    if (harmonic.perigees < 0) turn = sum(turn, {hn::Neg(perigee.sin), perigee.cos});
    for (int added = 0; added < harmonic.perigees; ++added) turn = sum(turn, perigee);
    turn = sum(turn, {at(deep.harmonics[i][1]), at(deep.harmonics[i][0])});
    pull += turn.sin;
    pullByLongitude += harmonic.longitudes * turn.cos;
  }
  // A lane that has arrived takes steps of zero.
  const V left = withinReach(t) - reached;
  const V step = hn::Clamp(left, all(-kStepMin), all(kStepMin));
  const V rate = at(state.meanMotion) + at(deep.longitudeRateLessMeanMotion);
  at.set(state.longitude, at(state.longitude) + step * (rate + 0.5 * step * pull));
  at.set(state.meanMotion, at(state.meanMotion) + step * (pull + 0.5 * step * pullByLongitude * rate));
  at.set(state.reached, reached + step);
  return hn::AllFalse(Tag(), hn::Abs(left) > all(kStepMin));
}

/// Always from the epoch, so that no result depends on an earlier one.
Resonance integrateResonance(const Batch& batch, const Lanes& minutes, std::size_t first, std::size_t end) {
  Resonance state{batch.deep->longitude, batch.earth.meanMotion};
  for (bool hasArrived = false; !hasArrived;) {
    hasArrived = true;
    for (Slice at{first}; at.first < end; at.first += kWidth) {
      hasArrived &= batch.regime == Regime::Synchronous
                        ? stepResonance<kSynchronousHarmonics>(at, batch, at(minutes), state)
                        : stepResonance<kHalfDayHarmonics>(at, batch, at(minutes), state);
    }
  }
  return state;
}

/// A resonance takes over the anomaly and the size of the orbit.
HWY_INLINE void resonate(Slice at, const Batch& batch, V t, const Resonance& state, Orbits& orbits) {
  const DeepSpaceTerms& deep = *batch.deep;
  const bool isSynchronous = batch.regime == Regime::Synchronous;
  const V meanMotion = at(state.meanMotion);
  const V longitude = at(state.longitude) + (t - withinReach(t)) * (meanMotion + at(deep.longitudeRateLessMeanMotion));
  const V node = at(orbits.node) - (at(deep.siderealTime) + kEarthSpin * t);
  at.set(orbits.anomaly, longitude - node - (isSynchronous ? at(orbits.perigee) : node));
  at.set(orbits.semiMajorAxis, hn::Exp(Tag(), 2.0 / 3 * hn::Log(Tag(), kRootGm / meanMotion)));
}

/// The drift from the Sun and Moon that the Earth's terms have no place for. Returns the inclination.
HWY_INLINE V tilt(Slice at, const Batch& batch, V t, Orbits& orbits) {
  const V held = withinReach(t);
  at.set(orbits.eccentricity, at(orbits.eccentricity) + at(batch.deep->eccentricityRate) * held);
  return at(batch.earth.inclination) + at(batch.deep->inclinationRate) * held;
}

/// Secular drag.
HWY_INLINE void decay(Slice at, const EarthTerms& earth, V t, Orbits& orbits, States& states) {
  const V left = 1 - t * cubic(at, earth.shrinkage, t);
  const V eccentricity = at(orbits.eccentricity);
  at.set(orbits.semiMajorAxis, at(orbits.semiMajorAxis) * left * left);
  at.set(orbits.anomaly, at(orbits.anomaly) + t * t * cubic(at, earth.anomalyGain, t));
  at.set(orbits.eccentricity, hn::Max(eccentricity, all(1e-6)));
  at.set(states.isValid,
         hn::IfThenElseZero(hn::And(eccentricity >= all(kLeastEccentricity), eccentricity < all(1)), all(1)));
}

/// The periodic effects of the Sun and Moon.
void sway(Slice at, const DeepSpaceTerms& deep, V t, V inclination, Orbits& orbits, States& states) {
  V change[PerturbedCount];
  for (V& each : change) each = all(0);
  for (std::size_t body = 0; body < kPerturbers.size(); ++body) {
    const V meanAnomaly = at(deep.periodics[body].meanAnomaly) + kPerturbers[body].meanMotion * t;
    const Turn f = turnOf(meanAnomaly + 2 * kPerturbers[body].eccentricity * turnOf(meanAnomaly).sin);
    for (std::size_t i = 0; i < PerturbedCount; ++i) {
      const std::array<Lanes, 3>& amplitudes = deep.periodics[body].amplitudes[i];
      change[i] +=
          at(amplitudes[0]) * (1 - 2 * f.sin * f.sin) + f.sin * (2 * at(amplitudes[1]) * f.cos + at(amplitudes[2]));
    }
  }
  inclination += change[Inclination];
  const Turn i = turnOf(inclination);

  // Near the equator, Lyddane's form moves the orbit's pole instead of dividing by sin i. It takes the node's value,
  // and not only its direction, so the node must be reduced towards zero exactly as the theory has it.
  const auto isLow = inclination < all(0.2);
  const V node = at(orbits.node) - 2 * kPi * hn::Trunc(1 / (2 * kPi) * at(orbits.node));
  const V nodeChange =
      hn::IfThenElse(isLow, hn::Atan2(Tag(), change[NodeAcrossOrbit], i.sin + change[Inclination] * i.cos),
                     change[NodeAcrossOrbit] / i.sin);
  const V eccentricity = at(orbits.eccentricity) + change[Eccentricity];
  at.set(orbits.eccentricity, eccentricity);
  at.set(orbits.sinInclination, i.sin);
  at.set(orbits.cosInclination, i.cos);
  at.set(orbits.node, node + nodeChange);
  at.set(orbits.perigee, at(orbits.perigee) + change[PerigeeAlongOrbit] - i.cos * nodeChange -
                             hn::IfThenElseZero(isLow, change[Inclination] * node * i.sin));
  at.set(orbits.anomaly, at(orbits.anomaly) + change[Anomaly]);
  at.set(states.isValid, hn::IfThenElseZero(eccentricity >= all(0), at(states.isValid)));
}

/// The long-period effects of J3.
HWY_INLINE void addLongPeriod(Slice at, Orbits& orbits) {
  const V e = at(orbits.eccentricity);
  const V theta = at(orbits.cosInclination);
  const Turn perigee = turnOf(at(orbits.perigee));
  const V offset = -0.5 * kJ3 / kJ2 * at(orbits.sinInclination) / (at(orbits.semiMajorAxis) * (1 - e * e));
  const V argument =
      withinHalfTurn(at(orbits.anomaly) + at(orbits.perigee) +
                     0.5 * offset * e * perigee.cos * (3 + 5 * theta) / hn::Max(1 + theta, all(1.5e-12)));
  at.set(orbits.eAlong, e * perigee.cos);
  at.set(orbits.eAcross, e * perigee.sin + offset);
  at.set(orbits.meanArgument, argument);
  at.set(orbits.argument, argument);
}

/// One step of Newton's method on Kepler's equation, which leaves a solved lane as it is. True if all are solved.
HWY_INLINE bool refineKepler(Slice at, Orbits& orbits) {
  const V argument = at(orbits.argument);
  const Turn turn = turnOf(argument);
  const V correction =
      (at(orbits.meanArgument) - argument + at(orbits.eAlong) * turn.sin - at(orbits.eAcross) * turn.cos) /
      (1 - at(orbits.eAlong) * turn.cos - at(orbits.eAcross) * turn.sin);
  // What the last correction leaves is of the order of its square.
  const auto isOff = hn::Abs(correction) > all(1e-7);
  at.set(orbits.argument, argument + hn::IfThenElseZero(isOff, hn::Clamp(correction, all(-0.95), all(0.95))));
  at.set(orbits.sinArgument, turn.sin);
  at.set(orbits.cosArgument, turn.cos);
  at.set(orbits.correction, hn::IfThenZeroElse(isOff, correction));
  return hn::AllFalse(Tag(), isOff);
}

/// Adds the short-period effects of J2, and turns the orbit into a position and a velocity.
HWY_INLINE void place(Slice at, const Orbits& orbits, States& states) {
  const V a = at(orbits.semiMajorAxis);
  const V eAlong = at(orbits.eAlong);
  const V eAcross = at(orbits.eAcross);
  const V sinArgument = at(orbits.sinArgument) + at(orbits.correction) * at(orbits.cosArgument);
  const V cosArgument = at(orbits.cosArgument) - at(orbits.correction) * at(orbits.sinArgument);
  const V eSinE = eAlong * sinArgument - eAcross * cosArgument;
  const V rByA = 1 - (eAlong * cosArgument + eAcross * sinArgument);
  const V aByR = 1 / rByA;
  const V beta2 = 1 - (eAlong * eAlong + eAcross * eAcross);
  const V beta = hn::Sqrt(beta2);
  const V lean = eSinE / (1 + beta);
  const Turn u{aByR * (sinArgument - eAcross - eAlong * lean), aByR * (cosArgument - eAlong + eAcross * lean)};
  const V sin2u = 2 * u.sin * u.cos;
  const V cos2u = 1 - 2 * u.sin * u.sin;

  const V inverseP = 1 / (a * beta2);
  const V j2ByP = 0.5 * kJ2 * inverseP;
  const V j2ByP2 = j2ByP * inverseP;
  const V theta = at(orbits.cosInclination);
  const V sin2i = 1 - theta * theta;
  const V legendre = 2 - 3 * sin2i;
  const V radius = a * rByA * (1 - 1.5 * j2ByP2 * beta * legendre) + 0.5 * j2ByP * sin2i * cos2u;
  const V inverseA = inverseP * beta2;
  const V circularMPerS = kRootGm * kEarthRadiusM / 60 * hn::Sqrt(inverseA);
  const V outwardMPerS = circularMPerS * (eSinE * aByR - inverseA * j2ByP * sin2i * sin2u);
  const V onwardMPerS = circularMPerS * (beta * aByR + inverseA * j2ByP * (sin2i * cos2u + 1.5 * legendre));
  const Turn latitude = nudged(u, -0.25 * j2ByP2 * (6 - 7 * sin2i) * sin2u);
  const Turn node = turnOf(at(orbits.node) + 1.5 * j2ByP2 * theta * sin2u);
  const Turn i = nudged({at(orbits.sinInclination), theta}, 1.5 * j2ByP2 * theta * at(orbits.sinInclination) * cos2u);

  const V towardsNode[] = {node.cos, node.sin, all(0)};
  const V towardsApex[] = {hn::Neg(node.sin) * i.cos, node.cos * i.cos, i.sin};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const V outward = towardsApex[axis] * latitude.sin + towardsNode[axis] * latitude.cos;
    const V onward = towardsApex[axis] * latitude.cos - towardsNode[axis] * latitude.sin;
    at.set(states.positionM[axis], kEarthRadiusM * radius * outward);
    at.set(states.velocityMPerS[axis], outwardMPerS * outward + onwardMPerS * onward);
  }
  // An orbit that is not closed has made the radius NaN, which fails this too.
  at.set(states.isValid, hn::IfThenElseZero(radius >= all(1), at(states.isValid)));
}

void propagateLanes(const Batch& batch, const Lanes& minutes, std::size_t first, std::size_t end, States& states) {
  constexpr int kMostKeplerSteps = 10;
  first -= first % kWidth;
  std::optional<Resonance> resonance;
  if (batch.regime > Regime::DeepSpace) resonance = integrateResonance(batch, minutes, first, end);
  Orbits orbits;
  for (Slice at{first}; at.first < end; at.first += kWidth) {
    const V t = at(minutes);
    drift(at, batch.earth, t, !batch.deep, orbits);
    if (resonance) resonate(at, batch, t, *resonance, orbits);
    const V inclination = batch.deep ? tilt(at, batch, t, orbits) : all(0);
    decay(at, batch.earth, t, orbits, states);
    if (batch.deep) sway(at, *batch.deep, t, inclination, orbits, states);
  }
  for (Slice at{first}; at.first < end; at.first += kWidth) addLongPeriod(at, orbits);
  bool isSolved = false;
  for (int step = 0; step < kMostKeplerSteps && !isSolved; ++step) {
    isSolved = true;
    for (Slice at{first}; at.first < end; at.first += kWidth) isSolved &= refineKepler(at, orbits);
  }
  for (Slice at{first}; at.first < end; at.first += kWidth) place(at, orbits, states);
}

}  // namespace
}  // namespace farside::sgp4::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farside::sgp4 {

HWY_EXPORT(propagateLanes);

void propagate(const Batch& batch, const Lanes& minutes, std::size_t first, std::size_t end, States& states) {
  HWY_DYNAMIC_DISPATCH(propagateLanes)(batch, minutes, first, end, states);
}

}  // namespace farside::sgp4
#endif
