// Gives slots to the probes that were asked for, and lists those that this step traces.
#include "tactus/probe_demand.wgsl"
#include "tactus/probe_state.wgsl"

// `Jobs` in probe_jobs.wgsl.
struct JobLists {
    listed: array<atomic<u32>, 4>,
    awake: array<atomic<u32>, 4>,
    workgroups: array<array<atomic<u32>, 4>, 4>,
    slots: array<u32>,
}

@group(0) @binding(2) var<storage, read_write> jobs: JobLists;
@group(0) @binding(3) var<storage, read_write> states: array<ProbeState>;
@group(0) @binding(4) var<storage, read_write> probes: Probes;

// A probe that nothing has read for this many steps is not kept up to date, and may lose its slot.
const patience = 64u;
// Neighbours can keep each other changing for ever.
const most_updates = 24u;

fn is_asleep(slot: u32) -> bool {
    return (states[slot].calm >= ray_sets || states[slot].updates >= most_updates) && states[slot].epoch == update.epoch;
}

// Periods are powers of two, so no probe loses its turn when they change.
fn has_turn(slot: u32, period: u32) -> bool {
    return (((slot * 0x9e3779b1u) >> 16) + update.step) % period == 0;
}

fn list(slot: u32) {
    let place = atomicAdd(&jobs.listed[update.step % 4], 1u);
    if place < update.capacity {
        jobs.slots[eye_probes + place] = slot;
        atomicMax(&jobs.workgroups[update.step % 4][1], eye_probes + place + 1);
    }
}

fn admit_to(bucket: u32, cell: vec4i, by_pixel: bool) {
    var slot = no_probe;
    var longest_idle = patience;
    for (var other = 4 * bucket; other < 4 * bucket + 4; other++) {
        if states[other].taken != 0 && all(states[other].cell == cell) {
            return;
        }
        let idle = select(update.step - atomicLoad(&demand.used[other]), 0xffffffffu, states[other].taken == 0);
        if idle > longest_idle {
            slot = other;
            longest_idle = idle;
        }
    }
    if slot == no_probe {
        return;
    }
    probes.keys[bucket][slot % 4] = 0;
    states[slot].cell = cell;
    states[slot].position = cell_position(cell);
    states[slot].taken = 1;
    states[slot].step = 0;
    states[slot].epoch = 0;
    states[slot].next_set = 0;
    atomicStore(&demand.used[slot], update.step);
    atomicStore(&demand.seen[slot], select(0u, update.step, by_pixel));
}

fn follow_eye(eye: u32) {
    let slot = grid_probes + eye;
    let position = update.eyes[eye].xyz;
    let moved = distance(position, states[slot].position);
    jobs.slots[eye] = select(no_probe, slot, update.eyes[eye].w != 0 && (moved > 0 || !is_asleep(slot)));
    states[slot].position = position;
    if moved > 0 || update.eyes[eye].w == 0 {
        states[slot].epoch = 0;
    }
    // After a jump it starts afresh.
    if moved > 2 || update.eyes[eye].w == 0 {
        states[slot].step = 0;
    }
}

// New probes come first.
@compute @workgroup_size(64)
fn admit(@builtin(global_invocation_id) id: vec3u) {
    if id.x == 0 {
        atomicStore(&jobs.listed[(update.step + 1) % 4], 0u);
        atomicStore(&jobs.awake[(update.step + 1) % 4], 0u);
        atomicStore(&jobs.workgroups[(update.step + 1) % 4][1], 0u);
    }
    if id.x < 4 {
        atomicMax(&jobs.workgroups[update.step % 4][id.x], vec4u(rays_each / 64, eye_probes, 1, 1)[id.x]);
    }
    if id.x < eye_probes {
        follow_eye(id.x);
    }
    for (var lane = 4 * id.x; lane < 4 * id.x + 4; lane++) {
        if atomicLoad(&demand.requests[lane][0]) != 0 {
            let words = vec3u(atomicExchange(&demand.requests[lane][0], 0u), atomicExchange(&demand.requests[lane][1], 0u),
                              atomicExchange(&demand.requests[lane][2], 0u));
            if cell_bucket(requested_cell(words)) == id.x {
                admit_to(id.x, requested_cell(words), (words.x >> 31) != 0);
            }
        }
    }
    for (var slot = 4 * id.x; slot < 4 * id.x + 4; slot++) {
        if states[slot].taken != 0 && states[slot].step == 0 && has_turn(slot, max(update.period, 1u)) {
            list(slot);
        }
    }
}

@compute @workgroup_size(64)
fn choose(@builtin(global_invocation_id) id: vec3u) {
    let slot = id.x;
    if states[slot].step == 0 || is_asleep(slot) || atomicLoad(&demand.used[slot]) + patience < states[slot].step {
        return;
    }
    atomicAdd(&jobs.awake[update.step % 4], 1u);
    // The first step after a change has no count of those that it woke.
    let awake = atomicLoad(&jobs.awake[(update.step + 3) % 4]);
    let turns = select(grid_probes, awake, awake > 0) / update.budget;
    let period = select(1u, 2u << firstLeadingBit(turns), turns > 0);
    if has_turn(slot, select(period, update.period, update.period > 0)) {
        list(slot);
    }
}
