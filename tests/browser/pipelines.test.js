// Pipelines come by promise, and frames go on meanwhile.
import assert from 'node:assert/strict';
import {test} from 'node:test';

import {colour_at, eventually, visit} from './harness.js';

/** Runs in the page. It withholds promised pipelines between `hold` and `release`, and tells of any that block. */
function hold_pipelines() {
    let release = () => {}, gate = Promise.resolve();
    const hold = () => void (gate = new Promise(resolve => release = resolve));
    hold();
    addEventListener('hold', hold);
    addEventListener('release', () => release());
    const device = /** @type {Record<string, any>} */ (GPUDevice.prototype);
    for (const name of ['createRenderPipeline', 'createComputePipeline']) {
        const now = device[name], later = device[`${name}Async`];
        device[name] = function(/** @type {unknown} */ descriptor) {
            console.log('a pipeline blocked');
            return now.call(this, descriptor);
        };
        device[`${name}Async`] = function(/** @type {unknown} */ descriptor) {
            const pipeline = later.call(this, descriptor);
            return gate.then(() => pipeline);
        };
    }
}

test('a game whose pipelines are slow to come', async t => {
    const game = await visit(t, 'probe/?--quality=min&--bounce', {prepare: page => page.addInitScript(hold_pipelines)});
    const signal = (/** @type {string} */ name) => game.page.evaluate(name => dispatchEvent(new Event(name)), name);
    /** @type {(channel: number) => Promise<unknown>} */
    const shows = channel => eventually(async () => {
        const colour = colour_at(await game.picture(), 0.5, 0.5);
        return colour.every((value, i) => i === channel ? value > 150 : value < 90);
    }, () => `channel ${channel} does not fill the middle of the picture`);

    await t.test('stays on its loading screen, and starts with its whole scene', async () => {
        await eventually(() => game.frames > 5, () => 'no loading frames ran');
        assert.ok(!game.lines.some(line => line === 'state running' || line.startsWith('window ')));
        await signal('release');
        await game.prints('state running');
        await shows(0);
    });

    await t.test('draws a new kind of surface before its pipelines have come, and after', async () => {
        const progress = () => game.lines.filter(line => line === 'compiling' || line === 'compiled');
        await eventually(() => progress().at(-1) !== 'compiling', () => 'the first pipelines never came');
        game.lines_read = game.lines.length;
        await signal('hold');
        await game.page.keyboard.press('g');
        await game.prints('compiling');
        await shows(1);
        assert.equal(progress().at(-1), 'compiling');
        await signal('release');
        await game.prints('compiled');
        await game.step(3);
        await shows(1);
        await game.page.evaluate(() => dispatchEvent(new CustomEvent('allow', {detail: Infinity})));
        assert.deepEqual(game.errors, []);
    });

    await t.test('names a broken shader with its line', async () => {
        await game.page.keyboard.press('u');
        await game.prints('the broken pipeline is out of use');
        assert.equal(game.errors.length, 1);
        assert.match(game.errors[0], /^error: later.wgsl:2:45: expected/);
    });

    assert.ok(!game.lines.includes('a pipeline blocked'));
});
