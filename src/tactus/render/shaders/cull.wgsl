// Finds the parts that any number of views draw, and counts them for each draw. With occlusion culling, `classify`
// takes what last frame's depth does not hide, and `retest` takes from the rest what this frame's does not. So last
// frame's depth only saves work, and nothing is missing whatever has changed since.
#include "tactus/deformation.wgsl"
#include "tactus/draw_lists.wgsl"
#include "tactus/occluders.wgsl"

struct Model {
    sphere: vec4f,
    box_centre: vec3f,
    first_part: u32,
    box_half_size: vec3f,
    part_count: u32,
    animated: u32,
}

// A uniform, since the eight storage buffers that core WebGPU allows are taken.
@group(0) @binding(1) var<uniform> page_sizes: array<vec4u, 683>;
@group(1) @binding(3) var<storage> models: array<Model>;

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

// `skeleton` is the instance's pose, or 0 if it is not animated. A part that changes shape takes the whole model's sphere.
fn placed_part(part: u32, skeleton: u32) -> Placed {
    var placed = Placed(parts[part].sphere, parts[part].scale, parts[part].handedness);
    if skeleton == 0 {
        return placed;
    }
    let motion = parts[part].motion;
    if motion.skinned == 0 {
        let node = pose_matrix(skeleton, motion.matrix);
        let scale = largest_scale(linear_part(node));
        placed = Placed(vec4f(vec4f(placed.sphere.xyz, 1) * node, placed.sphere.w * scale), placed.scale * scale,
                        placed.handedness * sign(determinant(linear_part(node))));
    }
    if part_bends(motion) {
        placed.sphere = pose_row(skeleton);
    }
    return placed;
}

fn placed_sphere(sphere: vec4f, pose: mat3x4f, scale: f32) -> vec4f {
    return vec4f(vec4f(sphere.xyz, 1) * pose, sphere.w * scale);
}

// An animated instance has only spheres.
fn test_bounds(centre: vec3f, half_size: vec3f, sphere: vec4f, pose: mat3x4f, animated: bool) -> u32 {
    let axes = linear_part(pose);
    let box = mat3x3f(axes[0] * half_size.x, axes[1] * half_size.y, axes[2] * half_size.z);
    let ball = occluders.axes * sphere.w;
    return test_box(select(vec4f(centre, 1) * pose, sphere.xyz, animated),
                    mat3x3f(select(box[0], ball[0], animated), select(box[1], ball[1], animated), select(box[2], ball[2], animated)));
}

fn waits_for_late_pass(verdict: u32, radius_pixels: f32) -> bool {
    return verdict == is_hidden || (verdict == is_unknown && radius_pixels < views.occluder_radius);
}

fn offer(candidate: Candidate) {
    let place = atomicAdd(&results.candidates, 1u);
    if place >= arrayLength(&candidates) {
        return;
    }
    candidates[place] = candidate;
    if (candidate.draw & put_off) == 0 {
        atomicAdd(&results.draws[candidate.draw].wanted, 1u);
    }
}

// Whether the view is a lamp's shadow map, from inside this instance. The radius is `InstanceData::largest_housing`.
fn is_housing(view: u32, model_and_flags: u32, sphere: vec4f) -> bool {
    return (model_and_flags & instance_has_lamp) != 0 && (views.frusta[view].flag_mask & instance_casts_no_shadow) != 0 &&
           views.frusta[view].perspective != 0 && sphere.w <= 2 && distance(sphere.xyz, views.frusta[view].eye) <= sphere.w;
}

