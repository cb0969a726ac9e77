// Prints Saturn's rings as bands, given Björn Jónsson's radial strip. The strip gives the structure within each zone,
// at 257 km a pixel. Published figures give each zone's edges and level, and the features that are too narrow for it.
const { readFileSync } = require('node:fs');
const { PNG } = require('pngjs');

const kStripKm = [74510, 140390];
const kGrey = [1.07, 0.99, 0.88];
const kTan = [1.17, 0.98, 0.72];
const kPaleTan = [1.12, 0.985, 0.8];

// Name, inner and outer km, mean normal optical depth, single-scattering albedo, tint.
const kZones = [
  ['C', 74490, 90610, 0.09, 0.22, kGrey],
  ['C ramp', 90610, 91980, 0.17, 0.27, kGrey],
  ['B1', 91980, 99000, 1.15, 0.48, kPaleTan],
  ['B2', 99000, 104500, 2.0, 0.55, kTan],
  ['B3', 104500, 110000, 3.8, 0.58, kTan],
  ['B4', 110000, 116500, 2.8, 0.57, kTan],
  ['B5', 116500, 117570, 2.2, 0.54, kPaleTan],
  ['Cassini Division', 117570, 120900, 0.11, 0.24, kGrey],
  ['Cassini ramp', 120900, 122120, 0.22, 0.32, kGrey],
  ['A', 122120, 136770, 0.62, 0.5, kPaleTan],
];

// Name, inner and outer km, normal optical depth. A later one covers an earlier.
const kFeatures = [
  ['D', 66900, 74490, 0.0005], ['D68', 67610, 67650, 0.005], ['D72', 71560, 71860, 0.003], ['D73', 73200, 74000, 0.01],
  ['Colombo Gap', 77747, 77926, 0], ['Titan Ringlet', 77867, 77890, 3],
  ['P5', 84750, 84950, 0.38], ['P6', 85660, 85760, 0.28], ['P7', 86370, 86600, 0.38],
  ['Maxwell Gap', 87343, 87610, 0], ['Maxwell Ringlet', 87480, 87540, 1.5],
  ['P8', 88350, 88590, 0.3], ['Bond Gap', 88686, 88723, 0], ['Bond Ringlet', 88702, 88719, 1],
  ['P9', 89190, 89300, 0.33], ['P10', 89790, 89940, 0.36], ['Dawes Gap', 90200, 90221, 0], ['P11', 90400, 90610, 0.38],
  ['Huygens Gap', 117570, 117930, 0], ['Huygens Ringlet', 117805, 117825, 1.5],
  ['Herschel Gap', 118188, 118284, 0], ['Herschel Ringlet', 118234, 118263, 0.1],
  ['Russell Gap', 118590, 118628, 0], ['Jeffreys Gap', 118930, 118967, 0], ['Kuiper Gap', 119402, 119406, 0],
  ['Laplace Gap', 119845, 120086, 0], ['Laplace Ringlet', 120037, 120078, 1],
  ['Bessel Gap', 120231, 120244, 0], ['Barnard Gap', 120304, 120316, 0],
  ['Encke Gap', 133423, 133745, 0], ['Keeler Gap', 136485, 136522, 0],
  ['F strands', 139950, 140500, 0.01], ['F', 140195, 140245, 0.2],
];
const kLoneLook = { albedo: 0.4, tint: kPaleTan };

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const holds = (km) => ([, inner, outer]) => inner < km && km < outer;

const strip = PNG.sync.read(readFileSync(process.argv[2]));
const pixelKm = (kStripKm[1] - kStripKm[0]) / strip.width;
const pixels = Array.from({ length: strip.width }, (_, x) => {
  const [red, , blue, alpha] = strip.data.subarray(4 * x, 4 * x + 4);
  return { innerKm: kStripKm[0] + x * pixelKm, depth: -Math.log(1 - alpha / 255), blueness: blue / red };
});

// A pixel that lies across a zone's edge or a wide gap is a blend, so the nearest whole one stands in for it.
function wholePixels([, innerKm, outerKm]) {
  const gaps = kFeatures.filter(([, inner, outer, depth]) => depth === 0 && outer - inner > pixelKm / 2);
  return pixels.filter(({ innerKm: from }) => from >= innerKm && from + pixelKm <= outerKm &&
    !gaps.some(([, inner, outer]) => from < outer && from + pixelKm > inner));
}

function zoneAt(km) {
  const zone = kZones.find(holds(km));
  if (!zone) return undefined;
  const [name, , , depth, albedo, tint] = zone;
  const whole = wholePixels(zone);
  const away = (pixel) => Math.abs(pixel.innerKm + pixelKm / 2 - km);
  const pixel = whole.reduce((best, other) => (away(other) < away(best) ? other : best));
  const density = pixel.depth / mean(whole.map((each) => each.depth));
  const blueness = pixel.blueness / mean(whole.map((each) => each.blueness));
  const saturation = 1 + Math.log(blueness) / Math.log(tint[2]);
  // Denser parts have taken less meteoritic dust for their mass, and are brighter. The exponent is an estimate.
  return { name, depth: depth * density, albedo: albedo * density ** 0.35, tint: tint.map((part) => part ** saturation) };
}

const edges = [...kZones, ...kFeatures].flatMap(([, inner, outer]) => [inner, outer]);
const edgesKm = [...new Set([...edges, ...pixels.map((pixel) => Math.round(pixel.innerKm))])].sort((a, b) => a - b);
const bands = [];
for (let index = 1; index < edgesKm.length; ++index) {
  const [inner, outer] = edgesKm.slice(index - 1);
  const feature = kFeatures.findLast(holds((inner + outer) / 2));
  const band = { ...kLoneLook, ...zoneAt((inner + outer) / 2), ...(feature && { name: feature[0], depth: feature[3] }) };
  if (!band.depth) continue;
  const look = [Number(band.depth.toPrecision(3)), ...band.tint.map((part) => (part * band.albedo).toFixed(3)), band.name].join(',');
  if (bands.at(-1)?.outer === inner && bands.at(-1).look === look) bands.at(-1).outer = outer;
  else bands.push({ inner, outer, look });
}

console.log(`# Made by scripts/bake-solar-system from Björn Jónsson's profile. The columns are as in rings.csv.
body,inner_km,outer_km,optical_depth,red,green,blue,name`);
for (const { inner, outer, look } of bands) console.log(`saturn,${inner},${outer},${look}`);
