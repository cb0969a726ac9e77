// Lit windows, which are invented.
#include "render/daylight.wgsl"
#include "render/grain.wgsl"

// A bay and a storey, and the share of each that is glass, where a wall does not say.
const WINDOW_CELL_M = vec2f(3.0, 3.6);
const WINDOW_GLASS = vec2f(0.62, 0.45);
// In cd/m², of a lit room.
const ROOM_RADIANCE = 3.5;
const WARM_LAMP = vec3f(1.35, 0.92, 0.45);
const COOL_LAMP = vec3f(0.95, 1.02, 1.0);

// The light of the glass at a place among a building's windows, which fades to the mean as they shrink to a pixel.
fn roomRadiance(cells: vec2f, building: u32, cellsPerPx: f32) -> vec3f {
  let cell = vec2u(vec2i(floor(cells)));
  let storey = building * 0x9e3779b1u + cell.y * 0x85ebca77u;
  // For the building, a run of rooms along a storey, and the room.
  let chances = 0.5 + 0.5 * hashCorners(vec4u(building * 0xc2b2ae3du + 1u, storey + cell.x / 5u * 0x27d4eb2fu, storey + cell.x * 0x165667b1u + 7u, building * 0x8da6b343u + 5u));
  let share = weather.windowsLit * (0.12 + 0.55 * chances.x * chances.x);
  let run = mix(2.0 * chances.y * chances.y * 1.5, 1.0, smoothstep(1.5, 4.0, cellsPerPx)) * share;
  let room = mix(f32(chances.z < run) * (0.2 + 1.6 * chances.z / max(run, 1e-6)), run, smoothstep(0.8, 2.0, cellsPerPx));
  return ROOM_RADIANCE * room * mix(WARM_LAMP, COOL_LAMP, smoothstep(0.4, 0.9, chances.w));
}

// On a wall with no windows of its own. `normal` and `pointM` are in the view's axes.
fn inventedWindows(pointM: vec3f, normal: vec3f, pixelM: f32) -> vec3f {
  let inTownM = vec4f(pointM, 1.0) * weather.townRows;
  let facing = vec4f(normal, 0.0) * weather.townRows;
  let runsNorth = abs(facing.x) > 1.01 * abs(facing.y);
  let cells = vec2f(select(inTownM.x, inTownM.y, runsNorth), inTownM.z) / WINDOW_CELL_M;
  let block = vec2u(vec2i(floor(inTownM.xy / (16.0 * WINDOW_CELL_M.x))));
  let cellsPerPx = pixelM / WINDOW_CELL_M.x;
  let edges = saturate((0.5 * WINDOW_GLASS - abs(fract(cells) - 0.5)) / min(cellsPerPx, 1.0) + 0.5);
  let glass = mix(edges, WINDOW_GLASS, smoothstep(0.4, 1.0, cellsPerPx));
  return roomRadiance(cells, block.x * 4099u + block.y, cellsPerPx) * (glass.x * glass.y * smoothstep(0.0, 0.1, 0.2 - abs(facing.z)));
}
