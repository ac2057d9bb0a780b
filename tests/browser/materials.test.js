// Glass, a clear coat, a decal and a game's shader under an image, through materials.cpp.
import assert from 'node:assert/strict';
import {test} from 'node:test';

import {eventually_bright, visit} from './harness.js';

test('materials keep within what a browser allows, and show their colours', async t => {
    const game = await visit(t, 'materials/?--quality=max', {viewport: {width: 128, height: 64}});
    await eventually_bright(game, 0.5, 0.05, [true, true, true]);
    await eventually_bright(game, 0.125, 0.5, [true, false, false]);
    await eventually_bright(game, 0.375, 0.5, [false, true, false]);
    await eventually_bright(game, 0.625, 0.5, [false, false, true]);
    await eventually_bright(game, 0.875, 0.5, [true, true, false]);
    await eventually_bright(game, 0.875, 0.3, [true, true, true]);
    assert.deepEqual(game.errors, []);
});
