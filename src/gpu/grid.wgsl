// A dispatch of more than 65,535 groups in one dimension silently runs nothing, so lists are folded into rows.
// The last row overshoots: a kernel compares groupIndex with its own count.

const GRID_MAX_ROW = 32768u;

fn foldedGrid(groups: u32) -> vec3u {
  let rows = max((groups + GRID_MAX_ROW - 1u) / GRID_MAX_ROW, 1u);
  return vec3u((groups + rows - 1u) / rows, rows, 1u);
}

// `rowLength` is foldedGrid(groups).x, which num_workgroups also gives.
fn groupIndex(group: vec3u, rowLength: u32) -> u32 {
  return group.y * rowLength + group.x;
}
