// What lies on invented ground: eight bytes a vertex, and the reflectance that they stand for.
#include "render/geology/lattice.wgsl"
#include "render/radiance.wgsl"

// The sine of the angle of repose, 33°, past which nothing loose stays.
const REPOSE = 0.545;
const ICE = vec3f(0.78, 0.81, 0.85);

// Fresh ejecta, basalt, minerals and ice. Then moisture; sand below a half and plants above; the roughness; and the size
// of the largest landform that is invented.
alias Soil = mat2x4f;
const PLAIN_SOIL = Soil(vec4f(0.0, 0.0, 0.5, 0.0), vec4f(0.0, 0.5, 0.0, 0.0));

fn soilOf(land: Land, ice: f32, life: f32, longestM: f32) -> Soil {
  return Soil(vec4f(land.bright, land.dark, land.mineral, ice),
              vec4f(land.wet, 0.5 + 0.5 * (life - land.sand), sqrt(land.roughness / ROUGHEST), (log2(longestM + 1e-9) + 4.0) / 28.0));
}

fn roughnessOf(soil: Soil) -> f32 {
  return soil[1].z * soil[1].z * ROUGHEST;
}

fn longestOf(soil: Soil) -> f32 {
  return exp2(28.0 * soil[1].w - 4.0);
}

fn sandOf(soil: Soil) -> f32 {
  return saturate(1.0 - 2.0 * soil[1].y);
}

fn lifeOf(soil: Soil) -> f32 {
  return saturate(2.0 * soil[1].y - 1.0);
}

fn grey(color: vec3f) -> vec3f {
  return vec3f(dot(color, LUMINANCE));
}

// Each deposit lies on the last. `mottling` is noise that is finer than the soil's, and frays its edges.
fn dressed(rock: vec3f, soil: Soil, sinSlope: f32, mottling: f32) -> vec3f {
  let bare = smoothstep(REPOSE - 0.15, REPOSE + 0.12, sinSlope);
  var color = rock * pow(recipe.tint, vec3f(3.0 * (soil[0].z - 0.5)));
  color *= mix(vec3f(1.0), 0.54 * sqrt(recipe.tint / grey(recipe.tint)), soil[0].y);
  color = mix(color, min(1.8 * mix(color, grey(color), 0.4), ICE), soil[0].x * mix(0.3, 1.0, f32(recipe.isWhole)));
  if recipe.isWhole != 0u {
    color *= 1.0 - 0.3 * soil[1].x;
    color = mix(color, recipe.sand, smoothstep(0.05, 0.7, sandOf(soil) * (1.0 + 0.5 * mottling)) * (1.0 - bare));
    let woods = smoothstep(0.3, 0.85, soil[1].x + 0.22 * mottling + 0.3 * sinSlope);
    let plants = mix(recipe.dryPlants, recipe.lushPlants, woods) * exp2(0.25 * mottling);
    color = mix(color, plants, smoothstep(0.05, 0.75, lifeOf(soil) * (1.0 + 0.4 * mottling) - 0.6 * bare));
  }
  return mix(color, ICE, smoothstep(0.4, 0.6, soil[0].w * (1.0 + 0.12 * mottling - 0.62 * smoothstep(0.4, 0.8, sinSlope))));
}

// Shelves are paler than the deep, with the silt that they stir up.
fn seaColor(depthM: f32) -> vec3f {
  return recipe.sea + 0.035 * exp(-recipe.seaExtinction * (4.0 + 0.35 * max(depthM, 0.0)));
}
