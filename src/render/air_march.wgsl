// Adds up the light that air scatters into a ray, a step at a time.
#include "render/air_light.wgsl"

struct March {
  chord: Chord,
  // The ray's direction, and the chord's lowest point in metres from the centre, each dotted with that of the light.
  cosLight: f32,
  lowTowardsLightM: f32,
  // Scattered once by molecules; once by aerosol, with its phase function left out; and more than once.
  molecules: vec3f,
  aerosol: vec3f,
  many: vec3f,
  opticalDepth: vec3f,
  // What would come back of a radiance of 1 all round.
  returned: vec3f,
}

// With z up at the start, and the ray in the plane of x and z.
fn startMarch(body: u32, chord: Chord, ray: vec3f, toLight: vec3f) -> March {
  let lowestM = bodies[body].air.radiusM + chord.lowM;
  let missM = sqrt(max((lowestM - chord.offsetM) * (lowestM + chord.offsetM), 0.0));
  var march: March;
  march.chord = chord;
  march.cosLight = dot(ray, toLight);
  march.lowTowardsLightM = dot(missM * vec3f(-ray.z, 0.0, ray.x) + chord.offsetM * ray, toLight);
  return march;
}

// Between two shares of the chord. The light that has been scattered before is known up to its second moments.
fn marchOn(body: u32, march: ptr<function, March>, shares: vec2f, hasDiffuse: bool) {
  let endsM = vec2f(placeOnChordM(march.chord, shares.x), placeOnChordM(march.chord, shares.y));
  let placeM = 0.5 * (endsM.x + endsM.y);
  let heightM = heightOnChordM(body, march.chord, placeM);
  let perRadius = 1.0 / (bodies[body].air.radiusM + heightM);
  let cosZenith = clamp((march.lowTowardsLightM + placeM * march.cosLight) * perRadius, -1.0, 1.0);
  let densities = densitiesAt(body, heightM);
  let extinction = max(extinctionOf(body, densities), vec3f(1e-24));
  let opticalDepth = extinction * max(endsM.y - endsM.x, 1e-3);
  let weight = exp(-march.opticalDepth) * lostTo(opticalDepth) / extinction;
  let molecules = weight * bodies[body].air.extinctionPerM[0].rgb * densities.x;
  let aerosol = weight * bodies[body].air.extinctionPerM[1].rgb * bodies[body].air.aerosolAlbedo * densities.y;
  let direct = directAt(body, heightM, cosZenith);
  march.molecules += molecules * direct * moleculesPhase(march.cosLight);
  march.aerosol += aerosol * direct;
  march.opticalDepth += opticalDepth;
  march.returned += molecules + aerosol;
  if hasDiffuse {
    let upward = (march.chord.offsetM + placeM) * perRadius;
    let sunward = (march.cosLight - upward * cosZenith) * inverseSqrt(max(1.0 - cosZenith * cosZenith, 1e-3));
    let mean = diffuseAt(body, heightM, cosZenith, MEAN_BLOCK);
    let ups = diffuseAt(body, heightM, cosZenith, UPWARD_BLOCK);
    let sunwards = diffuseAt(body, heightM, cosZenith, SUNWARD_BLOCK);
    let squares = vec2f(upward * upward, sunward * sunward);
    let cosSquared = dot(squares, vec2f(ups.a, sunwards.a)) + saturate(1.0 - squares.x - squares.y) * (1.0 - ups.a - sunwards.a) +
                     2.0 * upward * sunward * mean.a;
    let lean = 3.0 * bodies[body].air.asymmetry * (upward * ups.rgb + sunward * sunwards.rgb);
    march.many += DIFFUSE_UNIT * exp(mean.rgb) * (molecules * (0.75 + 0.75 * cosSquared) + aerosol * max(1.0 + lean, vec3f(0.1)));
  }
}
