/* The governor with no engine: a pretend game whose machine gets busy for a while. */
#include <stdio.h>

#include <tactus/control/governor.h>

int main(void) {
    /* Quality, then guessed CPU and GPU milliseconds. The pretend machine is twice as slow as guessed. */
    const tactus_level shadows[] = {{0, 0.1, 0.2}, {2, 0.4, 1.5}, {3, 0.8, 3}, {3.5, 1.5, 6}};
    const tactus_level crowd[] = {{0, 0.5, 0}, {1, 2, 0}, {1.5, 4, 0}};
    const tactus_level* knobs[] = {shadows, crowd};

    tactus_governor* governor = tactus_governor_create(1000.0 / 60, 0.003);
    tactus_governor_add_knob(governor, "shadows", shadows, 4);
    tactus_governor_add_knob(governor, "crowd", crowd, 3);

    for (int frame = 0; frame < 600; ++frame) {
        if (frame % 3 == 0) tactus_governor_think(governor, frame / 60.0);

        const double workloads[] = {1, frame >= 120 && frame < 240 ? 3 : 1};
        int levels[2];
        tactus_governor_choose(governor, workloads, levels);

        /* A real game would run those levels here, and time them. */
        const double slowness = frame >= 360 && frame < 480 ? 4 : 2;
        tactus_knob_sample samples[2];
        for (int k = 0; k < 2; ++k) {
            const tactus_level ran = knobs[k][levels[k]];
            const double scale = slowness * workloads[k];
            samples[k] = (tactus_knob_sample){levels[k], workloads[k], ran.cpu_ms * scale, ran.gpu_ms * scale};
        }
        tactus_governor_report(governor, samples, 2, 1);
    }

    tactus_decision journal[64];
    const size_t count = tactus_governor_journal(governor, 0, journal, 64);
    for (size_t i = 0; i < count; ++i) {
        char reason[160];
        tactus_governor_explain(governor, &journal[i], reason, sizeof reason);
        printf("frame %3d  %s\n", (int)journal[i].frame, reason);
    }
    tactus_governor_destroy(governor);
    return 0;
}
