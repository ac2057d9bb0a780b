// Views, occlusion culling, cached shadows and the history, through views.cpp.
import assert from 'node:assert/strict';
import {test} from 'node:test';

import {colour_at, eventually, visit} from './harness.js';

test('two views with a history', async t => {
    const game = await visit(t, 'views/?--quality=max', {viewport: {width: 192, height: 96}});
    /** @type {(across: number, down: number, bright: boolean[]) => Promise<unknown>} */
    const shows = (across, down, bright) => eventually(
        async () =>
            colour_at(await game.picture(), across, down).every((value, i) => bright[i] ? value > 150 : value < 90),
        () => `the picture at ${across}, ${down} is not bright in just ${bright}`);

    await t.test('draw neither what is hidden nor shadows that are cached', async () => {
        await game.prints('2 objects and 0 shadow maps');
        await shows(0.25, 0.5, [true, false, false]);
        await shows(0.25, 0.12, [false, true, false]);
        await shows(0.75, 0.5, [false, false, false]);
        await shows(0.75, 0.05, [true, true, true]);
    });

    await t.test('follow when the wall and the caster go', async () => {
        await game.page.keyboard.press('x');
        await shows(0.25, 0.5, [false, false, true]);
        await shows(0.75, 0.5, [true, true, true]);
        assert.deepEqual(game.errors, []);
    });
});
