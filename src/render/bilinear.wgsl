// The sampler for pages and tables.
@group(0) @binding(6) var bilinear: sampler;
