// Prints the terms of VSOP87B and ELP/MPP02 that matter, given the folder that holds astronomia's copies of them.
const { resolve } = require('node:path');
const { pathToFileURL } = require('node:url');

const kDegrees = 180 / Math.PI;
const kKmPerAu = 149597870.7;
const kQuantities = { L: 'longitude', B: 'latitude', R: 'distance' };
// A term stays if it moves the body by this many arcseconds, as seen from its parent, within kCenturies of J2000. The
// bounds are tightest where an error is seen from nearest.
const kLeastArcsec = {
  earth: 0.02, moon: 0.07, mercury: 0.15, venus: 0.04, mars: 0.03, jupiter: 0.12, saturn: 0.15, uranus: 0.2, neptune: 0.15,
};
const kCenturies = 3;

// Each reader gives terms of amplitude * T^power * cos(phase + rate * T + acceleration * T^2), in degrees or km.
function* termsOf(theory, convert) {
  for (const [key, quantity] of Object.entries(kQuantities)) {
    for (const [power, rows] of Object.entries(theory[key])) {
      for (const row of rows) yield { quantity, power: Number(power), ...convert(row, Number(power), key === 'R') };
    }
  }
}

// VSOP87 is in radians, astronomical units and millennia.
function planetTerms(theory) {
  return [...termsOf(theory, ([amplitude, phase, rate], power, isDistance) => ({
    amplitude: (amplitude * (isDistance ? kKmPerAu : kDegrees)) / 10 ** power,
    angles: [phase * kDegrees, (rate * kDegrees) / 10],
  }))];
}

// ELP has sines, in arcseconds and km, about a mean longitude.
function moonTerms(theory) {
  const mean = theory.W1.map((part, power) => ({ quantity: 'longitude', power, amplitude: part * kDegrees, angles: [] }));
  return [...mean, ...termsOf(theory, ([amplitude, phase, rate, acceleration], _, isDistance) => ({
    amplitude: isDistance ? amplitude : amplitude / 3600,
    angles: [phase * kDegrees - 90, rate * kDegrees, acceleration * kDegrees],
  }))];
}

function print(body, terms) {
  const meanKm = terms.find((term) => term.quantity === 'distance').amplitude;
  for (const { quantity, power, amplitude, angles } of terms) {
    const degrees = Math.abs(quantity === 'distance' ? (amplitude / meanKm) * kDegrees : amplitude);
    const weight = (degrees * 3600 * kCenturies ** power) / kLeastArcsec[body];
    if (weight < 1) continue;
    // Larger terms keep more digits.
    const digits = Math.ceil(Math.log10(weight));
    const cells = [amplitude.toPrecision(digits + 3), ...angles.map((angle) => angle.toFixed(digits + 1))];
    console.log([body, quantity, power, ...cells.map(Number)].join(',').replace(/(,0)+$/, ''));
  }
}

async function main() {
  const load = async (name) => (await import(pathToFileURL(resolve(process.argv[2], `${name}.js`)))).default;
  console.log(`# Made by scripts/bake-solar-system from VSOP87B (Bretagnon and Francou) and ELP/MPP02 (Chapront and Francou).
# The columns are as in terms.csv. Distances are in km.
body,quantity,power,amplitude,phase_deg,rate_deg,acceleration_deg`);
  for (const body of Object.keys(kLeastArcsec)) {
    print(body, body === 'moon' ? moonTerms(await load('elpMppDeFull')) : planetTerms(await load(`vsop87B${body}`)));
  }
}

main();
