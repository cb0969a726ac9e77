// A dispatch of more than 65,535 groups in one dimension silently runs nothing, so gpu::foldedGrid folds lists into
// rows. The last row overshoots: a kernel compares this with its own count. `rowLength` is num_workgroups.x.
fn groupIndex(group: vec3u, rowLength: u32) -> u32 {
  return group.y * rowLength + group.x;
}
