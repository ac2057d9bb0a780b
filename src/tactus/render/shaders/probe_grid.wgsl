// Probes stand on nested grids, whose spacing is two to the power of their level. Only those that something asks for
// exist, in a hash table.
#include "tactus/common.wgsl"
#include "tactus/packing.wgsl"

// As in probes.cpp. A bucket has four slots, and after all of them comes one for each view's eye.
const probe_buckets = 2048u;
const grid_probes = 4 * probe_buckets;
const eye_probes = 8u;
const no_probe = 0xffffffffu;
const finest_level = -7;
const coarsest_level = 8;
// Walls and floors tend to lie on round numbers, so probes do not.
const grid_offset = vec3f(0.43, 0.39, 0.47);
// Of both maps, which are octahedral.
const irradiance_side = 5u;
const radiance_side = 16u;

// Light is kept in two parts: what comes from surfaces, in RGB, and the share of the sky's that arrives, in alpha. So
// the sky keeps its detail, and a change to it shows at once.
struct Probe {
    // The step in which it was first traced, or 0.
    born: u32,
    // The direction in which the light from surfaces grows, as a share of its mean.
    gradient: u32,
    irradiance: array<vec2u, irradiance_side * irradiance_side>,
    // For each ray: its light, and the plane that it hit.
    rays: array<vec2u, radiance_side * radiance_side>,
}

struct Probes {
    // 0 for a slot that is empty, or has yet to be traced.
    keys: array<vec4u, probe_buckets>,
    all: array<Probe>,
}

// A plane has its normal in 20 bits and its distance, up to two spacings, in 12.
const plane_steps = 2047.0;
const far_plane = 0xfff00000u;
const sky_plane = 0xffffffffu;

// A cell is a place on a grid, and that grid's level.
fn cell_position(cell: vec4i) -> vec3f {
    return (vec3f(cell.xyz) + grid_offset) * exp2(f32(cell.w));
}

fn cell_key(cell: vec4i) -> u32 {
    let bits = bitcast<vec4u>(cell) * vec4u(0x9e3779b1, 0x85ebca77, 0xc2b2ae3d, 0x27d4eb2f);
    return max(bits.x + bits.y + bits.z + bits.w, 1u);
}

// Neighbours on one grid never share a bucket, and each grid has its ground in another layer.
fn cell_bucket(cell: vec4i) -> u32 {
    let wrapped = bitcast<vec3u>(cell.xyz + cell.w * vec3i(5, 3, 7)) & vec3u(15, 7, 15);
    return wrapped.x | (wrapped.y << 4) | (wrapped.z << 7);
}

// From -1 to 1, with up in the middle.
fn on_octahedron(direction: vec3f) -> vec2f {
    let folded = direction / max(dot(abs(direction), vec3f(1)), 1e-20);
    return select(folded.xz, (1 - abs(folded.zx)) * quadrant_of(folded.xz), folded.y < 0);
}

// It is not of unit length.
fn from_octahedron(at: vec2f) -> vec3f {
    let y = 1 - abs(at.x) - abs(at.y);
    let flat = at - quadrant_of(at) * max(-y, 0);
    return vec3f(flat.x, y, flat.y);
}

fn pack_halves(value: vec4f) -> vec2u {
    return vec2u(pack2x16float(value.xy), pack2x16float(value.zw));
}

fn unpack_halves(words: vec2u) -> vec4f {
    return vec4f(unpack2x16float(words.x), unpack2x16float(words.y));
}
