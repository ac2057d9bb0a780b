// The examples on a phone, by fingers alone.
import assert from 'node:assert/strict';
import {test} from 'node:test';

import {colour_at, difference, share_of, visit} from './harness.js';

/** @import {Picture, Visit} from './harness.js' */
/** @typedef {{x: number, y: number}} Point */

const orange = 0xff7f2a, lit_orange = 0xff9249, cream = 0xfff3dc;

/**
 * Several fingers at once, which Playwright's own touch screen lacks.
 * @param {Visit} game
 */
async function fingers_on(game) {
    const devtools = await game.page.context().newCDPSession(game.page);
    /** @type {Map<number, Point>} */ const down = new Map();
    const all = () => Array.from(down, ([id, point]) => ({id, ...point}));
    const fingers = {
        /** @type {(id: number, point: Point) => Promise<unknown>} */
        put(id, point) {
            const type = down.has(id) ? 'touchMove' : 'touchStart';
            down.set(id, point);
            return devtools.send('Input.dispatchTouchEvent', {type, touchPoints: all()});
        },
        /** @param {number} id */
        lift(id) {
            const touchPoints = all().filter(finger => finger.id === id);
            down.delete(id);
            return devtools.send('Input.dispatchTouchEvent', {type: 'touchEnd', touchPoints});
        },
        /** @param {Point} point */
        async tap(point) {
            await fingers.put(9, point);
            await game.step(1);
            await fingers.lift(9);
            await game.step(2);
        },
    };
    return fingers;
}

/**
 * The middle of the widest stripe of a button's colour, as a player would find the button.
 * @param {Picture} picture
 */
function orange_button(picture) {
    const is_orange = (/** @type {number[]} */ colour) => [orange, lit_orange].some(
        wanted => colour.every((value, i) => Math.abs(value - (wanted >> 16 - 8 * i & 255)) < 4));
    let widest = {x: 0, y: 0, width: 0};
    for (let y = 0; y < picture.height; ++y) {
        for (let x = 0, width = 0; x < picture.width; ++x) {
            width =
                is_orange(colour_at(picture, (x + 0.5) / picture.width, (y + 0.5) / picture.height)) ? width + 1 : 0;
            if (width > widest.width) widest = {x: x - width / 2, y, width};
        }
    }
    assert.ok(widest.width > 150, 'no button is shown');
    return {x: widest.x, y: widest.y + 8};
}

/**
 * Whether a tick of the recording has the action driven to a value that fits.
 * @type {(recording: Buffer, action: string, fits: (value: number) => boolean) => boolean}
 */
function drives(recording, action, fits) {
    const drive = 14, id = Buffer.alloc(4);
    id.writeInt32LE(Buffer.from(action).reduce((hash, byte) => Math.imul(hash ^ byte, 16777619), 2166136261 | 0));
    for (let at = 0; (at = recording.indexOf(id, at + 1)) >= 0;) {
        if (recording[at - 4] === drive && fits(recording.readFloatLE(at + 12))) return true;
    }
    return false;
}

test('the platformer is played by touch', async t => {
    const width = 320, height = 568;
    const phone = {viewport: {width, height}, hasTouch: true, isMobile: true};
    const game = await visit(t, 'platformer/?--quality=min&--virtual-fps=10&--record=run.rec', phone);
    const fingers = await fingers_on(game);
    /** The share of the picture that an action changes. */
    const change_by = async (/** @type {() => Promise<unknown>} */ action) => {
        const before = await game.picture();
        await action();
        return difference(before, await game.picture()).far;
    };
    const is_paused = async () =>
        share_of(await game.picture(), cream, {left: 0.3, top: 0.3, right: 0.7, bottom: 0.7}) > 0.1;

    await game.prints('state running');
    await game.step(2);
    await fingers.tap(orange_button(await game.picture()));
    await game.step(20);  // for the camera to settle
    const waiting = await change_by(() => game.step(4));

    const running = await change_by(async () => {
        await fingers.put(1, {x: 80, y: height - 80});
        await fingers.put(1, {x: 80, y: height - 140});
        await game.step(4);
    });
    await fingers.tap({x: width - 58, y: height - 58});
    await fingers.lift(1);
    await fingers.tap({x: width - 139, y: height - 47});
    await game.step(10);

    const looking = await change_by(async () => {
        await fingers.put(2, {x: width - 150, y: height / 2});
        await fingers.put(2, {x: width - 50, y: height / 2});
        await game.step(2);
        await fingers.lift(2);
        await game.step(2);
    });
    t.diagnostic(`the picture changed by ${[waiting, running, looking].map(share => share.toFixed(3))}`);
    assert.ok(running > 0.1 && running > 3 * waiting, 'the stick does not move the fox');
    assert.ok(looking > 0.3, 'dragging does not turn the camera');

    assert.ok(!await is_paused());
    await fingers.tap({x: width - 40, y: 82});
    assert.ok(await is_paused());
    const resume = orange_button(await game.picture()), quit = {x: resume.x, y: resume.y + 140};
    await fingers.put(3, quit);
    await fingers.lift(3);
    await game.step(Infinity);
    const recording = await game.written('run.rec');
    assert.ok(drives(recording, 'forward', value => value > 0.9));
    for (const action of ['jump', 'spin']) {
        assert.ok(drives(recording, action, value => value === 1), `${action} was not pressed`);
        assert.ok(drives(recording, action, value => value === 0), `${action} was not released`);
    }
    assert.deepEqual(game.errors, []);
});

test('a finger opens and closes the showcase\'s overlay', async t => {
    const phone = {viewport: {width: 320, height: 400}, hasTouch: true, isMobile: true};
    const game = await visit(t, 'large_showcase/?--quality=min&--virtual-fps=10&--load=0.01', phone);
    const fingers = await fingers_on(game), button = {x: 60, y: 370}, panel = 0x171b26;
    const covered = async () => share_of(await game.picture(), panel, {left: 0.1, top: 0.1, right: 0.9, bottom: 0.8});
    await game.prints('state running');
    await game.step(2);
    const before = await covered();
    await fingers.tap(button);
    assert.ok(await covered() > before + 0.3);
    await fingers.tap(button);
    assert.ok(await covered() < before + 0.1);
    assert.deepEqual(game.errors, []);
});
