#include "tactus/probe_state.wgsl"

// The steps take turns with the counts. The eyes' probes have the first places.
struct Jobs {
    listed: array<u32, 4>,
    awake: array<u32, 4>,
    slots: array<u32>,
}

@group(0) @binding(2) var<storage> jobs: Jobs;
@group(0) @binding(3) var<storage, read_write> states: array<ProbeState>;
@group(0) @binding(4) var<storage, read_write> rays: array<Ray>;

fn slot_of_job(job: u32) -> u32 {
    return select(no_probe, jobs.slots[job], job < eye_probes + jobs.listed[update.step % 4]);
}
