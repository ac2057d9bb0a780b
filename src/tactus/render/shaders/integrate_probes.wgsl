// Sums a probe's rays into its maps. A thread has one direction of the irradiance.
#include "tactus/atmosphere.wgsl"
#include "tactus/probe_jobs.wgsl"

@group(1) @binding(0) var<storage, read_write> probes: Probes;

// A set that finds this much more or less than it did replaces the others, and is traced again until that stops.
const sudden_change = 0.12;
const calm_change = 0.02;
// It keeps the share of a black sky known.
const darkest_sky = 1e-5;
const threads = 32u;

// Each is weighted by the rays' solid angles, whose sum is in `light.a`.
struct RaySums {
    light: vec4f,
    unknown: vec3f,
    sky_seen: vec3f,
    sky: vec3f,
}

fn with_ray(sums: RaySums, one: RaySums, weight: f32) -> RaySums {
    return RaySums(sums.light + one.light * weight, sums.unknown + one.unknown * weight, sums.sky_seen + one.sky_seen * weight,
                   sums.sky + one.sky * weight);
}

// The sky's share is that of the channel which is most hidden, and the rest of it joins the light from surfaces.
fn irradiance_of(sums: RaySums, ambient: vec3f) -> vec4f {
    let share = -largest_channel(-sums.sky_seen / sums.sky);
    let rest = max(sums.sky_seen - share * sums.sky, vec3f(0)) * atmosphere.fill;
    return vec4f((sums.light.rgb + sums.unknown * ambient + rest) / sums.light.a, share);
}

@compute @workgroup_size(threads)
fn integrate(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) own: u32) {
    let slot = jobs.slots[group.x];
    if slot == no_probe {
        return;
    }
    let ray_set = states[slot].next_set;
    let is_new = states[slot].step == 0;
    let normal = normalize(from_octahedron(vec2f(vec2u(own % irradiance_side, own / irradiance_side)) * (2 / f32(irradiance_side - 1)) - 1));
    var facing = RaySums();
    var around = RaySums();
    var gradient = vec3f(0);
    var backs = 0u;
    for (var index = 0u; index < rays_each; index++) {
        let ray = rays[group.x * rays_each + index];
        let direction = ray_direction(index, ray_set);
        let sky = unpack_colour(ray.sky) + darkest_sky;
        let one = RaySums(vec4f(unpack_colour(ray.light), 1), unpack4x8unorm(ray.unknown).rgb, sky * f32(ray.plane == sky_plane), sky);
        backs += ray.unknown >> 31;
        facing = with_ray(facing, one, direction.w * saturate(dot(normal, direction.xyz)));
        around = with_ray(around, one, direction.w);
        gradient += direction.xyz * (direction.w * luminance(one.light.rgb));
    }
    // A new probe takes the unknown light to be its own mean, which makes a geometric series of the bounces.
    let ambient = (around.light.rgb + around.sky_seen * atmosphere.fill) / (around.light.a - around.unknown);
    let brightness = luminance(ambient) + 1e-5;
    var before = select(states[slot].brightness, vec4f(-1), is_new);
    let change = select(0, abs(brightness - before[ray_set]) / max(brightness, before[ray_set]), before[ray_set] >= 0);
    let replaces = is_new || change > sudden_change;
    storageBarrier();

    if own < irradiance_side * irradiance_side {
        let found = pack_halves(irradiance_of(facing, ambient));
        var mean = vec4f(0);
        for (var other = 0u; other < ray_sets; other++) {
            if other == ray_set || replaces {
                states[slot].sets[own][other] = found;
            }
            mean += unpack_halves(states[slot].sets[own][other]) / f32(ray_sets);
        }
        probes.all[slot].irradiance[own] = pack_halves(mean);
    }
    for (var index = own; index < rays_each && (ray_set == 0 || replaces); index += threads) {
        let ray = rays[group.x * rays_each + index];
        // One that is buried in something sees nothing.
        let plane = select(ray.plane, pack_direction(-ray_direction(index, 0u).xyz, 10u), backs > rays_each * 3 / 4);
        probes.all[slot].rays[index] = vec2u(pack_colour(unpack_colour(ray.light) + unpack4x8unorm(ray.unknown).rgb * ambient), plane);
    }
    if own != 0 {
        return;
    }
    if ray_set == 0 || replaces {
        let total = luminance(around.light.rgb + around.unknown * ambient);
        probes.all[slot].gradient = pack4x8snorm(vec4f(gradient / max(total, 1e-9), 0));
    }
    if is_new {
        probes.all[slot].born = update.step;
        if slot < grid_probes {
            probes.keys[slot / 4][slot % 4] = cell_key(states[slot].cell);
        }
    } else if replaces {
        before *= brightness / before[ray_set];
    }
    before[ray_set] = brightness;
    states[slot].brightness = before;
    let same_epoch = states[slot].epoch == update.epoch;
    states[slot].updates = select(0u, states[slot].updates + 1, same_epoch);
    states[slot].calm = select(0u, states[slot].calm + 1, same_epoch && change < calm_change);
    states[slot].next_set = (ray_set + u32(!replaces)) % ray_sets;
    states[slot].step = update.step;
    states[slot].epoch = update.epoch;
}
