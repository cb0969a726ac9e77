// The light that leaves a body's surface.
#include "render/veils.wgsl"
#include "render/water.wgsl"

const COLOR_LOOK = 0u;
const RELIEF_LOOK = 1u;
const CLOUD_LOOK = 2u;
const LIGHTS_LOOK = 3u;
const CLOUD_SHADOW_LOOK = 4u;

const CLOUD_ALBEDO = 0.85;
const CLOUD_HEIGHT_M = 5000.0;
// A darker crust is cooler, and so redder.
const OPEN_LAVA_ALBEDO = 0.012;
const LARGEST_HEAP_RADII = 0.003;

// How a map's coordinates change as a direction does.
fn mapGradient(direction: vec3f) -> mat3x2f {
  let fromAxis = max(length(direction.xy), 1e-6 * abs(direction.z));
  return transpose(mat2x3f(vec3f(-direction.y, direction.x, 0.0) / (2.0 * PI * fromAxis * fromAxis),
                           vec3f(direction.xy * (direction.z / fromAxis), -fromAxis) / (PI * dot(direction, direction))));
}

struct Cover {
  albedo: vec3f,
  water: f32,
  waves: Waves,
  normal: vec3f,
  heightM: f32,
  cloud: f32,
  cloudShadow: f32,
  lights: vec3f,
  // How built up it is, by the same map.
  town: f32,
  shade: Shade,
  // 1 where the slopes are those of real ground, which casts its own shadows.
  relief: f32,
}

fn upAt(body: u32, point: vec3f) -> vec3f {
  return normalize(point / bodies[body].axes);
}

fn cloudOpacity(body: u32, mapped: f32) -> f32 {
  let more = bodies[body].moreCloud;
  return saturate(mapped * (1.0 + 16.0 * more) + more * more * more * more) * bodies[body].cloudWeight;
}

// From close by, a map's thin cloud breaks up into heaps and gaps with about the same mean. `point` is in radii.
fn frayed(mapped: f32, point: vec3f, pixelRadii: f32) -> f32 {
  var sum = 0.0;
  var cells = point * (1.0 / LARGEST_HEAP_RADII);
  for (var radii = LARGEST_HEAP_RADII; radii > max(pixelRadii, 0.04 * LARGEST_HEAP_RADII) && mapped > 0.0; radii /= 3.0) {
    sum += latticeNoise(cells).w * saturate(0.5 * radii / pixelRadii - 0.5);
    cells = dot(cells, vec3f(2.0)) - 3.0 * cells.yzx;
  }
  return saturate(mapped + 1.7 * sum * mapped * (1.05 - mapped));
}

// From the body's maps.
fn coverAt(body: u32, line: Line, t: f32) -> Cover {
  let point = pointAt(line, t);
  let up = upAt(body, point);
  let cosZenith = dot(up, bodies[body].toSun);
  let mapAxes = bodies[body].mapAxes;
  let gradient = mapGradient(point * mapAxes);
  let isFigure = bodies[body].figure != NO_SHEET;
  let steps = pixelSteps(body, line, t, select(point, line.direction, isFigure));
  let footprint = Footprint(mapPlace(point * mapAxes), gradient * (steps[0] * mapAxes), gradient * (steps[1] * mapAxes));
  let toCloud = gradient * bodies[body].toSun * (CLOUD_HEIGHT_M / bodies[body].radiusM / max(cosZenith, 0.15));

  let maps = bodies[body].maps;
  var looks = dot(vec4u(maps != vec4u(NO_SHEET)), vec4u(1u, 2u, 4u | 16u, 8u));
  looks &= ~select(1u << CLOUD_SHADOW_LOOK, 0u, cosZenith > 0.0);
  var cover: Cover;
  cover.albedo = bodies[body].albedo;
  cover.waves = Waves(up, SEA_SLOPES);
  cover.shade = UNSHADED;
  // The normal's parts to the east and north.
  var tilt = vec2f(0.0);
  // One loop, so that the sampler is compiled once.
  for (; looks != 0u; looks &= looks - 1u) {
    let look = firstTrailingBit(looks);
    let map = bodies[body].maps[select(look, CLOUD_LOOK, look == CLOUD_SHADOW_LOOK)];
    // A figure's slopes are too steep to average.
    let sharpness = f32(look != RELIEF_LOOK || !isFigure);
    let uv = Footprint(footprint.at + toCloud * f32(look == CLOUD_SHADOW_LOOK), footprint.alongX * sharpness,
                       footprint.alongY * sharpness);
    let texel = sampleMap(map, map, uv, look == COLOR_LOOK || look == LIGHTS_LOOK).rgb;
    if look == COLOR_LOOK {
      cover.albedo = mix(cover.albedo, texel * bodies[body].mapScale, bodies[body].mapWeight);
    } else if look == RELIEF_LOOK {
      tilt = (2.0 * texel.rg - 1.0) * bodies[body].reliefScale;
      // A lossy map's land is not quite zero.
      cover.water = saturate(1.1 * texel.b - 0.1) * bodies[body].mapWeight;
    } else if look == CLOUD_LOOK {
      cover.cloud = cloudOpacity(body, frayed(texel.r, point, sqrt(length(steps[0]) * length(steps[1]))));
    } else if look == LIGHTS_LOOK {
      cover.lights = texel * bodies[body].lightsScale * smoothstep(0.0, 0.08, -cosZenith);
      cover.town = texel.g;
    } else {
      cover.cloudShadow = cloudOpacity(body, texel.r);
    }
  }
  let east = normalize(vec3f(-up.y, up.x, 1e-12));
  cover.normal = normalize(east * tilt.x + cross(up, east) * tilt.y + up * sqrt(max(1.0 - dot(tilt, tilt), 0.01)));
  if isFigure {
    let plain = normalize(point * bodies[body].perPlainRadii * bodies[body].perPlainRadii);
    cover.normal = normalize(mix(plain, cover.normal, bodies[body].mapWeight));
  }
  return cover;
}