@compute @workgroup_size(64)
fn classify(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= page_sizes[id.y / 4][id.y % 4] {
        return;
    }
    let instance = id.y * page_rows + id.x;
    let model_and_flags = instance_data[instance].model;
    let model = models[model_and_flags & 0xffff];
    if model.part_count == 0 {
        return;
    }
    var around = model.sphere;
    var figure = Figure();
    if model.animated != 0 {
        figure = figure_of(instance);
        if figure.parts == 0 {
            return;
        }
        around = pose_row(figure.pose);
    }
    let pose = poses[instance];
    let scale = largest_scale(linear_part(pose));
    let handedness = determinant(linear_part(pose));
    let whole = placed_sphere(around, pose, scale);
    let opaque_parts = select(model.part_count, 0u, (model_and_flags & instance_translucent) != 0);

    for (var view = 0u; view < views.count; view++) {
        if (model_and_flags & views.frusta[view].flag_mask) != views.frusta[view].flags || (model_and_flags & views.frusta[view].layers) == 0 {
            continue;
        }
        var pixels = magnification(view, whole);
        if pixels == 0 || is_housing(view, model_and_flags, whole) {
            continue;
        }
        var all_put_off = false;
        if views.occluder_radius > 0 {
            all_put_off = waits_for_late_pass(test_bounds(model.box_centre, model.box_half_size, whole, pose, model.animated != 0), pixels * whole.w);
        }
        var counted = !all_put_off;
        for (var part = model.first_part; part < model.first_part + opaque_parts; part++) {
            let placed = placed_part(part, figure.pose);
            let sphere = placed_sphere(placed.sphere, pose, scale);
            if model.part_count > 1 {
                pixels = magnification(view, sphere);
            }
            if pixels == 0 || parts[part].levels == 0 {
                continue;
            }
            var draw = parts[part].first_draw + parts[part].levels;
            if handedness * placed.handedness >= 0 {
                draw = coarsest_within(part, views.frusta[view].tolerance / (pixels * scale * placed.scale));
                if model.animated != 0 {
                    draw = max(draw, parts[part].first_draw + skinned_part(figure, part).level);
                }
            }
            var later = all_put_off;
            if !later && views.occluder_radius > 0 && model.part_count > 1 && model.animated == 0 {
                later = waits_for_late_pass(test_bounds(parts[part].box_centre, parts[part].box_half_size, sphere, pose, false), pixels * sphere.w);
            }
            offer(Candidate(instance, part, (draw + view * views.draws_each) | select(0u, put_off, later) | select(counts_object, 0u, counted)));
            counted = true;
        }
        // One that is only blended is drawn by the CPU's list, whatever hides it.
        if !all_put_off || !counted {
            atomicAdd(&results.objects, 1u);
        }
    }
}

// The second phase has the draws of a second view.
@compute @workgroup_size(64)
fn retest(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let count = min(atomicLoad(&results.candidates), arrayLength(&candidates));
    for (var index = id.x; index < count; index += 64 * groups.x) {
        let candidate = candidates[index];
        if (candidate.draw & put_off) == 0 {
            continue;
        }
        let model = models[instance_data[candidate.instance].model & 0xffff];
        let pose = poses[candidate.instance];
        let scale = largest_scale(linear_part(pose));
        var around = model.sphere;
        var skeleton = 0u;
        if model.animated != 0 {
            skeleton = figure_of(candidate.instance).pose;
            around = pose_row(skeleton);
        }
        let part = candidate.part;
        let sphere = placed_sphere(placed_part(part, skeleton).sphere, pose, scale);
        let shows = test_bounds(parts[part].box_centre, parts[part].box_half_size, sphere, pose, skeleton != 0) != is_hidden;
        let draw = candidate.draw & draw_bits;
        if shows {
            candidates[index].draw = (draw + views.draws_each) | drawn_late;
            atomicAdd(&results.draws[draw + views.draws_each].wanted, 1u);
        } else {
            atomicAdd(&results.hidden_triangles, levels[draw].index_count / 3);
        }
        if (candidate.draw & counts_object) != 0 &&
           (shows || (model.part_count > 1 &&
                      test_bounds(model.box_centre, model.box_half_size, placed_sphere(around, pose, scale), pose, skeleton != 0) != is_hidden)) {
            atomicAdd(&results.objects, 1u);
        }
    }
}
