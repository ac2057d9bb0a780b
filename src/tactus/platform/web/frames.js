// Runs the game's frames on the display's beat, and stops its clock while the page is hidden.

/** @import {Program} from '../../core/web/program.d.ts' */

/**
 * @param {Program} program
 * @param {Awaited<ReturnType<typeof import('../../gpu/web/gpu.js').open_gpu>>} gpu
 * @param {import('./refresh.js').Refresh} refresh
 * @param {import('./visibility.js').Visibility} visibility
 * @param {{shown(): void, closing(): void, ended(exit_code: number): void, failed(error: unknown): void}} tell
 */
export function frames_part(program, gpu, refresh, visibility, tell) {
    let started = false, over = false, hidden_ms = 0;
    let hidden_since = visibility.hidden ? performance.now() : undefined;
    /** Returns the milliseconds that the game wants before the next. */
    let run_frame = () => 0;

    visibility.addEventListener('change', () => {
        if (hidden_since !== undefined) hidden_ms += performance.now() - hidden_since;
        hidden_since = visibility.hidden ? performance.now() : undefined;
        // One frame, which draws nothing, lets the game see its keys released and pause itself.
        if (visibility.hidden) run_frame();
    });
    addEventListener('pagehide', event => {
        if (event.persisted) return;
        tell.closing();
        run_frame();
    });

    return {
        has_started: () => started,
        stop: () => void (over = true),
        now: () => (hidden_since ?? performance.now()) - hidden_ms,

        /** @type {(frame: number, finish: number, is_loading: number, loop: number, most_in_flight: number) => void} */
        start(frame, finish, is_loading, loop, most_in_flight) {
            started = true;
            run_frame = () => {
                if (over || gpu.is_lost()) return 0;
                try {
                    const interval = program.wasmTable.get(frame)(loop);
                    if (interval >= 0) return interval;
                    over = true;
                    const exit_code = program.wasmTable.get(finish)(loop);
                    gpu.finished().then(() => tell.ended(exit_code));
                } catch (error) {
                    tell.failed(error);
                }
                return 0;
            };

            let due = 0, shown = false;
            const on_refresh = (/** @type {number} */ stamp) => {
                if (over) return;
                requestAnimationFrame(on_refresh);
                refresh.note(stamp);
                const period = 1000 / refresh.hz;
                if (visibility.hidden || refresh.resting || stamp < due - period / 2) return;
                if (gpu.unfinished_frames() >= most_in_flight) return gpu.nudge();
                const began = performance.now(), interval = run_frame();
                refresh.note_work(performance.now() - began);
                due = interval < 1.02 * period ? 0 : Math.max(due, stamp - period / 4) + interval;
                if (shown || over || program.wasmTable.get(is_loading)(loop)) return;
                shown = true;
                gpu.finished().then(tell.shown);
            };
            requestAnimationFrame(on_refresh);
        },
    };
}
