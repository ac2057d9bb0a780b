#include "tactus/probe_state.wgsl"

// The steps take turns with the counts. The eyes' probes have the first places.
struct Jobs {
    listed: array<u32, 4>,
    awake: array<u32, 4>,
    // The first three are the workgroups of `trace`, and the last three those of `integrate`. A software adapter spends
    // almost as long on a workgroup that returns at once as on one that has a job.
    workgroups: array<vec4u, 4>,
    slots: array<u32>,
}

@group(0) @binding(2) var<storage> jobs: Jobs;
@group(0) @binding(3) var<storage, read_write> states: array<ProbeState>;
@group(0) @binding(4) var<storage, read_write> rays: array<Ray>;
