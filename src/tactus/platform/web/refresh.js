// The display's rate, which a page cannot ask for.

const window_length = 32, rest_length = 6;
/** In milliseconds: from one rest that finds nothing to the next, at first and at most. */
const shortest_pause = 5_000, longest_pause = 320_000;

/** @type {(stamps: number[]) => number[]} */
const gaps_of = stamps => stamps.slice(1).map((later, i) => later - stamps[i]);

/**
 * It is taken to be 60 until refreshes come steadily faster, or slower even while the game rests. A browser also holds
 * refreshes back for a game that is too heavy, and that must not pass for a slow display.
 */
export class Refresh {
    hz = 60;
    /** @type {number[]} */ stamps = [];
    busy_ms = 0;
    /** The mean gap that made it rest. While that is not 0, the game must skip its frames. */
    suspected_ms = 0;
    next_rest = 0;
    pause = shortest_pause;

    get resting() {
        return this.suspected_ms !== 0;
    }

    /** @param {number} stamp */
    note(stamp) {
        if (this.stamps.push(stamp) < (this.resting ? rest_length : window_length)) return;
        const gaps = gaps_of(this.stamps.splice(0)), busy_ms = this.busy_ms;
        this.busy_ms = 0;
        if (this.resting) return this.end_rest(stamp, Math.min(...gaps.slice(-3)));
        const mean = gaps.reduce((sum, gap) => sum + gap) / gaps.length;
        if (!gaps.every(gap => Math.abs(gap - mean) < 0.4 * mean)) return;
        if (1000 / mean > 1.05 * this.hz) this.hz = Math.round(1000 / mean);
        const script_is_light = busy_ms / window_length < 0.9 * 1000 / this.hz;
        if (1000 / mean < 0.9 * this.hz && script_is_light && stamp >= this.next_rest) this.suspected_ms = mean;
    }

    /**
     * How long a frame kept the page's script busy.
     * @param {number} milliseconds
     */
    note_work(milliseconds) {
        this.busy_ms += milliseconds;
    }

    /**
     * @param {number} stamp
     * @param {number} gap_ms
     */
    end_rest(stamp, gap_ms) {
        if (1000 / gap_ms < 0.9 * this.hz) {
            // Stamps are rounded, so the longer measure is the better.
            this.hz =
                Math.max(1, Math.round(1000 * Math.max(1, Math.round(this.suspected_ms / gap_ms)) / this.suspected_ms));
            this.pause = shortest_pause;
        } else {
            this.next_rest = stamp + this.pause;
            this.pause = Math.min(2 * this.pause, longest_pause);
        }
        this.suspected_ms = 0;
    }

    /** For when the page may have moved to another display. */
    reset() {
        Object.assign(this, new Refresh());
    }
}
