// The page around a game, and what it gives the game, through probe.cpp.
import assert from 'node:assert/strict';
import {test} from 'node:test';
import {setTimeout as sleep} from 'node:timers/promises';

import {colour_at, eventually, Visit, visit} from './harness.js';

/** @param {Visit} game */
const shows_the_red_cube = game => eventually(async () => {
    const [red, green, blue] = colour_at(await game.picture(), 0.5, 0.5);
    return red > 150 && green < 90 && blue < 90;
}, () => 'the middle of the picture is not red');

test('a running game', async t => {
    const flags = '--quality=min&--target-fps=30&--report=report.json&utm_source=x&--trace=../home/web_user/x';
    const game = await visit(t, `probe/?${flags}`, {deviceScaleFactor: 2, hasTouch: true});
    const {page} = game, {keyboard, mouse} = page;
    /** @type {(...lines: (string | RegExp)[]) => Promise<void>} */
    const prints = async (...lines) => {
        for (const line of lines) await game.prints(line);
    };
    await prints('volume 1', 'no save', 'window 320x180 at 2', 'state running');
    assert.match(await page.locator('#notice').innerText(), /Ignored: --trace\./);

    await t.test('is silent until the first key, and then places its sound', async () => {
        assert.ok(!game.lines.includes('audio opened'));
        await keyboard.press('z');
        await game.sounds(({left, right}) => right.peak > 0.2 && left.peak < 0.05 && Math.abs(right.hertz - 440) < 30);
    });

    await page.getByRole('button', {name: 'Close'}).click();

    await t.test('streams a sound at its own pitch, and stops it', async () => {
        await keyboard.press('m');
        await game.sounds(({left, right}) => left.peak > 0.4 && right.peak < 0.01 && Math.abs(left.hertz - 1000) < 30);
        await keyboard.press('n');
        await game.sounds(({left}) => left.peak < 0.001);
    });

    await t.test('keeps its title as text', async () => {
        const title = '<b>Tom & "Jérry"</b> {{page}} $& \\ </title>';
        assert.equal(await page.title(), title);
        assert.equal(await page.locator('h1').textContent(), title);
    });

    await t.test('follows the size of the page', async () => {
        await shows_the_red_cube(game);
        await page.setViewportSize({width: 100, height: 60});
        await prints('window 200x120 at 2');
        await page.waitForFunction(() => document.querySelector('canvas')?.width === 200);
    });

    await t.test('gets keys by their places', async () => {
        const names =
            {KeyA: 'a', Digit0: 'digit_0', Slash: 'slash', F2: 'f2', ArrowUp: 'up', ShiftRight: 'right_shift'};
        for (const [code, name] of Object.entries({...names, Tab: 'tab', NumpadDecimal: 'keypad_period'})) {
            await keyboard.press(code);
            await prints(`press ${name}`, `release ${name}`);
        }
        await keyboard.down('w');
        await keyboard.down('w');
        await keyboard.up('w');
        await prints('press w', 'repeat w', 'release w');
    });

    await t.test('gets text only while it asks for it', async () => {
        assert.ok(!game.lines.some(line => line.startsWith('character')));
        await keyboard.press('F4');
        await page.waitForFunction(() => document.activeElement?.id === 'typing');
        await keyboard.press('k');
        await keyboard.insertText('é😀');
        await prints('press k', 'character 6b', 'character e9', 'character 1f600');
        await keyboard.press('F4');
        await page.waitForFunction(() => document.activeElement?.id !== 'typing');
    });

    await t.test('gets the mouse and fingers in its own pixels', async () => {
        await mouse.click(10, 20, {button: 'right'});
        await prints(/^mouse at 20 40/, 'press mouse_right', 'release mouse_right');
        await mouse.wheel(0, -200);
        await prints(/^wheel 0 [12]$/);
        await page.touchscreen.tap(30, 5);
        await prints('touch begins 60 10', 'press mouse_left by a finger', 'touch ends', 'release mouse_left');
    });

    await t.test('locks the pointer, and hears of the Escape that frees it', async () => {
        await keyboard.press('l');
        await page.waitForFunction(() => document.pointerLockElement?.id === 'canvas');
        await page.evaluate(() => document.exitPointerLock());
        await prints('press escape', 'release escape');
        await keyboard.press('l');
        await prints('release l');
        await page.waitForFunction(() => !document.pointerLockElement);
    });

    await t.test('reads a gamepad', async () => {
        await page.evaluate(() => {
            const buttons = Array.from({length: 17}, (_, i) => ({pressed: i === 9, value: i === 7 ? 0.25 : 0}));
            const pad = {index: 2, mapping: 'standard', axes: [0, -0.5, 0, 0], buttons};
            Object.assign(navigator, {getGamepads: () => [null, null, pad]});
        });
        await prints(
            'gamepad 0 connected', 'press gamepad_start', /^axis \w+left_y 0.5$/, /^axis \w+right_trigger 0.25$/);
        await page.evaluate(() => void Object.assign(navigator, {getGamepads: () => []}));
        await prints('gamepad 0 disconnected');
    });

    await t.test('stands still while it is hidden', async () => {
        // A headless browser shows every tab.
        const hide = (/** @type {boolean} */ hidden) => page.evaluate(value => {
            Object.defineProperty(document, 'hidden', {value, configurable: true});
            document.dispatchEvent(new Event('visibilitychange'));
        }, hidden);
        const game_seconds = async () => {
            await keyboard.press('t');
            return Number((await game.prints(/^time /)).split(' ')[1]);
        };
        const start = performance.now(), before = await game_seconds();
        await hide(true);
        await prints('focus lost', 'window 200x120 at 2, hidden');
        await game.sounds(({state}) => state === 'suspended');
        const frames = game.frames;
        await keyboard.press('j');
        await sleep(1000);
        assert.ok(!game.lines.includes('press j') && game.frames === frames, 'frames ran');
        await hide(false);
        await prints('window 200x120 at 2');
        const passed = await game_seconds() - before;
        assert.ok(passed > 0 && passed < (performance.now() - start) / 1000 - 0.9, `its clock moved by ${passed} s`);
        await game.sounds(({state}) => state === 'running');
    });

    await t.test('draws again after its device is lost', async () => {
        await keyboard.press('x');
        await prints(/^warning: the GPU device was lost/);
        await page.setViewportSize({width: 60, height: 60});  // or the old picture could pass for a new one
        await page.waitForFunction(() => document.querySelector('canvas')?.width === 120, null, {timeout: 0});
        await shows_the_red_cube(game);
    });

    assert.deepEqual(game.errors, []);

    await t.test('names a broken shader once, and goes on without it', async () => {
        await keyboard.press('b');
        await prints('the broken pipeline is out of use');
        assert.equal(game.errors.length, 1);
        assert.match(game.errors[0], /^error: broken.wgsl:1:45: expected/);
    });

    await t.test('keeps its last save when the next does not fit', async () => {
        await keyboard.press('v');
        await keyboard.press('s');
        await prints('saved');
        await keyboard.press('h');
        await prints(/^not saved: .*saves\/1: No space left on device/);
    });

    await t.test('ends in order, with a report that has the passes\' GPU times', async () => {
        await keyboard.press('q');
        await prints('main\'s variables were alive', 'state ended');
        assert.ok(!game.lines.includes('main\'s variables were destroyed'));
        const report = await game.report();
        assert.ok(report.gpu_ms.p50 > 0);
        assert.ok(report.passes.length > 0);
        assert.ok(report.frame_ms.p50 > 28, 'it ran faster than its target');
        const kept = await page.evaluate(() => Object.keys(localStorage).map(key => key.split('/').pop()));
        assert.deepEqual(kept.map(name => name?.replace(/.*\./, '')).sort(), ['1', 'costs', 'json']);
    });

    await t.test('finds its settings and its save at the next visit', async () => {
        await page.reload({waitUntil: 'commit'});
        await prints('volume 0.25', 'the save is whole');
    });

    await t.test('keeps a setting that another tab has changed meanwhile', async () => {
        const other = new Visit(await page.context().newPage());
        await other.page.goto(`${page.url()}&--no-draw`, {waitUntil: 'commit'});
        await other.prints('state running');
        const settings = () => page.evaluate(
            () => localStorage.getItem(Object.keys(localStorage).find(key => key.endsWith('settings.json')) ?? ''));
        await other.page.keyboard.press('u');
        await eventually(async () => (await settings())?.includes('music'), () => 'the other tab has not saved');
        await other.page.close();
        await keyboard.press('e');
        await eventually(async () => (await settings())?.includes('effects'), () => 'this tab has not saved');
        assert.match(await settings() ?? '', /music/);
    });
});

