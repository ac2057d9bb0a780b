// The simulation gives the desktop's bits in Chromium.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {test} from 'node:test';

import {in_project, visit} from './harness.js';

/** @type {(flag: string) => string} */
const on_desktop = flag => execFileSync(
    in_project('build/release/bin/pinned_game'), [in_project('tests/simulation/assets'), flag], {encoding: 'utf8'});

/**
 * Opens a site whose `--replay=given` fetches `body`.
 * @type {(t: import('node:test').TestContext, site: string, body: string | Buffer) => ReturnType<typeof visit>}
 */
const visit_with = (t, site, body) => visit(
    t, site,
    {prepare: page => page.route(address => address.pathname.endsWith('/given'), route => route.fulfill({body}))});

/** @type {(t: import('node:test').TestContext) => string} */
function scratch_folder(t) {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'tactus-'));
    t.after(() => fs.rmSync(folder, {recursive: true}));
    return folder;
}

test('the rich game has its pinned hashes', async t => {
    const game = await visit(t, 'pinned_game/');
    assert.equal(await game.prints(/^result/), 'result: passed', game.lines.join('\n'));
    assert.equal(game.lines.filter(line => line.endsWith('agrees')).length, 13);
});

test('a state from the desktop has the same future here', async t => {
    const game = await visit_with(t, 'pinned_game/?--replay=given', on_desktop('--write').split(/\s/)[1]);
    assert.equal(await game.prints(/^result/), 'result: passed', game.lines.join('\n'));
});

test('a state from here has the same future on the desktop', async t => {
    const game = await visit(t, 'pinned_game/?--write'), file = path.join(scratch_folder(t), 'state');
    fs.writeFileSync(file, String(await game.prints(/^bytes /)).split(' ')[1]);
    assert.match(on_desktop(`--replay=${file}`), /result: passed/);
});

test('the platformer\'s play-through replays here, and what is recorded meanwhile replays on the desktop', async t => {
    const folder = scratch_folder(t), recording = path.join(folder, 'run.rec'),
          report = path.join(folder, 'report.json');
    const env = {...process.env, XDG_CACHE_HOME: folder, XDG_DATA_HOME: folder, PLATFORMER_RECORDING: recording};
    execFileSync(
        in_project('build/release/tests/platformer_tests'), ['--gtest_filter=PlayThrough.Reaches*'],
        {env, stdio: 'pipe'});

    const flags = ['--no-draw', '--virtual-fps=0.25'];
    const game = await visit_with(
        t, `platformer/?${flags.join('&')}&--replay=given&--record=again.rec&--report=report.json`,
        fs.readFileSync(recording));
    await game.prints('state ended');
    assert.match(await game.message(), /matched the recording/);
    const here = await game.report();
    assert.ok(here.ticks > 1500);

    fs.writeFileSync(recording, await game.written('again.rec'));
    execFileSync(
        in_project('build/release/bin/platformer'),
        [...flags, '--headless', `--replay=${recording}`, `--report=${report}`], {env, stdio: 'pipe'});
    const there = JSON.parse(fs.readFileSync(report, 'utf8'));
    assert.deepEqual([there.ticks, there.state_hash], [here.ticks, here.state_hash]);
    t.diagnostic(`${here.ticks} ticks`);
});
