// A body's air: what it is made of, the way that a ray takes through it, and where things lie in its tables.
#include "render/sightlines.wgsl"

// The tables' light is for this many lux, which suits half floats from noon to the end of twilight.
const TABLE_LUX = 16384.0;
const COLUMN_STEPS = 96.0;

fn densitiesAt(body: u32, heightM: f32) -> vec3f {
  let heightsM = bodies[body].air.heightsM;
  return vec3f(exp(-max(heightM, 0.0) / heightsM.xy), saturate(1.0 - abs(heightM - heightsM.z) / heightsM.w));
}

fn extinctionOf(body: u32, amounts: vec3f) -> vec3f {
  return (bodies[body].air.extinctionPerM * amounts).xyz;
}

// One less the transmittance, in a form that keeps its digits in a thin layer.
fn lostTo(opticalDepth: vec3f) -> vec3f {
  return select(1.0 - exp(-opticalDepth), opticalDepth, opticalDepth < vec3f(1e-3));
}

fn moleculesPhase(cosine: f32) -> f32 {
  return (1.0 + cosine * cosine) * (3.0 / (16.0 * PI));
}

// Henyey and Greenstein's.
fn lobe(g: vec3f, cosine: f32) -> vec3f {
  let squared = 1.0 + g * g - 2.0 * g * cosine;
  return (1.0 - g * g) / (4.0 * PI) * inverseSqrt(squared) / squared;
}

// The aureole is diffraction, so it is narrower in blue.
fn aerosolPhase(body: u32, cosine: f32) -> vec3f {
  return lobe(bodies[body].air.asymmetry, cosine) + bodies[body].air.aureole * lobe(vec3f(0.88, 0.895, 0.91), cosine);
}

// From a line's nearest point to the centre, which is at `missM` above the ground, to where it is at a height.
fn halfChordM(body: u32, missM: f32, heightM: f32) -> f32 {
  return sqrt(max(heightM - missM, 0.0) * max(2.0 * bodies[body].air.radiusM + heightM + missM, 0.0));
}

// The part of a ray that is in the air, measured from its lowest point.
struct Chord {
  beforeM: f32,
  afterM: f32,
  lowM: f32,
  // From the line's nearest point to the centre.
  offsetM: f32,
}

// No two large numbers are subtracted, so it holds from a metre up to the stars.
fn chordOf(body: u32, eyeHeightM: f32, missM: f32, rises: bool) -> Chord {
  let topM = bodies[body].air.topM;
  let heightM = min(eyeHeightM, topM);
  let startM = halfChordM(body, missM, heightM);
  let hitsGround = !rises && missM < 0.0;
  let endHeightM = select(topM, 0.0, hitsGround);
  let endM = halfChordM(body, missM, endHeightM);
  let spanM = abs(endHeightM - heightM) * (2.0 * bodies[body].air.radiusM + endHeightM + heightM) / max(startM + endM, 1.0);
  if rises {
    return Chord(0.0, spanM, heightM, startM);
  }
  if hitsGround {
    return Chord(spanM, 0.0, 0.0, -endM);
  }
  return Chord(startM, endM, missM, 0.0);
}

// How far under a point the nearest one to the centre lies, on a line through it.
fn dropAlongM(body: u32, heightM: f32, cosZenith: f32) -> f32 {
  return (bodies[body].air.radiusM + heightM) * cosZenith * cosZenith / (1.0 + sqrt(saturate(1.0 - cosZenith * cosZenith)));
}

fn chordAlong(body: u32, heightM: f32, cosZenith: f32) -> Chord {
  return chordOf(body, heightM, heightM - dropAlongM(body, heightM, cosZenith), cosZenith >= 0.0);
}

// Shares run from 0 to 1, and crowd towards the lowest point, where the air is thickest.
fn placeOnChordM(chord: Chord, share: f32) -> f32 {
  let root = mix(-sqrt(chord.beforeM), sqrt(chord.afterM), share);
  return root * abs(root);
}

fn shareOfChord(chord: Chord, placeM: f32) -> f32 {
  let roots = sqrt(vec3f(chord.beforeM, chord.afterM, abs(placeM)));
  return saturate((roots.x + sign(placeM) * roots.z) / max(roots.x + roots.y, 1e-6));
}

fn heightOnChordM(body: u32, chord: Chord, placeM: f32) -> f32 {
  let lowestM = bodies[body].air.radiusM + chord.lowM;
  let power = placeM * (placeM + 2.0 * chord.offsetM);
  return chord.lowM + power / (lowestM + sqrt(max(lowestM * lowestM + power, 0.0)));
}

// Of each layer, at its greatest density.
fn lengthsAlongM(body: u32, chord: Chord, steps: f32) -> vec3f {
  var sumM = vec3f(0.0);
  for (var step = 0.0; step < steps; step += 1.0) {
    let endsM = vec2f(placeOnChordM(chord, step / steps), placeOnChordM(chord, (step + 1.0) / steps));
    sumM += densitiesAt(body, heightOnChordM(body, chord, 0.5 * (endsM.x + endsM.y))) * (endsM.y - endsM.x);
  }
  return sumM;
}

// What the table of columns measures each layer in, to suit half floats.
fn columnUnitsM(body: u32) -> vec3f {
  return min(bodies[body].air.heightsM.xyw, vec3f(bodies[body].air.topM));
}

// Negative, above the ground.
fn horizonCos(body: u32, heightM: f32) -> f32 {
  return -halfChordM(body, 0.0, heightM) / (bodies[body].air.radiusM + heightM);
}

// At the eye.
fn upInSphere(body: u32) -> vec3f {
  return normalize(bodies[body].eyeInSphere / (1.0 + bodies[body].eyeHeightM / bodies[body].radiusM));
}

// The span of the sky table's upper rows, in roots of metres. See skyRow.
fn skyRise(body: u32, eyeHeightM: f32) -> f32 {
  let topM = bodies[body].air.topM;
  return select(topM / (sqrt(eyeHeightM) + sqrt(max(eyeHeightM - topM, 0.0))),
                sqrt(bodies[body].air.radiusM + eyeHeightM) + sqrt(eyeHeightM), eyeHeightM < topM);
}
