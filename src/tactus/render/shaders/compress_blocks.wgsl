// Compresses blocks of 4 by 4 pixels to 16 bytes: BC5 for normals, and otherwise the better of BC7's modes 5 and 6.

struct Pixels {
    // In blocks.
    size: vec2u,
    pitch: u32,
    @align(16) all: array<u32>,
}

@group(0) @binding(0) var<storage> pixels: Pixels;
@group(0) @binding(1) var<storage, read_write> blocks: array<vec4u>;

override normals = false;

// From 0 to 255.
var<private> texels: array<vec4f, 16>;
var<private> block: vec4u;
var<private> bits_written: u32;

fn write_bits(value: u32, count: u32) {
    let shift = bits_written % 32;
    block[bits_written / 32] |= value << shift;
    if shift + count > 32 {
        block[bits_written / 32 + 1] |= value >> (32 - shift);
    }
    bits_written += count;
}

// The ends of a line through the colours.
struct Line {
    start: vec4f,
    end: vec4f,
}

fn index_on(line: Line, texel: vec4f, last: f32) -> f32 {
    let along = line.end - line.start;
    return round(saturate(dot(texel - line.start, along) / max(dot(along, along), 1e-3)) * last);
}

// Along the principal axis of the channels that `mask` has, and then by least squares for indices up to `last`.
fn fitted_line(mask: vec4f, last: f32) -> Line {
    var mean = vec4f(0);
    for (var index = 0; index < 16; index++) {
        mean += texels[index] * mask / 16;
    }
    var covariance = mat4x4f();
    var axis = mask * 1e-3;
    for (var index = 0; index < 16; index++) {
        let offset = texels[index] * mask - mean;
        covariance += mat4x4f(offset * offset.x, offset * offset.y, offset * offset.z, offset * offset.w);
        axis = select(axis, offset, dot(offset, offset) > dot(axis, axis));
    }
    for (var turn = 0; turn < 3; turn++) {
        axis = normalize(covariance * axis + axis);
    }
    var range = vec2f(0);
    for (var index = 0; index < 16; index++) {
        let along = dot(texels[index] * mask - mean, axis);
        range = vec2f(min(range.x, along), max(range.y, along));
    }
    let first = Line(mean + axis * range.x, mean + axis * range.y);
    var sums = vec2f(0);
    var moment = vec4f(0);
    for (var index = 0; index < 16; index++) {
        let share = index_on(first, texels[index] * mask, last) / last;
        sums += vec2f(share, share * share);
        moment += (texels[index] * mask - mean) * share;
    }
    let slope = moment / max(sums.y - sums.x * sums.x / 16, 1e-3);
    let start = mean - slope * (sums.x / 16);
    return Line(clamp(start, vec4f(0), vec4f(255)), clamp(start + slope, vec4f(0), vec4f(255)));
}

// The first texel's index has no top bit, so it must lie in the first half.
fn anchored(line: Line, last: f32) -> Line {
    let flips = index_on(line, texels[0], last) > last / 2;
    return Line(select(line.start, line.end, flips), select(line.end, line.start, flips));
}

// For each channel, squared.
fn error_of(line: Line, mask: vec4f, last: f32) -> vec4f {
    var sum = vec4f(0);
    for (var index = 0; index < 16; index++) {
        let error = mix(line.start, line.end, index_on(line, texels[index], last) / last) - texels[index] * mask;
        sum += error * error;
    }
    return sum;
}

fn write_indices(line: Line, bits: u32) {
    let last = f32((1u << bits) - 1);
    write_bits(min(u32(index_on(line, texels[0], last)), u32(last) / 2), bits - 1);
    for (var index = 1; index < 16; index++) {
        write_bits(u32(index_on(line, texels[index], last)), bits);
    }
}

fn write_ends(line: Line, channel: u32, bits: u32) {
    write_bits(u32(line.start[channel]) >> (8 - bits), bits);
    write_bits(u32(line.end[channel]) >> (8 - bits), bits);
}

// All channels share their lowest bit. What is solid stays so.
fn with_shared_bit(end: vec4f) -> vec4f {
    let even = min(2 * round(end / 2), vec4f(254));
    let odd = clamp(2 * round(end / 2 - 0.5) + 1, vec4f(1), vec4f(255));
    return select(even, odd, end.a > 254.5 || distance(odd, end) < distance(even, end));
}

// The top bit is repeated as the lowest.
fn in_seven_bits(end: vec4f) -> vec4f {
    let steps = round(end * (127.0 / 255));
    return 2 * steps + floor(steps / 64);
}

fn write_bc7() {
    let fitted = fitted_line(vec4f(1), 15);
    let single = anchored(Line(with_shared_bit(fitted.start), with_shared_bit(fitted.end)), 15);
    let errors = error_of(single, vec4f(1), 15);

    // Mode 5 gives one channel a line of its own: the one that mode 6 serves worst.
    var apart = 3u;
    for (var channel = 0u; channel < 3; channel++) {
        apart = select(apart, channel, errors[channel] > max(errors[apart], 16));
    }
    let own = select(vec4f(0), vec4f(1), vec4u(apart) == vec4u(0, 1, 2, 3));
    let fitted_rest = fitted_line(1 - own, 3);
    let rest = anchored(Line(in_seven_bits(fitted_rest.start), in_seven_bits(fitted_rest.end)), 3);
    let fitted_own = fitted_line(own, 3);
    let alone = anchored(Line(round(fitted_own.start), round(fitted_own.end)), 3);

    if dot(errors - error_of(rest, 1 - own, 3) - error_of(alone, own, 3), vec4f(1)) <= 0 {
        write_bits(64u, 7u);
        for (var channel = 0u; channel < 4; channel++) {
            write_ends(single, channel, 7u);
        }
        write_bits(u32(single.start.x) % 2 + u32(single.end.x) % 2 * 2, 2u);
        write_indices(single, 4u);
        return;
    }
    write_bits(32u | (((apart + 1) % 4) << 6), 8u);
    for (var channel = 0u; channel < 3; channel++) {
        write_ends(rest, select(channel, 3u, channel == apart), 7u);
    }
    write_ends(alone, apart, 8u);
    write_indices(rest, 2u);
    write_indices(alone, 2u);
}

// The two ends have the first two indices, and six steps from the high one to the low one have the rest.
fn write_bc4(channel: u32) {
    var range = vec2f(255, 0);
    for (var index = 0; index < 16; index++) {
        range = vec2f(min(range.x, texels[index][channel]), max(range.y, texels[index][channel]));
    }
    write_bits(u32(range.y) | (u32(range.x) << 8), 16u);
    for (var index = 0; index < 16; index++) {
        let step = u32(round((range.y - texels[index][channel]) * 7 / max(range.y - range.x, 1)));
        write_bits(select(select(step + 1, 1u, step == 7), 0u, step == 0), 3u);
    }
}

@compute @workgroup_size(64)
fn compress(@builtin(global_invocation_id) id: vec3u) {
    let place = vec2u(id.x % pixels.size.x, id.x / pixels.size.x);
    if place.y >= pixels.size.y {
        return;
    }
    for (var index = 0u; index < 16; index++) {
        texels[index] = round(255 * unpack4x8unorm(pixels.all[4 * ((4 * place.y + index / 4) * pixels.size.x + place.x) + index % 4]));
    }
    if normals {
        write_bc4(0u);
        write_bc4(1u);
    } else {
        write_bc7();
    }
    blocks[place.y * pixels.pitch + place.x] = block;
}
