// The display's rate, from a model of how a browser hands out refreshes.
import assert from 'node:assert/strict';
import {test} from 'node:test';

import {Refresh} from '../../src/tactus/platform/web/refresh.js';

class Browser {
    refresh = new Refresh();
    now = 0;
    rests = 0;

    /**
     * A frame's work takes whole refreshes. Stamps are rounded to a millisecond, as Firefox's are.
     * @param {{hz: number, seconds: number, cpu_ms?: number, gpu_ms?: number}} run
     */
    play({hz, seconds, cpu_ms = 2, gpu_ms = 2}) {
        for (const end = this.now + 1000 * seconds; this.now < end;) {
            this.refresh.note(Math.round(this.now));
            const works = !this.refresh.resting;
            works ? this.refresh.note_work(cpu_ms) : ++this.rests;
            this.now += (works ? Math.ceil(Math.max(cpu_ms, gpu_ms) * hz / 1000) : 1) * 1000 / hz;
        }
        return this.refresh.hz;
    }
}

test('the refresh rate follows power saving and a move to another display, both ways', () => {
    const browser = new Browser();
    for (const hz of [60, 30, 60, 144, 60, 120, 50]) {
        const found = browser.play({hz, seconds: 4});
        assert.ok(Math.abs(found - hz) <= 1, `${hz} was taken for ${found}`);
    }
});

test('a heavy game does not pass for a slow display, and is seldom interrupted', () => {
    for (const work of [{cpu_ms: 25}, {gpu_ms: 25}]) {
        const browser = new Browser();
        assert.equal(browser.play({hz: 60, seconds: 600, ...work}), 60);
        assert.ok(browser.rests <= (work.cpu_ms ? 0 : 50), `it rested for ${browser.rests} refreshes`);
    }
});
