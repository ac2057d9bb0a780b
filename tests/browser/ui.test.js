// What the page gives the UI, through probe.cpp.
import assert from 'node:assert/strict';
import {test} from 'node:test';

import {bidi_cases, in_visual_order} from './bidi_cases.js';
import {eventually, share_of, visit} from './harness.js';

test('the UI in a page', async t => {
    const no_timestamps = `const {has} = GPUSupportedFeatures.prototype;
        GPUSupportedFeatures.prototype.has = function(name) { return name !== 'timestamp-query' && has.call(this, name); }`;
    const game = await visit(
        t, 'probe/?--quality=min', {deviceScaleFactor: 2, prepare: page => page.addInitScript(no_timestamps)});
    const {page} = game, {keyboard} = page;
    await game.prints('state running');

    /** Returns the paragraph's level, and then each letter's. */
    const show = async (/** @type {string} */ text) => {
        await page.evaluate(words => {
            const clipboardData = new DataTransfer();
            clipboardData.setData('text/plain', words);
            dispatchEvent(new ClipboardEvent('paste', {clipboardData}));
        }, text);
        await keyboard.press('r');
        return (await game.prints(/^levels /)).split(' ').slice(1).map(Number);
    };
    const a = '\u05d0';

    await t.test('orders text as FriBidi does on the desktop', async () => {
        for (const [text, order] of bidi_cases) {
            const [, ...levels] = await show(text);
            assert.equal(in_visual_order(text, levels), order, `${JSON.stringify(text)} has levels ${levels}`);
        }
        assert.deepEqual(await show(`${a} (x)`), [1, 1, 1, 1, 2, 1], 'brackets that are to be mirrored');
    });

    await t.test('starts a Hebrew paragraph at the right', async () => {
        const green = async (/** @type {number} */ left) =>
            share_of(await game.picture(), 0x00ff00, {left, top: 0, right: left + 0.5, bottom: 0.4});
        await show(`x ${a}`);
        await eventually(async () => await green(0) > 0 && await green(0.5) === 0, () => 'it is not at the left');
        await show(`${a} x`);
        await eventually(async () => await green(0) === 0 && await green(0.5) > 0, () => 'it is not at the right');
    });

    await t.test('knows that it is in a browser, and where the notch is', async () => {
        await keyboard.press('i');
        await game.prints('in a browser: true, insets 0 0 0 0');
        const devtools = await page.context().newCDPSession(page);
        const set_insets = (/** @type {object} */ insets) =>
            devtools.send('Emulation.setSafeAreaInsetsOverride', {insets});
        await set_insets({left: 10, top: 4, right: 7, bottom: 3});
        await keyboard.press('i');
        await game.prints('in a browser: true, insets 20 8 14 6');
        await set_insets({});
    });

    await t.test('says why the overlay lacks GPU times', async () => {
        await keyboard.press('o');
        await game.prints('release o');
        await eventually(async () => {
            await keyboard.press('p');
            await game.prints(/^labels:/);
            return game.lines.some(line => line.includes('gives no usable timestamps'));
        }, () => 'it does not say');
    });

    await t.test('puts the field of input methods over its own', async () => {
        await keyboard.press('f');
        await page.waitForFunction(() => document.activeElement?.id === 'typing');
        const field = await page.locator('#typing').boundingBox();
        assert.deepEqual([field?.x, field?.y], [20, 10]);
    });

    assert.deepEqual(game.errors, []);
});
