// Directions and colours in few bits. A direction is folded onto an octahedron, and that is laid flat in a square.

fn quadrant_of(v: vec2f) -> vec2f {
    return select(vec2f(-1), vec2f(1), v >= vec2f(0));
}

// Two numbers of `bits` each. The axes come back exactly.
fn pack_direction(direction: vec3f, bits: u32) -> u32 {
    let folded = direction / max(dot(abs(direction), vec3f(1)), 1e-20);
    let flat = select(folded.xy, (1 - abs(folded.yx)) * quadrant_of(folded.xy), folded.z < 0);
    let steps = vec2u((flat + 1) * f32((1u << (bits - 1)) - 1) + 0.5);
    return steps.x | (steps.y << bits);
}

fn unpack_direction(word: u32, bits: u32) -> vec3f {
    let middle = f32((1u << (bits - 1)) - 1);
    let flat = (vec2f(vec2u(word, word >> bits) & vec2u((1u << bits) - 1)) - middle) / middle;
    let z = 1 - abs(flat.x) - abs(flat.y);
    return normalize(vec3f(flat - quadrant_of(flat) * max(-z, 0), z));
}

// As `pack_axis` in packed_vertex.cpp: 30 bits of direction, one for not being zero, and one for the sign of w.
fn pack_axis(axis: vec4f) -> u32 {
    return pack_direction(axis.xyz, 15u) | (u32(any(axis.xyz != vec3f(0))) << 30) | (u32(axis.w < 0) << 31);
}

fn unpack_axis(word: u32) -> vec4f {
    return vec4f(unpack_direction(word, 15u) * f32((word >> 30) & 1), 1 - 2 * f32(word >> 31));
}

// Square roots of 9 bits, with a shared exponent. That is finer than an 8-bit picture shows, at any brightness.
fn pack_colour(colour: vec3f) -> u32 {
    let roots = sqrt(clamp(colour, vec3f(0), vec3f(16384)));
    let exponent = max((bitcast<u32>(max(roots.r, max(roots.g, roots.b))) + 0x7fffff) >> 23, 107u);
    let steps = vec3u(roots * bitcast<f32>((254 - exponent) << 23) * 511 + 0.5);
    return steps.r | (steps.g << 9) | (steps.b << 18) | ((exponent - 107) << 27);
}

fn unpack_colour(word: u32) -> vec3f {
    let steps = vec3f(vec3u(word, word >> 9, word >> 18) & vec3u(511));
    let roots = steps * (bitcast<f32>(((word >> 27) + 107) << 23) / 511);
    return roots * roots;
}
