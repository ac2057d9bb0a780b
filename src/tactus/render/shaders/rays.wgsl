// Finds what a ray hits in the TracedScene. Every tree lies in a unit cube of its own, and all are in one buffer of rows.
//   A node has a row for each child: its box, as two 16-bit ends for each axis, and a link.
//   A triangle has three: a corner and its colour, an edge and its emission, and the other edge and its winding.
//   An instance has four: the matrix into its model's cube, and then the model's root, a tint and an emission.
#include "tactus/common.wgsl"

struct Traced {
    unit_from_world: mat3x4f,
    root: u32,
}

@group(2) @binding(0) var<uniform> traced: Traced;
@group(2) @binding(1) var<storage> trees: array<vec4u>;

// A link has its kind in the top two bits, then one less than the number of its triangles in two, and then a row.
const link_to_node = 0u;
const link_to_triangles = 1u;
const link_to_instance = 2u;
const link_row = 0xfffffffu;
// These two are no links, and lie on the stack: at its bottom, and under all of an instance's.
const end_of_ray = 0xffffffffu;
const end_of_instance = 0xfffffffeu;

struct Hit {
    distance: f32,
    // Their rows. The first is 0 for a miss.
    triangle: u32,
    instance: u32,
}

// Within one tree's cube. Distances along it stay those of the world.
struct LocalRay {
    origin: vec3f,
    direction: vec3f,
    inverse: vec3f,
}

// RGB9E5.
fn unpack_light(word: u32) -> vec3f {
    return vec3f(vec3u(word, word >> 9, word >> 18) & vec3u(511)) * exp2(f32(word >> 27) - 24);
}

fn local_ray(matrix: mat3x4f, origin: vec3f, direction: vec3f) -> LocalRay {
    let turned = vec4f(direction, 0) * matrix;
    return LocalRay(vec4f(origin, 1) * matrix, turned, 1 / select(turned, vec3f(1e-20), abs(turned) < vec3f(1e-20)));
}

fn instance_matrix(row: u32) -> mat3x4f {
    return mat3x4f(bitcast<vec4f>(trees[row]), bitcast<vec4f>(trees[row + 1]), bitcast<vec4f>(trees[row + 2]));
}

// Negative if the ray does not enter it before `furthest`.
fn box_entry(ray: LocalRay, box: vec3u, furthest: f32) -> f32 {
    let low = (vec3f(box & vec3u(0xffff)) * (1.0 / 65535) - ray.origin) * ray.inverse;
    let high = (vec3f(box >> vec3u(16)) * (1.0 / 65535) - ray.origin) * ray.inverse;
    let enters = max(largest_channel(min(low, high)), 0);
    let leaves = min(-largest_channel(-max(low, high)), furthest);
    return select(-1, enters, enters <= leaves);
}

// From either side, after Möller and Trumbore. It is negative for a miss. Triangles overlap by a hair, so that no ray
// slips between two.
fn triangle_distance(ray: LocalRay, row: u32) -> f32 {
    const hair = 1e-5;
    let offset = ray.origin - bitcast<vec3f>(trees[row].xyz);
    let first = bitcast<vec3f>(trees[row + 1].xyz);
    let second = bitcast<vec3f>(trees[row + 2].xyz);
    let p = cross(ray.direction, second);
    let q = cross(offset, first);
    let determinant = dot(first, p);
    let at = vec3f(dot(offset, p), dot(ray.direction, q), dot(second, q)) / determinant;
    return select(-1, at.z, determinant != 0 && min(at.x, at.y) >= -hair && at.x + at.y <= 1 + hair);
}

// With `any_will_do` it need not be the nearest.
fn cast_ray(origin: vec3f, direction: vec3f, furthest: f32, any_will_do: bool) -> Hit {
    var hit = Hit(furthest, 0, 0);
    // Twice `BvhBuilder::deepest`, and the two ends.
    var stack: array<u32, 46>;
    stack[0] = end_of_ray;
    var height = 1u;
    let in_scene = local_ray(traced.unit_from_world, origin, direction);
    var ray = in_scene;
    var instance = 0u;
    var link = traced.root;
    // A GPU's watchdog would end a ray that never did.
    for (var steps = 0; steps < 2048 && link != end_of_ray; steps++) {
        let row = link & link_row;
        let kind = link >> 30;
        var next = end_of_ray;
        if kind == link_to_node {
            let first = trees[row];
            let second = trees[row + 1];
            let entries = vec2f(box_entry(ray, first.xyz, hit.distance), box_entry(ray, second.xyz, hit.distance));
            let swapped = entries.x < 0 || (entries.y >= 0 && entries.y < entries.x);
            next = select(end_of_ray, select(first.w, second.w, swapped), max(entries.x, entries.y) >= 0);
            if min(entries.x, entries.y) >= 0 {
                stack[height] = select(second.w, first.w, swapped);
                height++;
            }
        } else if kind == link_to_triangles {
            for (var triangle = row; triangle <= row + 3 * ((link >> 28) & 3); triangle += 3) {
                let distance = triangle_distance(ray, triangle);
                if distance >= 0 && distance < hit.distance {
                    hit = Hit(distance, triangle, instance);
                }
            }
            height = select(height, 1u, any_will_do && hit.triangle != 0);
        } else if kind == link_to_instance {
            instance = row;
            ray = local_ray(instance_matrix(row), origin, direction);
            next = trees[row + 3].x;
            stack[height] = end_of_instance;
            height++;
        } else {
            ray = in_scene;
        }
        if next == end_of_ray {
            height--;
            next = stack[height];
        }
        link = next;
    }
    return hit;
}

struct HitSurface {
    // On the side that the ray came from.
    normal: vec3f,
    colour: vec3f,
    emission: vec3f,
    is_back: bool,
}

fn surface_at_hit(hit: Hit, direction: vec3f) -> HitSurface {
    let first = trees[hit.triangle + 1];
    let second = bitcast<vec4f>(trees[hit.triangle + 2]);
    let across = cross(unit(bitcast<vec3f>(first.xyz)), unit(second.xyz));
    let normal = unit((instance_matrix(hit.instance) * across).xyz);
    let instance_light = trees[hit.instance + 3];
    return HitSurface(faceForward(normal, direction, normal), unpack_light(trees[hit.triangle].w) * unpack_light(instance_light.y),
                      unpack_light(first.w) + unpack_light(instance_light.z), dot(normal, direction) * second.w > 0);
}
