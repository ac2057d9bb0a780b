// Casts each listed probe's rays, and lights what they hit. Other probes light it too, so every update adds a bounce.
#include "tactus/atmosphere.wgsl"
#include "tactus/lights.wgsl"
#include "tactus/probe_jobs.wgsl"
#include "tactus/probe_requests.wgsl"
#include "tactus/rays.wgsl"

// With more, light would never die out.
const whitest = 0.92;
// About the angle between two rays.
const ray_spread = 0.2;
// One ray that finds a tiny, bright thing must not light the room.
const brightest_ray = 64.0;
const endless = 1e9;

// Light that only arrives if its way is clear.
struct Beam {
    light: vec3f,
    towards: vec3f,
    length: f32,
}

// `footprint` is the width of the surface that the ray stands for.
fn direct_light(position: vec3f, normal: vec3f, footprint: f32, first_noise: f32) -> vec3f {
    var sum = vec3f(0);
    // The sun's, and one of the lamps', which stands for all of them that cast shadows.
    var beams = array<Beam, 2>();
    for (var index = 0u; index < atmosphere.sun_count; index++) {
        let light = atmosphere.suns[index].colour * saturate(dot(normal, atmosphere.suns[index].towards));
        if index == 0 && atmosphere.sun_shadows != 0 {
            beams[0] = Beam(light, atmosphere.suns[0].towards, endless);
        } else {
            sum += light;
        }
    }
    var total = 0.0;
    var noise = first_noise;
    for (var index = 0u; index < update.light_count; index++) {
        let offset = lights[index].position.xyz - position;
        let height = dot(offset, normal);
        if height <= 0 || dot(offset, offset) * lights[index].position.w >= 1 {
            continue;
        }
        // Rays would hit or miss the bright spot behind a torch. From further off, it gives the wall as much light.
        let lifted = offset + normal * max(footprint - height, 0);
        let lamp = lights[index];
        let light = lamp.colour.rgb * (light_window(lamp, unit(offset), dot(offset, offset)) * dot(unit(lifted), normal) / dot(lifted, lifted));
        if lamp.colour.w < 0 {
            sum += light;
            continue;
        }
        let weight = luminance(light) + 1e-12;
        total += weight;
        let chance = weight / total;
        if noise < chance {
            beams[1] = Beam(light / weight, unit(offset), length(offset));
        }
        noise = min(select((noise - chance) / max(1 - chance, 1e-6), noise / chance, noise < chance), 0.9999);
    }
    beams[1].light *= total;
    let start = position + normal * (1e-3 * footprint + 2e-5 * largest_channel(abs(position)) + 1e-4);
    for (var index = 0; index < 2; index++) {
        let beam = beams[index];
        if luminance(beam.light) > 0 && cast_ray(start, beam.towards, beam.length, true).triangle == 0 {
            sum += beam.light;
        }
    }
    return sum / pi;
}

fn pack_plane(normal: vec3f, hit_distance: f32, direction: vec3f, spacing: f32) -> u32 {
    let steps = u32(min(-dot(normal, direction) * hit_distance / spacing, 2) * plane_steps);
    // What is further lies behind all that the probe lights, though its plane may not.
    return select(far_plane, pack_direction(normal, 10u) | (steps << 20), hit_distance < 2.5 * spacing);
}

@compute @workgroup_size(64)
fn trace(@builtin(global_invocation_id) id: vec3u) {
    let slot = jobs.slots[id.y];
    if slot == no_probe {
        return;
    }
    let origin = states[slot].position;
    let ray_set = states[slot].next_set;
    let direction = ray_direction(id.x, ray_set).xyz;
    var ray = Ray(0, sky_plane, 0, pack_colour(sky_radiance(direction, 0.3)));
    let hit = cast_ray(origin, direction, endless, false);
    if hit.triangle != 0 {
        let surface = surface_at_hit(hit, direction);
        let receiver = Receiver(origin + direction * hit.distance, surface.normal, -direction * hit.distance, vec3f(0), 1);
        // A probe that pixels read asks for coarser ones where its rays end. Those ask for no more.
        let leads = slot < grid_probes && atomicLoad(&demand.seen[min(slot, grid_probes - 1)]) > max(update.step, 128u) - 128;
        let own_level = select(i32(bounce.first_level), states[slot].cell.w, slot < grid_probes);
        let level = max(own_level + i32(leads), i32(ceil(log2(max(hit.distance, 1e-3) / 6))));
        let lookup = lookup_for(receiver);
        var gathered = with_grid(Gathered(Surroundings(), 1, 0), receiver, lookup, level, 1);
        if leads && (gathered.missing > 0.01 || (id.x + update.step) % 4 == 0) {
            ask_around(receiver, level, false);
        }
        // Where no other probe knows the light, it is taken to be this one's.
        var unknown = gathered.missing + gathered.hidden;
        if states[slot].step != 0 {
            gathered.sum.diffuse += irradiance_in(slot, lookup.diffuse) * unknown;
            unknown = 0;
        }
        let noise = fract(f32(id.x * ray_sets + ray_set) * 0.618034);
        let arriving = gathered.sum.diffuse.rgb + gathered.sum.diffuse.a * sky_irradiance(surface.normal) +
                       direct_light(receiver.position, surface.normal, ray_spread * hit.distance, noise);
        let colour = min(surface.colour, vec3f(whitest));
        let light = surface.emission + colour * arriving;
        ray.light = pack_colour(light * (brightest_ray / max(largest_channel(light), brightest_ray)));
        ray.plane = pack_plane(surface.normal, hit.distance, direction, exp2(f32(own_level)));
        ray.unknown = pack4x8unorm(vec4f(colour * unknown, f32(surface.is_back)));
    }
    rays[id.y * rays_each + id.x] = ray;
}
