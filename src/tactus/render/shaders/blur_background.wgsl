// Makes one mip level of what glass shows: first a copy of the picture, and then each half the last.

struct Step {
    source: vec2u,
    size: vec2u,
}

@group(0) @binding(0) var<uniform> sizes: Step;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var output: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn blur(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= sizes.size) {
        return;
    }
    if all(sizes.source == sizes.size) {
        textureStore(output, id.xy, textureLoad(source, id.xy, 0));
        return;
    }
    var weights = array(1.0, 3.0, 3.0, 1.0);
    var sum = vec4f(0);
    for (var row = 0; row < 4; row++) {
        for (var column = 0; column < 4; column++) {
            let texel = clamp(2 * vec2i(id.xy) + vec2i(column, row) - 1, vec2i(0), vec2i(sizes.source) - 1);
            sum += textureLoad(source, texel, 0) * (weights[row] * weights[column] / 64);
        }
    }
    textureStore(output, id.xy, sum);
}
