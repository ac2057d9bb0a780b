// Particles, sprites and labels in the world, through sprites.cpp.
import assert from 'node:assert/strict';
import {test} from 'node:test';

import {eventually_bright, visit} from './harness.js';

test('particles are lit and sorted, sprites show, and walls hide labels', async t => {
    const game = await visit(t, 'sprites/?--quality=max', {viewport: {width: 96, height: 96}});
    await eventually_bright(game, 0.25, 0.25, [true, false, false]);
    await eventually_bright(game, 0.75, 0.25, [false, true, false]);
    await eventually_bright(game, 0.25, 0.75, [false, false, true]);
    await eventually_bright(game, 0.75, 0.75, [false, false, false]);
    assert.deepEqual(game.errors, []);
});