// Radiance for each lux on a white surface that would face the light. See cosmos/photometry.h.
fn lunarLambert(body: u32, cosLight: f32, cosEye: f32, cosPhase: f32) -> f32 {
  let fades = exp(-bodies[body].fadesPerRad * acos(clamp(cosPhase, -1.0, 1.0)));
  return cosLight * mix(1.0, 2.0 / max(cosLight + cosEye, 1e-4), bodies[body].lunarWeight * fades.x) * fades.y / PI;
}

// Limb darkening as a power of the cosine (Hestroffer and Magnan 1998), which keeps the mean.
fn sunSurface(body: u32, cosEye: f32) -> vec3f {
  let powers = vec3f(0.41, 0.5, 0.64);
  return bodies[body].albedo * pow(vec3f(max(cosEye, 1e-4)), powers) * (1.0 + 0.5 * powers);
}

fn coverRadiance(body: u32, line: Line, t: f32, cover: Cover) -> vec3f {
  let point = pointAt(line, t);
  let toEye = -normalize(line.direction * bodies[body].axes);
  let up = upAt(body, point);
  let toSun = bodies[body].toSun;
  let toShine = bodies[body].toShine;
  let cosZenith = dot(up, toSun);
  let normal = cover.normal;
  var cosSun = saturate(dot(normal, toSun));
  var cosEye = saturate(dot(normal, toEye));
  var cosShine = saturate(dot(normal, toShine));
  let sunlit = sunlitAt(body, line, t);
  var day = daylight(body, up, cover.heightM, sunlit);
  if bodies[body].figure != NO_SHEET {
    let cleared = marchFigure(body, Line(point + normal * 0.004, 0.0, toSun, 1.0, 0.0), 0.0).y;
    day.sun = sunlit * bodies[body].sunLux * smoothstep(0.0, 0.03, cleared);
    cosEye = max(cosEye, 0.05);
  } else {
    // The ground's own curve decides the terminator and the limb, whatever way a slope faces.
    cosSun = min(cosSun, 4.0 * saturate(cosZenith + sqrt(2.0 * max(cover.heightM, 0.0) / bodies[body].radiusM)) + cover.relief);
    cosShine = min(cosShine, 4.0 * saturate(dot(up, toShine)));
    cosEye = max(cosEye, 0.5 * dot(up, toEye));
  }
  let clear = day;
  if body == ACTIVE && line.startDepthM == 0.0 {
    day = underWeather(day, fromBody(ACTIVE, line.direction * bodies[ACTIVE].axes) * (t * bodies[ACTIVE].radiusM), cover.shade);
  }
  day.sun *= 1.0 - 0.8 * cover.cloudShadow;
  var around = day.sky;
  if bodies[body].figure == NO_SHEET {
    // A low Sun lights the slopes round a hollow far more than it does level ground.
    around = ambientLux(day, normal, up, toSun, cover.albedo, cover.shade.open) +
             cover.albedo * clear.sun * (0.1 * smoothstep(-0.05, 0.1, cosZenith) * cover.shade.unclouded * cover.relief * (1.03 - cover.shade.open * (0.5 + 0.5 * dot(normal, up))));
  }
  var lit = cover.albedo * (day.sun * lunarLambert(body, cosSun, cosEye, dot(toSun, toEye)) + around / PI +
                               day.shine * lunarLambert(body, cosShine, cosEye, dot(toShine, toEye)));
  if bodies[body].seaGlow.r > 0.0 {
    lit += cover.water * bodies[body].seaGlow * pow(vec3f(clamp(cover.albedo.r / OPEN_LAVA_ALBEDO, 1e-9, 1.2)), vec3f(1.6, 2.3, 3.2));
  } else if cover.water > 0.0 {
    lit += cover.water * waterSheen(body, cover.waves, up, toEye, day, sunlit);
  }
  if cover.cloud > 0.0 {
    // Clouds stand up into the light, so they stay lit, and redden, a little past the ground's sunset.
    let sun = sunlit * bodies[body].sunLux * directAt(body, CLOUD_HEIGHT_M, cosZenith);
    let lux = sun * saturate(0.92 * cosZenith + 0.06) + 0.6 * clear.sky + clear.shine * saturate(dot(up, toShine));
    lit = mix(lit, lux * (CLOUD_ALBEDO / PI), cover.cloud);
  }
  return lit + cover.lights * (1.0 - 0.7 * cover.cloud);
}

fn surfaceRadiance(body: u32, line: Line, t: f32) -> vec3f {
  if (bodies[body].flags & IS_SUN) != 0u {
    return sunSurface(body, -dot(pointAt(line, t), line.direction));
  }
  return coverRadiance(body, line, t, coverAt(body, line, t));
}
