// Builds the mip levels in which each texel has the furthest depth of the pixels under it.

struct Step {
    source_size: vec2u,
}

@group(0) @binding(0) var<uniform> step: Step;
@group(0) @binding(1) var depths: texture_depth_2d;
@group(0) @binding(1) var finer: texture_2d<f32>;
@group(0) @binding(2) var output: texture_storage_2d<r32float, write>;

// The first level has a texel for 4 by 4 pixels.
@compute @workgroup_size(8, 8)
fn first_level(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy * 4 >= step.source_size) {
        return;
    }
    var furthest = 1.0;
    for (var row = 0u; row < 4; row++) {
        let xs = min(id.x * 4 + vec4u(0, 1, 2, 3), vec4u(step.source_size.x - 1));
        let y = min(id.y * 4 + row, step.source_size.y - 1);
        furthest = min(furthest, min(min(textureLoad(depths, vec2u(xs.x, y), 0), textureLoad(depths, vec2u(xs.y, y), 0)),
                                     min(textureLoad(depths, vec2u(xs.z, y), 0), textureLoad(depths, vec2u(xs.w, y), 0))));
    }
    textureStore(output, id.xy, vec4f(furthest));
}

@compute @workgroup_size(8, 8)
fn next_level(@builtin(global_invocation_id) id: vec3u) {
    let low = id.xy * 2;
    if any(low >= step.source_size) {
        return;
    }
    let high = min(low + 1, step.source_size - 1);
    let furthest = min(min(textureLoad(finer, low, 0).x, textureLoad(finer, vec2u(high.x, low.y), 0).x),
                       min(textureLoad(finer, vec2u(low.x, high.y), 0).x, textureLoad(finer, high, 0).x));
    textureStore(output, id.xy, vec4f(furthest));
}
