// What lies on the ground where no picture says, laid down in order. Each is a ratio of the colour that is there.
#include "render/grain.wgsl"
#include "render/ground_cover.wgsl"

const TOWN_GROUND = vec3f(0.15, 0.135, 0.12);

struct Site {
  sinLatitude: f32,
  // Above the sea, or the ellipsoid where there is none.
  heightM: f32,
  // With the grain's own slopes.
  sinSlope: f32,
  town: f32,
  waterDepthM: f32,
}

// Lowest in winter and near the poles, and far higher in a desert.
fn snowLineM(sinLatitude: f32, dryness: f32) -> f32 {
  let latitude = asin(abs(sinLatitude)) / 1.36;
  let summer = 2.3 * bodies[ACTIVE].toSun.z * sign(sinLatitude);
  return 5800.0 * (1.0 - latitude * latitude) - 3800.0 * latitude * (1.0 - summer) + 2500.0 * dryness;
}

fn withLife(mapped: vec3f, soil: vec3f, site: Site, bare: f32, grain: Grain) -> vec3f {
  let greenness = saturate(6.0 * (mapped.g - 0.8 * mapped.r) / (mapped.g + 0.01));
  let heightM = site.heightM + 170.0 * grain.patches;
  let treeLineM = 4100.0 * (1.0 - site.sinLatitude * site.sinLatitude);
  let growth = greenness * (1.0 - smoothstep(-350.0, 250.0, heightM - treeLineM)) * (1.0 - 0.6 * bare * bare);
  // An edge is soft while its finer bends are too small to see, as their mean would be.
  let blur = mix(2.5, 0.1, smoothstep(0.0, 3.5, grain.octaves));
  let clearing = smoothstep(-blur, blur, 0.7 * grain.patches + 0.5 * grain.middle.w - 4.0 * site.sinSlope + 0.3);
  let leaves = mix(mapped, grey(mapped), 0.3);
  let woods = leaves * vec3f(0.74, 0.8, 0.74) * exp2(0.45 * grain.middle.w);
  let grass = leaves * mix(vec3f(1.1, 1.18, 1.0), vec3f(1.6, 1.3, 1.12), saturate(0.5 + 0.5 * grain.middle.w + 0.3 * grain.fine.w));
  var color = mix(soil, mix(woods, grass, clearing), growth * smoothstep(-1.9, -1.0, grain.fine.w));
  // Suburbs shine as brightly as a city at night, but are green by day.
  let leafiness = saturate(8.0 * (mapped.g - mapped.r) / (mapped.g + 0.01));
  let built = smoothstep(-blur, blur, 6.0 * sqrt(site.town) - 2.6 - 2.6 * leafiness + 1.2 * grain.patches - 8.0 * site.sinSlope);
  color = mix(color, TOWN_GROUND * exp2(0.12 * grain.middle.w), built);
  let beachM = 0.25 + 0.5 * grain.patches;
  color = mix(color, vec3f(0.26, 0.22, 0.16), smoothstep(0.0, 0.3, site.waterDepthM + beachM) * (1.0 - bare) * (1.0 - built));
  let dryness = smoothstep(0.1, 0.25, mapped.r) * saturate(4.0 * (mapped.r - mapped.b) / mapped.r - 0.6);
  let whiteness = smoothstep(0.25, 0.5, mapped.b);
  let overSnowLineM = heightM - snowLineM(site.sinLatitude, dryness);
  let snow = max(smoothstep(-120.0, 120.0, overSnowLineM), whiteness);
  // High up it never melts, and ice holds it on far steeper faces.
  let steepest = mix(0.56, 0.72, smoothstep(0.0, 1500.0, overSnowLineM));
  return mix(color, vec3f(0.8, 0.82, 0.85), snow * (1.0 - smoothstep(0.0, 0.12, site.sinSlope + 0.04 * grain.patches - steepest)));
}

fn withDeposits(mapped: vec3f, site: Site, grain: Grain) -> vec3f {
  let slope = site.sinSlope;
  let bare = smoothstep(REPOSE - 0.12, REPOSE + 0.08, slope);
  let flat = 1.0 - smoothstep(0.02, 0.2, slope);
  // The Earth's map shows what grows and the snow, which are no guide to its rock.
  let regolith = mix(mapped, mix(vec3f(0.13, 0.11, 0.09), mapped, smoothstep(0.02, 0.08, mapped.r - mapped.b)), ground.life);
  var color = mix(regolith, mix(regolith, grey(regolith), 0.4) * mix(1.15, 0.8, ground.fines), bare);
  color *= mix(vec3f(1.0), vec3f(1.05, 1.0, 0.95), ground.fines * flat * saturate(0.5 + grain.patches));
  if ground.life > 0.0 {
    color = withLife(mapped, color, site, bare, grain);
  }
  return color;
}