test('a game runs where the browser denies it storage, and is told that it has not saved', async t => {
    const deny =
        `Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('', 'SecurityError'); }})`;
    const game = await visit(t, 'probe/?--no-draw', {prepare: page => page.addInitScript(deny)});
    await game.prints('state running');
    await game.page.keyboard.press('s');
    await game.prints(/^not saved: .*Permission denied/);
    await game.page.keyboard.press('q');
    await game.prints('state ended');
});

test('the page says plainly', async t => {
    /**
     * @type {(name: string, site: string, message: RegExp, prepare?: (page: Visit['page']) => Promise<unknown>) =>
     *     Promise<void>}
     */
    const that = (name, site, message, prepare) => t.test(name, async t => {
        const game = await visit(t, site, {prepare});
        await game.prints('state failed');
        assert.match(await game.message(), message);
    });
    await that(
        'that WebGPU is missing', 'hello/', /needs WebGPU.* Try the newest/,
        page => page.addInitScript('delete Navigator.prototype.gpu'));
    await that(
        'that a file is missing', 'hello/', /assets could not be downloaded: the server answered 404.* start again/,
        page => page.route('**/assets-*', route => route.fulfill({status: 404})));
    await that(
        'that the connection failed', 'hello/', /code could not be downloaded: the connection failed/,
        page => page.route('**/code-*', route => route.abort()));
    await that(
        'that a file is cut short', 'hello/', /code could not be downloaded: it arrived damaged or cut short/,
        page => page.route(
            '**/code-*', async route => route.fulfill({body: (await (await route.fetch()).body()).subarray(0, 9000)})));
    await that(
        'that a script is missing', 'hello/', /scripts could not be downloaded/,
        page => page.route('**/input.js', route => route.abort()));
    const hurry = 'const later = setTimeout; window.setTimeout = (action, ms) => later(action, ms >= 15000 ? 300 : ms)';
    await that(
        'that a download keeps stalling', 'hello/', /code could not be downloaded: nothing more arrived/,
        async page => {
            await page.addInitScript(hurry);
            await page.route('**/code-*', () => {});
        });
    await that('that a recording is missing', 'hello/?--replay=none.rec', /recording could not be downloaded/);
    await that('what is wrong with a flag', 'hello/?--quality=best', /'best' is none of/);
    await that('why the game stopped, as text', 'probe/?--fail', /stopped: <i>the probe was told to fail<\/i>/);
});

