// What lies on invented ground: eight bytes a vertex, and the reflectance that they stand for.
#include "render/geology/lattice.wgsl"
#include "render/radiance.wgsl"

// The sine of the angle of repose, 33°, past which nothing loose stays.
const REPOSE = 0.545;
const ICE = vec3f(0.78, 0.81, 0.85);

// Fresh ejecta, basalt, minerals and ice. Then moisture or, with no rain, how far craters have been swept away; sand below
// a half and plants above; the roughness; and the size of the largest landform that is invented.
alias Soil = mat2x4f;
const PLAIN_SOIL = Soil(vec4f(0.0, 0.0, 0.5, 0.0), vec4f(0.0, 0.5, 0.0, 0.0));

fn soilOf(land: Land, ice: f32, life: f32, longestM: f32) -> Soil {
  return Soil(vec4f(land.bright, land.dark, land.mineral, ice),
              vec4f(select(land.swept, land.wet, recipe.rain > 0.0), 0.5 + 0.5 * (life - land.sand), sqrt(land.roughness / ROUGHEST), (log2(longestM + 1e-9) + 4.0) / 28.0));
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

// Each deposit lies on the last. `mottling` is noise that is finer than the soil's, and frays its edges. `sharpness`
// is how much of that shows.
fn dressed(rock: vec3f, soil: Soil, sinSlope: f32, mottling: f32, sharpness: f32) -> vec3f {
  let bare = smoothstep(REPOSE - 0.15, REPOSE + 0.12, sinSlope);
  // One end of the crust's minerals is stained, and the other is greyer.
  let stain = 2.0 * soil[0].z - 1.0;
  var color = mix(rock, grey(rock), 0.45 * max(-stain, 0.0)) * pow(select(grey(recipe.tint), recipe.tint, stain > 0.0), vec3f(1.3 * stain));
  color *= mix(vec3f(1.0), 0.52 * sqrt(recipe.tint / grey(recipe.tint)), soil[0].y);
  color = mix(color, min(1.8 * mix(color, grey(color), 0.4), ICE), soil[0].x * mix(0.3, 1.0, f32(recipe.isWhole)));
  if recipe.isWhole != 0u {
    color *= 1.0 - 0.3 * soil[1].x * f32(recipe.rain > 0.0);
    // Dust settles on the plains, and the hills show darker rock.
    color *= exp2(recipe.erosion * (0.3 - 3.0 * roughnessOf(soil)));
    color = mix(color, recipe.sand * sqrt(color / rock), saturate(sandOf(soil) * (1.0 + 0.5 * mottling)) * (1.0 - bare));
    // Woods have an edge, where it can be seen.
    let blur = mix(0.28, 0.03, sharpness);
    let woods = smoothstep(-blur, blur, soil[1].x - 0.62 + 0.2 * mottling + 0.35 * sinSlope);
    let grass = mix(recipe.dryPlants, 2.0 * recipe.lushPlants, saturate(soil[1].x));
    let plants = mix(grass, 0.85 * recipe.lushPlants * exp2(0.5 * mottling), woods);
    color = mix(color, plants, smoothstep(0.0, 0.6, lifeOf(soil) * (1.0 + 0.4 * mottling) - 0.6 * bare));
  }
  return mix(color, ICE, smoothstep(0.4, 0.6, soil[0].w * (1.0 + 0.12 * mottling - 0.62 * smoothstep(0.4, 0.8, sinSlope))));
}

// Shelves are paler than the deep, with the silt that they stir up. Lava has a crust, which opens along cracks; its
// reflectance also tells its glow.
fn seaColor(depthM: f32, mottling: f32) -> vec3f {
  if recipe.hasSea == MOLTEN {
    return recipe.sea * (0.1 + 0.35 * smoothstep(0.0, 2500.0, depthM) + 1.2 * exp(-7.0 * abs(mottling)));
  }
  return recipe.sea + 0.035 * exp(-recipe.seaExtinction * (4.0 + 0.35 * max(depthM, 0.0)));
}
