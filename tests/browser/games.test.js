// The examples as a player gets them.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {test} from 'node:test';
import {gzipSync} from 'node:zlib';

import {colours_in, difference, eventually, in_project, share_of, visit} from './harness.js';

/**
 * All that a player downloads, from a host that compresses text.
 * @param {string} site
 */
function compressed_bytes(site) {
    const files = fs.readdirSync(in_project(`build/web/site/${site}`), {recursive: true, withFileTypes: true});
    return files.filter(file => file.isFile() && !file.parentPath.endsWith('licences')).reduce((sum, file) => {
        const contents = fs.readFileSync(path.join(file.parentPath, file.name));
        return sum + (file.name.endsWith('.bin') ? contents : gzipSync(contents)).length;
    }, 0);
}

for (const [site, limit] of Object.entries({hello: 1.05e6, platformer: 5e6, dungeon: 1e7})) {
    test(`${site} is under ${limit / 1e6} MB compressed`, t => {
        const bytes = compressed_bytes(site);
        t.diagnostic(`${bytes} bytes`);
        assert.ok(fs.existsSync(in_project(`build/web/site/${site}/licences/cli11.txt`)));
        assert.ok(bytes > 1e5 && bytes < limit, `it has ${bytes} bytes`);
    });
}

/** @type {(example: string, flags: string[]) => Buffer} */
function native_screenshot(example, flags) {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'tactus-')), file = path.join(folder, 'picture.png');
    try {
        execFileSync(in_project(`build/release/bin/${example}`), [...flags, '--headless', '--screenshot', file], {
            env: {...process.env, XDG_CACHE_HOME: folder, XDG_DATA_HOME: folder},
            stdio: 'pipe',
        });
        return fs.readFileSync(file);
    } finally {
        fs.rmSync(folder, {recursive: true});
    }
}

test('the showcase looks as it does natively', async t => {
    const flags = ['--quality=max', '--virtual-fps=60', '--frames=4', '--load=0.05'];
    const game = await visit(t, `large_showcase/?${flags.join('&')}`, {viewport: {width: 320, height: 180}});
    await game.prints('state ended');
    const picture = await game.picture(),
          native = await game.decode(native_screenshot('showcase', [...flags, '--size=320x180']));
    // The button at the bottom left has the browser's font.
    for (const {rgba, width, height} of [picture, native]) {
        for (let y = height - 54; y < height; ++y) rgba.fill(0, 4 * width * y, 4 * (width * y + 175));
    }
    const {mean, far} = difference(picture, native);
    t.diagnostic(
        `a channel differs by ${mean.toFixed(2)} of 255 on average, and ${(100 * far).toFixed(2)}% by over 16`);
    assert.ok(colours_in(native) > 2000);
    assert.ok(mean < 2 && far < 0.02);
    assert.deepEqual(game.errors, []);
});

test('the governor lowers the showcase\'s quality on an adapter that cannot keep up', async t => {
    const game = await visit(t, 'large_showcase/?--load=0.05&--frames=40&--report=report.json');
    await game.prints('state ended');
    /** @type {{decisions: {from: number, to: number}[], objects_drawn: number, ticks: number}} */
    const report = await game.report();
    assert.ok(report.decisions.some(({from, to}) => to < from));
    assert.ok(report.objects_drawn > 0 && report.ticks > 0);
    assert.deepEqual(game.errors, []);
});

test('hello draws its robot from a pack, and downloads no physics', async t => {
    const flags = ['--quality=min', '--virtual-fps=60', '--frames=4'];
    const game = await visit(t, `hello/?${flags.join('&')}`);
    await game.prints('state ended');
    const native = await game.decode(native_screenshot('hello', [...flags, '--size=160x90']));
    assert.ok(difference(await game.picture(), native).mean < 1);
    assert.deepEqual(game.downloads.filter(address => /physics/.test(address)), []);
    assert.deepEqual(game.errors, []);
});

test('the dungeon shows its title over a lit room', async t => {
    const game = await visit(t, 'dungeon/?--quality=min&--frames=2', {viewport: {width: 640, height: 360}});
    await game.prints('state ended');
    const picture = await game.picture();
    assert.ok(
        share_of(picture, 0xd2703c, {left: 0.1, top: 0.2, right: 0.5, bottom: 0.7}) > 0.03, 'it has no Play button');
    assert.ok(colours_in(picture) > 3000);
    assert.deepEqual(game.errors, []);
});

test('the platformer', async t => {
    const flags = '--quality=min&--virtual-fps=12&--report=report.json';
    const game = await visit(t, `platformer/?${flags}&--record=run.rec`, {viewport: {width: 320, height: 180}});
    const {keyboard} = game.page;
    const lit_orange = 0xff9249, cream = 0xfff3dc;
    const title = {left: 0.1, top: 0.3, right: 0.35, bottom: 0.7},
          middle = {left: 0.4, top: 0.3, right: 0.6, bottom: 0.7};
    /** @param {string[]} keys */
    const press = async (...keys) => {
        for (const key of keys) await keyboard.press(key).then(() => game.step(2));
    };

    await t.test('starts from its menu, and then has sound', async () => {
        await game.prints('state running');
        assert.ok(!game.lines.includes('audio opened'));
        await game.step(2);
        assert.ok(share_of(await game.picture(), lit_orange, title) > 0.1, 'its Play button is not shown');
        assert.equal(await game.page.title(), 'Fennel');
        await press('Enter');
        await game.step(24);  // for the camera to settle
        assert.ok(share_of(await game.picture(), lit_orange, title) < 0.01, 'the menu is still shown');
        const loud = () => game.heard.some(({left, right}) => left.peak > 0.02 && right.peak > 0.02);
        await eventually(() => game.step(1).then(loud), () => 'it is silent');
    });

    await t.test('runs while a key is held', async () => {
        const first = await game.picture();
        await game.step(8);
        const still = await game.picture();
        await keyboard.down('w');
        await game.step(8);
        await keyboard.up('w');
        const waiting = difference(first, still).far, running = difference(still, await game.picture()).far;
        const percent = (/** @type {number} */ share) => `${(100 * share).toFixed(1)}%`;
        t.diagnostic(`${percent(waiting)} of the picture changed by itself, and ${percent(running)} with the key`);
        assert.ok(running > 0.1 && running > 3 * waiting);
    });

    await t.test('pauses, and quits from that menu', async () => {
        await press('Space', 'Escape');
        await game.step(4);
        assert.ok(share_of(await game.picture(), cream, middle) > 0.3, 'the pause menu is not shown');
        await press('ArrowDown', 'ArrowDown', 'ArrowDown');
        await keyboard.press('Enter');
        await game.step(Infinity);
        assert.equal(await game.message(), 'The game has ended.');
        assert.deepEqual(game.errors, []);
    });

    await t.test('replays exactly', async t => {
        const played = await game.report(), body = await game.written('run.rec');
        const again = await visit(t, 'platformer/?--no-draw&--virtual-fps=8&--report=report.json&--replay=run.rec', {
            prepare: page =>
                page.route(address => address.pathname.endsWith('/run.rec'), route => route.fulfill({body})),
        });
        await again.prints('state ended');
        assert.match(await again.message(), /matched the recording/);
        const {ticks, state_hash, asset_errors} = await again.report();
        assert.deepEqual([ticks, state_hash, asset_errors], [played.ticks, played.state_hash, 0]);
        assert.deepEqual(again.errors, []);
    });
});