test('the page shows how much has arrived', async t => {
    const game = await visit(t, 'hello/', {prepare: page => page.route('**/code-*', () => {})});
    await game.page.waitForFunction(() => (document.querySelector('progress')?.position ?? 0) > 0);
    const bar = game.page.getByRole('progressbar');
    assert.ok(await bar.isVisible());
    assert.ok(await bar.evaluate(progress => /** @type {HTMLProgressElement} */ (progress).position < 0.5));
});

test('the page tries a stalled download again, and says what it is doing', async t => {
    const watch = `const later = setTimeout; window.setTimeout = (action, ms) => later(action, ms >= 15000 ? 2000 : ms);
        addEventListener('DOMContentLoaded', () => new MutationObserver(changes => changes.forEach(
            change => console.log('says ' + change.addedNodes[0]?.textContent))).observe(message, {childList: true}))`;
    const prepare = async (/** @type {Visit['page']} */ page) => {
        await page.addInitScript(watch);
        await page.route('**/code-*', () => {}, {times: 1});
    };
    const game = await visit(t, 'hello/?--help', {prepare});
    for (const line of [/says The download has stalled/, /says Starting/, /says Preparing/, 'state ended'])
        await game.prints(line);
    assert.match(await game.page.locator('#help').innerText(), /--quality/);
});

test('a game whose GPU is lost for good says so, and offers its recording', async t => {
    const game = await visit(t, 'probe/?--quality=min&--record=run.rec');
    await game.prints('state running');
    await game.page.evaluate('navigator.gpu.requestAdapter = async () => null');
    await game.page.keyboard.press('x');
    await game.prints('state failed');
    assert.match(await game.message(), /graphics device was lost/);
    assert.equal((await game.written('run.rec')).subarray(0, 8).toString(), 'TACTUSIN');
});

test('a game within another page lets the keyboard go, and rests while it is out of view', async t => {
    const body = `<iframe src="probe/?--no-draw" width="100" height="60"></iframe><input><div style="height: 900px">`;
    const prepare = (/** @type {Visit['page']} */ page) =>
        page.route('**/host.html', route => route.fulfill({contentType: 'text/html', body}));
    const game = await visit(t, 'host.html', {prepare}), {page} = game;
    await game.prints('state running');
    await page.mouse.click(30, 30);
    await page.keyboard.press('Tab');
    await page.waitForFunction(() => document.activeElement?.tagName === 'INPUT');
    const is_swallowed = (/** @type {boolean} */ altKey) => page.frames()[1].evaluate(
        altKey => !dispatchEvent(new KeyboardEvent('keydown', {code: 'ArrowLeft', altKey, cancelable: true})), altKey);
    assert.deepEqual([await is_swallowed(false), await is_swallowed(true)], [true, false]);
    await page.evaluate(() => scrollTo(0, 800));
    await game.prints(/^window .*, hidden$/);
    await page.evaluate(() => scrollTo(0, 0));
    await game.prints(/^window \d+x\d+ at 1$/);
});
