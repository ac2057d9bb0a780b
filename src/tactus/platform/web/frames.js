// Runs the game's frames on the display's beat, and stops its clock while the page is hidden.

/** @import {Program} from '../../core/web/program.d.ts' */

/** A page cannot ask for the display's rate. It is taken to be 60, until refreshes come steadily faster. */
export class Refresh {
    hz = 60;
    /** @type {number[]} */ stamps = [];

    /** @param {number} stamp */
    note(stamp) {
        if (this.stamps.push(stamp) < 32) return;
        const stamps = this.stamps.splice(0), gaps = stamps.slice(1).map((later, i) => later - stamps[i]);
        const mean = (stamp - stamps[0]) / gaps.length;
        const steady = gaps.every(gap => Math.abs(gap - mean) < 0.4 * mean);
        if (steady && 1000 / mean > 1.05 * this.hz) this.hz = Math.round(1000 / mean);
    }

    /** For when the page may have moved to a slower display. */
    reset() {
        this.hz = 60;
        this.stamps = [];
    }
}

/**
 * @param {Program} program
 * @param {Awaited<ReturnType<typeof import('../../gpu/web/gpu.js').open_gpu>>} gpu
 * @param {Refresh} refresh
 * @param {{shown(): void, closing(): void, ended(exit_code: number): void, failed(error: unknown): void}} tell
 */
export function frames_part(program, gpu, refresh, tell) {
    let started = false, over = false, hidden_ms = 0;
    let hidden_since = document.hidden ? performance.now() : undefined;
    /** Returns the milliseconds that the game wants before the next. */
    let run_frame = () => 0;

    document.addEventListener('visibilitychange', () => {
        if (hidden_since !== undefined) hidden_ms += performance.now() - hidden_since;
        hidden_since = document.hidden ? performance.now() : undefined;
        // One frame, which draws nothing, lets the game see its keys released and pause itself.
        if (document.hidden) run_frame();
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
                if (document.hidden || stamp < due - period / 2 || gpu.unfinished_frames() >= most_in_flight) return;
                const interval = run_frame();
                due = interval < 1.02 * period ? 0 : Math.max(due, stamp - period / 4) + interval;
                if (shown || over || program.wasmTable.get(is_loading)(loop)) return;
                shown = true;
                gpu.finished().then(tell.shown);
            };
            requestAnimationFrame(on_refresh);
        },
    };
}
