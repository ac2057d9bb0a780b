// For one view: finds the particles that are in it, the light that each scatters, and the keys to sort them by.
#include "tactus/lighting.wgsl"
#include "tactus/particle_motion.wgsl"

@group(1) @binding(0) var<uniform> particle_counts: Counts;
@group(2) @binding(0) var<storage, read_write> shown_particles: array<Shown>;
// A key, and a particle.
@group(2) @binding(1) var<storage, read_write> particle_order: array<vec2u>;

// A cloud scatters this much of a beam, beside a sheet of paper that faces it.
const beam_share = 0.6;
// One that flies through a lamp would flash.
const brightest_particle = 8.0;
// Of its radius: room for the corners of a quad, and for an image that is wider than it is high.
const particle_reach = 3.0;

fn batch_of(index: u32) -> u32 {
    var range = vec2u(0, particle_counts.batches - 1);
    while range.x < range.y {
        let middle = (range.x + range.y) / 2;
        range = select(vec2u(middle + 1, range.y), vec2u(range.x, middle), index < live[middle].end);
    }
    return range.x;
}

// The picture runs from -1 to 1.
fn place_in_picture(position: vec3f) -> vec2f {
    let clip = view.clip_from_world * vec4f(position, 1);
    return clip.xy / max(clip.w, 1e-6);
}

fn reaches_picture(centre: vec3f, radius: f32) -> bool {
    let rows = transpose(view.clip_from_world);
    var planes = array(rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1]);
    var inside = view_depth(centre) + radius > view.near;
    for (var side = 0; side < 4; side++) {
        inside = inside && dot(planes[side], vec4f(centre, 1)) > -radius * length(planes[side].xyz);
    }
    return inside;
}

// Lights the six faces of a white cube. What opposite faces share comes from all around, and their differences add up
// to a beam, which is as strong from whichever side it comes.
fn scattered(among: u32, position: vec3f) -> Shown {
    let pixel = clamp(place_in_picture(position) * vec2f(0.5, -0.5) + 0.5, vec2f(0), vec2f(1)) * (view.size - 0.01);
    let fog = fog_between(view.eye, position);
    let eye = towards_eye(position);
    let surroundings = surroundings_of(Receiver(position, eye, view.eye - position, eye, 1));
    var around = vec3f(0);
    var beam_squared = vec3f(0);
    var towards = vec3f(0);
    var opposite = vec3f(0);
    for (var face = 0u; face < 6; face++) {
        let axis = select(vec3f(0), vec3f(1), vec3u(face / 2) == vec3u(0, 1, 2));
        let point = Point(position, select(-axis, axis, face % 2 == 1), vec2f(0), vec2f(0));
        let surface = matt_surface(vec3f(1), point.normal);
        let light = max(lit_among(surroundings, point, surface, pixel).rgb - fog.rgb * fog.a, vec3f(0));
        if face % 2 == 1 {
            around += min(light, opposite) / 3;
            beam_squared += (light - opposite) * (light - opposite);
            towards += axis * luminance(light - opposite);
        }
        opposite = light;
    }
    let light = around + beam_share * sqrt(beam_squared);
    let capped = light * (brightest_particle / max(luminance(light), brightest_particle));
    let slope = vec2f(dot(towards, normalize(view.right)), dot(towards, normalize(view.up))) *
                (0.5 * beam_share / max(luminance(light), 1e-6));
    return Shown(among, pack2x16float(capped.rg), pack2x16float(vec2f(capped.b, 0)), pack2x16float(slope));
}

@compute @workgroup_size(64)
fn light_particles(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= particle_counts.particles {
        return;
    }
    let among = batch_of(id.x);
    let particle = particle_of(id.x, among);
    let position = position_at(particle, particle.age);
    let trail = trail_seconds(particle);
    let speed = max(length(velocity_at(particle, particle.age)), length(velocity_at(particle, particle.age - trail)));

    var result = Shown(unseen, 0, 0, 0);
    if reaches_picture(position, particle.radius * particle_reach + speed * trail) {
        result.batch = among;
        if batches[particle.slot].glow < 1 {
            // The side that shows is seldom inside the floor or the lamp that it came from.
            result = scattered(among, position + towards_eye(position) * (0.5 * particle.radius));
        }
    }
    shown_particles[id.x] = result;

    // The distance does not change as the camera turns. The key has 12 bits for each doubling of it, furthest first.
    let away = select(view_depth(position) - view.near, distance(position, view.eye), view.perspective != 0);
    let steps = (bitcast<u32>(clamp(away, 0.0625, 4095.0)) - bitcast<u32>(0.0625f)) >> 11;
    particle_order[id.x] = vec2u(0xffffu - steps, id.x);
}
