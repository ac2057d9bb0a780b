// Particles, sprites and labels in the world, through sprites.cpp.
import assert from 'node:assert/strict';
import {test} from 'node:test';

import {colour_at, eventually, visit} from './harness.js';

test('particles are lit and sorted, sprites show, and walls hide labels', async t => {
    const game = await visit(t, 'sprites/?--quality=max', {viewport: {width: 96, height: 96}});
    /** @type {(across: number, down: number, bright: boolean[]) => Promise<unknown>} */
    const shows = (across, down, bright) => eventually(
        async () =>
            colour_at(await game.picture(), across, down).every((value, i) => bright[i] ? value > 150 : value < 90),
        () => `the picture at ${across}, ${down} is not bright in just ${bright}`);

    await shows(0.25, 0.25, [true, false, false]);
    await shows(0.75, 0.25, [false, true, false]);
    await shows(0.25, 0.75, [false, false, true]);
    await shows(0.75, 0.75, [false, false, false]);
    assert.deepEqual(game.errors, []);
});
