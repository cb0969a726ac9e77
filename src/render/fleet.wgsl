// Where the satellites are in this frame.
#include "render/eclipse.wgsl"

@group(0) @binding(16) var<uniform> fleet: Fleet;
@group(0) @binding(17) var<storage> satellites: array<Satellite>;

const EARTH_GM = 3.986004e14;

// In the Earth's axes and radii.
fn fromTeme(positionM: vec3f) -> vec3f {
  return (fleet.earthFromTeme * positionM).xyz / bodies[fleet.earth].radiusM;
}

fn inViewM(inEarth: vec3f) -> vec3f {
  return bodies[fleet.earth].centre * bodies[fleet.earth].trueScale +
         fromBody(fleet.earth, inEarth) * bodies[fleet.earth].radiusM;
}

// Carried on from its snapshot as on a circular orbit, which is right to second order on any.
fn satelliteNow(index: u32) -> Satellite {
  if index + 1u == fleet.count {
    return fleet.station;
  }
  var it = satellites[index];
  let distanceM = max(length(it.positionM), 1.0);
  let radPerS = sqrt(EARTH_GM / distanceM) / distanceM;
  let angle = radPerS * fleet.elapsedS;
  if abs(angle) < 0.02 {
    it.positionM = it.positionM * (1.0 - 0.5 * angle * angle) + it.velocityMPerS * fleet.elapsedS;
  } else {
    it.positionM = it.positionM * cos(angle) + it.velocityMPerS * (sin(angle) / radPerS);
  }
  return it;
}
