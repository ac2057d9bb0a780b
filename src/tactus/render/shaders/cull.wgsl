// Turns instances into indirect draws, for any number of views at once: `classify` counts the visible parts of each
// draw, `allocate` gives each draw its stretch of the list, and `classify` runs again to fill it. Testing twice costs
// less than remembering the first answers, and one pipeline does both so that they cannot disagree.
#include "tactus/deformation.wgsl"

struct Frustum {
    planes: array<vec4f, 12>,
    eye: vec3f,
    perspective: f32,
    // At a distance of 1.
    pixels_per_metre: f32,
    // In pixels: how far a detail level may stray, and the radius below which nothing is drawn.
    tolerance: f32,
    smallest: f32,
    plane_count: u32,
}

struct Views {
    count: u32,
    draws_each: u32,
    // Instances with any of these flags are left out.
    excluded: u32,
    frusta: array<Frustum, 28>,
}

struct Model {
    sphere: vec4f,
    first_part: u32,
    part_count: u32,
    animated: u32,
}

struct Level {
    first_index: u32,
    index_count: u32,
    error: f32,
    // How many draws its primitive has, in the first of them, and otherwise 0.
    draws: u32,
}

struct Draw {
    index_count: u32,
    instance_count: u32,
    first_index: u32,
    base_vertex: u32,
    // Core WebGPU needs this to be 0, so the vertex shader is fed the next member instead.
    first_instance: u32,
    first_visible: u32,
    // These two stay with their level when the members above move up to close gaps.
    wanted: atomic<u32>,
    cursor: atomic<u32>,
}

struct Results {
    objects: atomic<u32>,
    triangles: atomic<u32>,
    listed: atomic<u32>,
    padding: u32,
    draws: array<Draw>,
}

@group(0) @binding(0) var<uniform> views: Views;
@group(0) @binding(1) var<uniform> filling: u32;
// A uniform, since the eight storage buffers that core WebGPU allows are taken.
@group(0) @binding(2) var<uniform> page_sizes: array<vec4u, 683>;
@group(1) @binding(3) var<storage, read_write> visible: array<Visible>;
@group(1) @binding(5) var<storage> models: array<Model>;
@group(1) @binding(6) var<storage> levels: array<Level>;
@group(1) @binding(7) var<storage, read_write> results: Results;

// Pixels per metre at the sphere's nearest point, or 0 when it is out of view or too small. NaN fails the tests.
fn magnification(view: u32, sphere: vec4f) -> f32 {
    for (var plane = 0u; plane < views.frusta[view].plane_count; plane++) {
        if !(dot(views.frusta[view].planes[plane], vec4f(sphere.xyz, 1)) > -sphere.w) {
            return 0;
        }
    }
    let nearest = max(distance(sphere.xyz, views.frusta[view].eye) - sphere.w, 1e-6);
    let pixels = views.frusta[view].pixels_per_metre / select(1, nearest, views.frusta[view].perspective != 0);
    return select(0, pixels, pixels * sphere.w >= views.frusta[view].smallest);
}

fn coarsest_within(part: u32, error: f32) -> u32 {
    var draw = parts[part].first_draw;
    let last = draw + parts[part].levels - 1;
    while draw < last && levels[draw + 1].error <= error {
        draw++;
    }
    return draw;
}

// No direction is stretched by more than this, even under shear.
fn largest_scale(axes: mat3x3f) -> f32 {
    let gram = transpose(axes) * axes;
    let stretches = abs(gram[0]) + abs(gram[1]) + abs(gram[2]);
    return sqrt(max(stretches.x, max(stretches.y, stretches.z)));
}

// A part as it lies in its model.
struct Placed {
    sphere: vec4f,
    scale: f32,
    handedness: f32,
}

// `bent` is the instance's pose, or 0 if it is not animated. A part that changes shape takes the whole model's sphere.
fn placed_part(part: u32, bent: u32) -> Placed {
    var placed = Placed(parts[part].sphere, parts[part].scale, parts[part].handedness);
    if bent == 0 {
        return placed;
    }
    let motion = parts[part].motion;
    if motion.skinned == 0 {
        let node = pose_matrix(bent, motion.matrix);
        let scale = largest_scale(linear_part(node));
        placed = Placed(vec4f(vec4f(placed.sphere.xyz, 1) * node, placed.sphere.w * scale), placed.scale * scale,
                        placed.handedness * sign(determinant(linear_part(node))));
    }
    if motion.skinned + motion.morph_targets != 0 {
        placed.sphere = pose_row(bent);
    }
    return placed;
}

@compute @workgroup_size(64)
fn classify(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= page_sizes[id.y / 4][id.y % 4] {
        return;
    }
    let instance = id.y * page_rows + id.x;
    let look = looks[instance].model;
    let model = models[look & 0xffff];
    if model.part_count == 0 || (look & views.excluded) != 0 {
        return;
    }
    var around = model.sphere;
    var bent = 0u;
    if model.animated != 0 {
        bent = pose_of(instance);
        if bent == 0 {
            return;
        }
        around = pose_row(bent);
    }
    let pose = poses[instance];
    let axes = linear_part(pose);
    let scale = largest_scale(axes);
    let handedness = determinant(axes);
    let whole = vec4f(vec4f(around.xyz, 1) * pose, around.w * scale);
    let opaque_parts = select(model.part_count, 0u, (look & look_translucent) != 0);

    for (var view = 0u; view < views.count; view++) {
        var pixels = magnification(view, whole);
        if pixels == 0 {
            continue;
        }
        for (var part = model.first_part; part < model.first_part + opaque_parts; part++) {
            let placed = placed_part(part, bent);
            if model.part_count > 1 {
                pixels = magnification(view, vec4f(vec4f(placed.sphere.xyz, 1) * pose, placed.sphere.w * scale));
            }
            if pixels == 0 || parts[part].levels == 0 {
                continue;
            }
            let units_per_pixel = 1 / (pixels * scale * placed.scale);
            var draw = parts[part].first_draw + parts[part].levels;
            if handedness * placed.handedness >= 0 {
                draw = coarsest_within(part, views.frusta[view].tolerance * units_per_pixel);
            }
            draw += view * views.draws_each;
            if filling == 0 {
                atomicAdd(&results.draws[draw].wanted, 1u);
            } else {
                let place = atomicAdd(&results.draws[draw].cursor, 1u);
                if place < arrayLength(&visible) {
                    visible[place] = Visible(instance, part);
                }
            }
        }
        if filling == 0 {
            atomicAdd(&results.objects, 1u);
        }
    }
}

// A primitive's draws that have instances move to the front, so that the CPU issues no more of them than there are
// instances: one, for most of a large level's meshes.
@compute @workgroup_size(64)
fn allocate(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= views.draws_each {
        return;
    }
    let base = id.y * views.draws_each;
    var front = base + id.x;
    for (var level = id.x; level < id.x + levels[id.x].draws; level++) {
        results.draws[base + level].instance_count = 0;
        let count = atomicExchange(&results.draws[base + level].wanted, 0u);
        if count == 0 {
            continue;
        }
        let first = atomicAdd(&results.listed, count);
        let fitting = min(count, arrayLength(&visible) - min(first, arrayLength(&visible)));
        atomicStore(&results.draws[base + level].cursor, first);
        atomicAdd(&results.triangles, fitting * (levels[level].index_count / 3));
        results.draws[front].index_count = levels[level].index_count;
        results.draws[front].instance_count = fitting;
        results.draws[front].first_index = levels[level].first_index;
        results.draws[front].first_visible = first;
        front++;
    }
}
